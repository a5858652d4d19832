"""What a cutoff for the whole collection comes to in a share of its documents, such as a fold.

Chance does not shrink with the share. So a cutoff that removes what was seen once, or what fails
the usual significance test, still does.
"""

import math

_REPEATED, _SIGNIFICANT = 2, 3.84


def least_count(count: int, share: float) -> int:
    """
    >>> least_count(40, 0.9), least_count(40, 0.5), least_count(2, 0.5)
    (36, 20, 2)
    """
    return max(math.floor((count - 0.5) * share) + 1, min(count, _REPEATED))


def most_count(count: int, share: float) -> int:
    return max(math.ceil((count + 0.5) * share) - 1, min(count, 1))


def least_llr(llr: float | None, share: float) -> float | None:
    """A log-likelihood ratio grows in proportion to the text."""
    return llr and max(llr * share, min(llr, _SIGNIFICANT))
