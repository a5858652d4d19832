"""The tuner's selection methods, and the selector that its settings stand for."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from sklearn.base import clone

from termsieve.selection.base import Selector
from termsieve.selection.cutoffs import LuhnDF, LuhnTF, MinDF, Salton
from termsieve.selection.named_scores import RECOMMENDED, SCORES
from termsieve.selection.ranking import TopTerms
from termsieve.terms.steps import Select

BANDS: dict[str, Callable[..., Selector]] = {
    "luhn_tf": LuhnTF,
    "luhn_df": LuhnDF,
    "salton": Salton,
    "min_df": MinDF,
}
LABELS = {
    "luhn_tf": "Luhn: a band of occurrences",
    "luhn_df": "Luhn: a band of documents",
    "salton": "Salton: a share of the documents",
    "min_df": "Minimum number of documents",
    "tc": "Top by term contribution (TC)",
    "tv": "Top by term variance (TV)",
    "tvq": "Top by term variance quality (TVQ)",
    "tvq_present": "Top by TVQ where present",
    "termhood": "Top by termhood: the field's key terms",
    "tf": "Top by occurrences",
    "df": "Top by documents",
}
LABELS[RECOMMENDED] = f"Top by {RECOMMENDED.replace('_', ' ')} (recommended)"
METHODS = (*BANDS, *dict.fromkeys([RECOMMENDED, *SCORES]))


OWN = "own"


class Methods:
    """The built-in methods, and perhaps the user's ``own`` score function or selector."""

    def __init__(self, own: Any) -> None:
        self._own = TopTerms(own) if callable(own) and not isinstance(own, type) else own
        self.labels = {name: LABELS[name] for name in METHODS}
        if own is not None:
            self.labels[OWN] = f"Your own: {Select.of(self._own)!r}"

    def suggested(self, method: str) -> Any:
        if method == OWN:
            return self._own
        return BANDS[method]() if method in BANDS else TopTerms(method)

    def selector(self, method: str, low: int, high: int, k: int, documents: int) -> Any:
        if method == "salton":
            return Salton(_share(low, documents, math.ceil), _share(high, documents, math.floor))
        if method in BANDS:
            return MinDF(low) if method == "min_df" else BANDS[method](low, high)
        selector = clone(self.suggested(method))
        return selector.set_params(k=k) if isinstance(selector, TopTerms) else selector


def _share(count: int, documents: int, rounding: Callable[[Fraction], int]) -> float:
    """The share with the fewest decimals that comes to this count."""
    shares = (
        Fraction(nearby(Fraction(count * 10**decimals, documents)), 10**decimals)
        for decimals in range(2, 12)
        for nearby in (math.floor, math.ceil)
    )
    return float(next(share for share in shares if rounding(share * documents) == count))
