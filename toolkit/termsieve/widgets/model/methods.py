"""The tuner's selection methods, and the selector that its settings stand for."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from termsieve.selection.base import Selector
from termsieve.selection.cutoffs import LuhnDF, LuhnTF, MinDF, Salton
from termsieve.selection.named_scores import RECOMMENDED, SCORES
from termsieve.selection.ranking import TopTerms
from termsieve.terms.recipes.steps import Select

BANDS: dict[str, type[Selector]] = {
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
OWN = "own"  # the user's score function or selector


def as_select(method: Any) -> Select:
    """The selection that a method's name, a score function or a selector stands for."""
    if isinstance(method, str) and method not in (*METHODS, "recommended"):
        raise ValueError(f"Unknown method {method!r}. Choose from {', '.join(METHODS)}.")
    if isinstance(method, str):
        return Select.of(BANDS[method]() if method in BANDS else TopTerms(method))
    is_function = callable(method) and not isinstance(method, type)
    return Select.of(TopTerms(method) if is_function else method)


def method_of(select: Select) -> str:
    score = dict(select.settings).get("score")
    if select.kind is TopTerms and isinstance(score, str):
        return score
    return next((name for name, kind in BANDS.items() if kind is select.kind), OWN)


def band(method: str, low: int, high: int, documents: int) -> Select:
    """The selection of a band of counts."""
    if method == "salton":
        shares = _share(low, documents, math.ceil), _share(high, documents, math.floor)
        return Select.of(Salton(*shares))
    return Select.of(MinDF(low) if method == "min_df" else BANDS[method](low, high))


def _share(count: int, documents: int, rounding: Callable[[Fraction], int]) -> float:
    """The share with the fewest decimals that comes to this count."""
    shares = (
        Fraction(nearby(Fraction(count * 10**decimals, documents)), 10**decimals)
        for decimals in range(2, 12)
        for nearby in (math.floor, math.ceil)
    )
    return float(next(share for share in shares if rounding(share * documents) == count))
