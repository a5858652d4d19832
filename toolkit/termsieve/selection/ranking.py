"""The selector that keeps the best terms by a score."""

from typing import Literal

from scipy import sparse

from termsieve.arrays import Mask
from termsieve.selection.base import Selector
from termsieve.selection.bends import suggested_size
from termsieve.selection.scores import SCORES, best, score_name, term_frequency


class TopTerms(Selector):
    """Keep the ``k`` terms that score highest. Ties go to the first column.

    ``score`` is a name that `score_terms` takes. ``k="auto"`` is as many as `LuhnTF` keeps.
    After a fit, ``scores_`` holds the scores and ``k_`` the number kept.

    >>> TopTerms("tv", k=1).fit([[1, 5, 3], [1, 0, 4]]).get_support().tolist()
    [False, True, False]
    """

    def __init__(self, score: str = "recommended", k: int | Literal["auto"] = "auto") -> None:
        self.score = score
        self.k = k

    def check_settings(self) -> None:
        score_name(self.score)
        self._require("k", "a number of terms", 1, also=("auto",))

    def _choose(self, counts: sparse.csr_array) -> Mask:
        self.scores_ = SCORES[score_name(self.score)](counts)
        k = suggested_size(term_frequency(counts)) if self.k == "auto" else int(self.k)
        self.k_ = min(k, counts.shape[1])
        return best(self.scores_, self.k_)

    def verdict(self, column: int) -> str:
        score = self.scores_[column]
        rank = 1 + (self.scores_ > score).sum() + (self.scores_[:column] == score).sum()
        side = "within" if rank <= self.k_ else "outside"
        return f"it ranks {rank:,} by {score_name(self.score)}, {side} the top {self.k_:,}"
