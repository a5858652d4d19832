"""The numbers that a user types, and the stops of a slider."""

import re
from fractions import Fraction

import numpy as np

from termsieve.arrays import Floats

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*")
_NUMBER = re.compile(r"(?P<digits>\d+[.,]?\d*|[.,]\d+)(?P<percent>%?)")
_STOPS = 150


def read_number(text: str) -> Fraction:
    """A point or a comma starts the decimals.

    >>> float(read_number("6,63")), float(read_number("20 %"))
    (6.63, 0.2)
    """
    number = _NUMBER.fullmatch("".join(text.split()))
    if not number:
        raise ValueError(f"“{text}” is not a number of 0 or more.")
    return Fraction(number["digits"].replace(",", ".")) / (100 if number["percent"] else 1)


def read_count(text: str, whole: int | None = None) -> Fraction:
    """A count. Given a ``whole``, it may be a share of that.

    >>> [int(read_count(text, 50)) for text in ("1,200", "1.200", "0.2", "20%")]
    [1200, 1200, 10, 10]
    """
    text = text.strip()
    number = read_number(re.sub("[,.]", "", text) if _THOUSANDS.fullmatch(text) else text)
    if whole and ("%" in text or (number <= 1 and not text.isdigit())):
        return number * whole
    if number.denominator > 1 or "%" in text:
        raise ValueError(
            f"“{text}” is not a whole number{', or a share such as 20%' * bool(whole)}."
        )
    return number


def stops(most: float, decimals: int = 0) -> Floats:
    """Values on a logarithmic scale, all different, so that each step of a slider is a change."""
    values = np.geomspace(1, max(most, 2), _STOPS).round(decimals)
    return np.unique(np.append(values, [0, 0.5] if decimals else []))
