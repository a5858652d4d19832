"""The scores by name."""

from collections.abc import Callable
from typing import Any

from scipy import sparse

from termsieve.arrays import Floats, Integers
from termsieve.selection.scores import (
    document_frequency,
    term_contribution,
    term_frequency,
    term_variance,
    term_variance_where_present,
)
from termsieve.selection.topic_coverage import topic_coverage

SCORES: dict[str, Callable[[sparse.csr_array], Integers | Floats]] = {
    "tf": term_frequency,
    "df": document_frequency,
    "tc": term_contribution,
    "tv": term_variance,
    "tvq": term_variance,
    "tvq_present": term_variance_where_present,
    "topic_coverage": topic_coverage,
}
RECOMMENDED = "topic_coverage"


class Scores(dict[str, Any]):
    """A count matrix's scores by name, each computed when it is first asked for."""

    def __init__(self, counts: sparse.csr_array) -> None:
        self.counts = counts

    def __missing__(self, name: str) -> Any:
        self[name] = SCORES[name](self.counts)
        return self[name]


def score_name(score: str) -> str:
    """A score's real name: ``"recommended"`` stands for the best ranking of this release."""
    name = str(score).lower()
    if name not in (*SCORES, "recommended"):
        raise ValueError(f"Unknown score {score!r}. Choose from {', '.join(SCORES)}, recommended.")
    return RECOMMENDED if name == "recommended" else name
