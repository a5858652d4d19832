"""The scores by name."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from scipy import sparse

from termsieve.arrays import Floats, Integers
from termsieve.selection.scores import (
    document_frequency,
    inverse_document_frequency,
    sum_of_squares,
    term_contribution,
    term_frequency,
    term_variance,
)
from termsieve.selection.topic_coverage import topic_coverage

SCORES: dict[str, Callable[["Scores"], Integers | Floats]] = {
    "tf": lambda of: term_frequency(of.counts),
    "df": lambda of: document_frequency(of.counts),
    "tc": lambda of: term_contribution(of["tf"], of.squares, of.idf),
    "tv": lambda of: term_variance(of["tf"], of.squares, of.counts.shape[0]),
    "tvq": lambda of: of["tv"],
    # TVQ read the other way: n counts only the documents that hold the term.
    "tvq_present": lambda of: term_variance(of["tf"], of.squares, of["df"].clip(1)),
    "topic_coverage": lambda of: topic_coverage(of.counts),
}
RECOMMENDED = "topic_coverage"


class Scores(dict[str, Any]):
    """A count matrix's scores by name. Those not ``known`` are computed when first asked for."""

    def __init__(self, counts: sparse.csr_array, **known: Integers) -> None:
        super().__init__(known)
        self.counts: sparse.csr_array = counts

    def __missing__(self, name: str) -> Any:
        self[name] = SCORES[name](self)
        return self[name]

    @cached_property
    def squares(self) -> Floats:
        return sum_of_squares(self.counts)

    @property
    def idf(self) -> Floats:
        return inverse_document_frequency(self["df"], self.counts.shape[0])


def score_name(score: str) -> str:
    """A score's real name: ``"recommended"`` stands for the best ranking of this release."""
    name = str(score).lower()
    if name not in (*SCORES, "recommended"):
        raise ValueError(f"Unknown score {score!r}. Choose from {', '.join(SCORES)}, recommended.")
    return RECOMMENDED if name == "recommended" else name
