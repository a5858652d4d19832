"""Suggest Luhn's two cutoffs from the bends of the frequency curve.

The curve has a point for each frequency: how many terms reach it. A bend is the point that lies
farthest below the straight line between the curve's ends, which is where the eye puts an elbow.

- The lower cutoff is the bend with frequency on a logarithmic scale, where the long tail starts.
- The upper cutoff is the bend of what is left, on a plain scale, where the steep head ends.
"""

import math

import numpy as np

from termsieve.arrays import Floats, Integers, run_edges


def frequency_curve(frequencies: Integers | Floats) -> tuple[Integers, Floats]:
    """The ranks and frequencies of the curve's points, from the highest frequency down."""
    descending = np.sort(frequencies[frequencies > 0])[::-1]
    ranks = run_edges(descending)[1:]
    return ranks, descending[ranks - 1].astype(np.float64)


def _bend(ranks: Integers, heights: Floats) -> int | None:
    chord = np.interp(ranks, ranks[[0, -1]], heights[[0, -1]])
    depths = chord - heights
    return int(depths.argmax()) if depths.max() > 1e-9 else None


def suggest_cutoffs(frequencies: Integers | Floats) -> tuple[int, int]:
    """The inclusive (low, high). A curve with no bend is not cut.

    >>> suggest_cutoffs(1000 // np.arange(1, 1001))
    (7, 90)
    """
    ranks, heights = frequency_curve(frequencies)
    if not len(ranks):
        return 0, 0
    low = _bend(ranks, np.log(heights)) or len(ranks) - 1
    high = _bend(ranks[: low + 1], heights[: low + 1]) or 0
    return math.floor(heights[low]), math.ceil(heights[high])


def suggested_size(frequencies: Integers | Floats) -> int:
    """How many terms lie between the suggested cutoffs."""
    low, high = suggest_cutoffs(frequencies)
    return int(((frequencies >= low) & (frequencies <= high)).sum())
