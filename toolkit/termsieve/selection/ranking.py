"""The selector that keeps the best terms by a score."""

from typing import Any, Literal, Self

import numpy as np

from termsieve.arrays import Mask
from termsieve.selection.base import Selector
from termsieve.selection.bends import suggested_size
from termsieve.selection.named_scores import (
    ScoreFunction,
    Scores,
    function_name,
    score_name,
    takes_labels,
)
from termsieve.selection.scores import best


class TopTerms(Selector):
    """Keep the ``k`` terms that score highest. Ties go to the first column.

    ``score`` is a name that `score_terms` takes, or a function from the counts to one number a
    column. As in SelectKBest, a function may also take the labels, and may give a pair whose
    first part is the scores. ``k="auto"`` is as many as `LuhnTF` keeps.
    After a fit, ``scores_`` holds the scores and ``k_`` the number kept.

    >>> TopTerms("tv", k=1).fit([[1, 5, 3], [1, 0, 4]]).get_support().tolist()
    [False, True, False]
    >>> TopTerms(lambda counts: counts.min(axis=0).toarray(), k=1).fit([[1, 5], [1, 0]]).support_
    array([ True, False])
    """

    is_ranking = True

    def __init__(
        self, score: str | ScoreFunction = "recommended", k: int | Literal["auto"] = "auto"
    ) -> None:
        self._score = score  # scikit-learn would take an attribute `score` for the method
        self.k = k

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"score": self._score, "k": self.k}

    def set_params(self, **params: Any) -> Self:
        self._score = params.pop("score", self._score)
        super().set_params(**params)
        return self

    @property
    def scored_by(self) -> str:
        return function_name(self._score) if callable(self._score) else score_name(self._score)

    @property
    def uses_labels(self) -> bool:
        return callable(self._score) and takes_labels(self._score)

    @property
    def rule(self) -> str:
        return f"Top by {self.scored_by}"

    def check_settings(self) -> None:
        _ = self.scored_by
        self._require("k", "a number of terms", 1, also=("auto",))

    def _measure(self, scores: Scores) -> Any:
        return scores[self._score if callable(self._score) else self.scored_by]

    def _choose(self, scores: Scores) -> Mask:
        k = suggested_size(scores["tf"]) if self.k == "auto" else int(self.k)
        self.k_ = min(k, len(self.scores_))
        return best(self.scores_, self.k_)

    def verdict(self, column: int) -> str:
        score = self.scores_[column]
        ahead = self.scores_[:column] >= score, self.scores_[column:] > score
        rank = 1 + sum(map(np.count_nonzero, ahead))
        side = "within" if rank <= self.k_ else "outside"
        return f"it ranks {rank:,} by {self.scored_by}, {side} the top {self.k_:,}"
