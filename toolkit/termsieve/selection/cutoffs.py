"""Selectors that keep a band of frequencies. Every bound is inclusive."""

import math
from fractions import Fraction
from typing import Literal

from termsieve.arrays import Mask
from termsieve.selection.base import Selector
from termsieve.selection.bends import suggest_cutoffs
from termsieve.selection.named_scores import Scores
from termsieve.selection.scaling import least_count, most_count

Cutoff = int | Literal["auto"] | None


class Band(Selector):
    """After a fit, ``scores_`` holds the frequencies and ``low_`` and ``high_`` the bounds."""

    scored_by = "df"

    def _bounds(self, documents: int, share: float) -> tuple[int, int]:
        raise NotImplementedError

    def _choose(self, scores: Scores) -> Mask:
        self.low_, self.high_ = self._bounds(scores.documents, scores.share)
        within: Mask = (self.scores_ >= self.low_) & (self.scores_ <= self.high_)
        return within

    @property
    def rule(self) -> str:
        return f"{type(self).__name__}, {self.low_:,} to {self.high_:,}"

    def verdict(self, column: int) -> str:
        value = self.scores_[column]
        fact = f"its {'frequency' if self.scored_by == 'tf' else 'document frequency'} is {value:,}"
        if value < self.low_:
            return f"{fact}, below the lower cutoff of {self.low_:,}"
        if value > self.high_:
            return f"{fact}, above the upper cutoff of {self.high_:,}"
        return f"{fact}, within the cutoffs {self.low_:,} and {self.high_:,}"

    def _check_order(self, low: object, high: object) -> None:
        if {low, high}.isdisjoint({None, "auto"}) and low > high:  # type: ignore[operator]
            raise ValueError(f"{type(self).__name__}: the lower cutoff {low} is above {high}.")


class LuhnTF(Band):
    """Keep the terms that occur from ``low`` to ``high`` times in the collection (Luhn, 1958).

    ``"auto"`` is the bend of the frequency curve, and None is no bound.

    >>> LuhnTF(low=2, high=5).fit([[1, 2, 9], [0, 3, 9]]).get_support().tolist()
    [False, True, False]
    """

    scored_by = "tf"

    def __init__(self, low: Cutoff = "auto", high: Cutoff = "auto") -> None:
        self.low = low
        self.high = high

    def check_settings(self) -> None:
        for name in ("low", "high"):
            self._require(name, "a count", 0, also=("auto", None))
        self._check_order(self.low, self.high)

    def _bounds(self, documents: int, share: float) -> tuple[int, int]:
        most = math.ceil(self.scores_.max())
        low, high = suggest_cutoffs(self.scores_) if "auto" in (self.low, self.high) else (0, most)
        # A suggestion that would cross the user's own cutoff gives way.
        if self.high != "auto":
            high = most if self.high is None else most_count(int(self.high), share)
            low = low if low <= high else 0
        if self.low != "auto":
            low = least_count(int(self.low or 0), share)
            if high < low and self.high is not None:
                high = most if self.high == "auto" else low
        return low, high


class LuhnDF(LuhnTF):
    """Keep the terms that from ``low`` to ``high`` documents hold. They are as in `LuhnTF`.

    >>> LuhnDF(low=2, high=None).fit([[1, 2, 9], [0, 3, 9]]).get_support().tolist()
    [False, True, True]
    """

    scored_by = "df"


class Salton(Band):
    """Keep the terms found in a share of the documents (Salton, Yang and Yu, 1975).

    ``low_share`` and ``high_share`` are from 0 to 1.

    >>> Salton(0.5, 0.5).fit([[1, 2], [0, 3]]).get_support().tolist()
    [True, False]
    """

    def __init__(self, low_share: float = 0.01, high_share: float = 0.10) -> None:
        self.low_share = low_share
        self.high_share = high_share

    def check_settings(self) -> None:
        for name in ("low_share", "high_share"):
            self._require(name, "a share from 0 to 1", 0, 1)
        self._check_order(self.low_share, self.high_share)

    def _bounds(self, documents: int, share: float) -> tuple[int, int]:
        # In floating point, 0.07 x 100 is a little over 7.
        low, high = (
            Fraction(float(bound)).limit_denominator(10**8) * documents
            for bound in (self.low_share, self.high_share)
        )
        return math.ceil(low), math.floor(high)


class MinDF(Band):
    """Keep the terms found in at least this many ``documents``."""

    def __init__(self, documents: int = 2) -> None:
        self.documents = documents

    def check_settings(self) -> None:
        self._require("documents", "a count", 0)

    def _bounds(self, documents: int, share: float) -> tuple[int, int]:
        return least_count(int(self.documents), share), documents


class NonzeroIDF(Band):
    """Drop the terms found in every document, which TF-IDF weighs 0."""

    def _bounds(self, documents: int, share: float) -> tuple[int, int]:
        return 1, documents - 1
