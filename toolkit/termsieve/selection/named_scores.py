"""The scores by name."""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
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
from termsieve.selection.termhood import Evidence, termhood
from termsieve.selection.topic_coverage import topic_coverage

SCORES: dict[str, Callable[["Scores"], Integers | Floats]] = {
    "tf": lambda of: term_frequency(of.counts),
    "df": lambda of: document_frequency(of.counts),
    "tc": lambda of: term_contribution(of["tf"], of.squares, of.idf),
    "tv": lambda of: term_variance(of["tf"], of.squares, of.documents),
    "tvq": lambda of: of["tv"],
    # TVQ read the other way: n counts only the documents that hold the term.
    "tvq_present": lambda of: term_variance(of["tf"], of.squares, of["df"].clip(1)),
    "topic_coverage": lambda of: topic_coverage(of.counts),
    "termhood": lambda of: termhood(of.evidence(), of["tf"], of["df"]),
}
RECOMMENDED = "topic_coverage"
SCORE_NAMES = (*SCORES, "recommended")

ScoreFunction = Callable[..., Any]


def takes_labels(function: ScoreFunction) -> bool:
    """Whether it is called as scikit-learn's are, with the counts and the labels."""
    parameters = list(inspect.signature(function).parameters.values())[1:2]
    return any(each.default is each.empty or each.name in ("y", "labels") for each in parameters)


def function_name(function: ScoreFunction) -> str:
    return getattr(function, "__name__", repr(function))


def _no_evidence() -> Evidence:
    raise ValueError("termhood reads the text, which a matrix lacks. Use it in Terms.select.")


class Scores(dict[Any, Any]):
    """A count matrix's scores, by name or by function. Each is computed when first asked for.

    ``labels`` are for a function that takes them. ``evidence`` gives what termhood needs to know
    of the text. ``share`` is below 1 in a fold: its part of all the documents.
    """

    def __init__(
        self,
        counts: sparse.csr_array,
        labels: Any = None,
        evidence: Callable[[], Evidence] = _no_evidence,
        share: float = 1.0,
    ) -> None:
        self.counts: sparse.csr_array = counts
        self.documents: int = counts.shape[0]
        self.labels, self.share = labels, share
        self.evidence: Callable[[], Evidence] = evidence

    def __missing__(self, score: str | ScoreFunction) -> Any:
        self[score] = self._call(score) if callable(score) else SCORES[score_name(score)](self)
        return self[score]

    def _call(self, function: ScoreFunction) -> Floats:
        result = function(self.counts, *[self.labels] * takes_labels(function))
        values = np.asarray(result[0] if isinstance(result, tuple) else result).ravel()
        if len(values) != self.counts.shape[1]:
            raise ValueError(
                f"{function_name(function)} gave {len(values):,} scores for "
                f"{self.counts.shape[1]:,} terms. It must give one for each column."
            )
        values = values.astype(float)
        return np.where(np.isnan(values), -np.inf, values)

    @cached_property
    def squares(self) -> Floats:
        return sum_of_squares(self.counts)

    @property
    def idf(self) -> Floats:
        return inverse_document_frequency(self["df"], self.documents)


def score_name(score: str) -> str:
    """A score's real name: ``"recommended"`` stands for the best ranking of this release."""
    name = str(score).lower()
    if name not in SCORE_NAMES:
        raise ValueError(f"Unknown score {score!r}. Choose from {', '.join(SCORE_NAMES)}.")
    return RECOMMENDED if name == "recommended" else name
