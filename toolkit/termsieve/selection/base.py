"""What the selectors share: a selector is a fit and a mask."""

from numbers import Real
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from termsieve.arguments import bad_argument, shown
from termsieve.arrays import Mask
from termsieve.selection.named_scores import Scores


class Selector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn selector for a matrix of counts, documents by terms. It needs no labels.

    A subclass needs only ``_choose(scores)``, which gives a mask of the columns to keep. It then
    works in `Terms.select`, `explain`, the plots and the tuner. ``scores.counts`` is the matrix,
    and ``scores["df"]`` any score by name. As in scikit-learn, ``__init__`` stores its arguments.
    It may also give:

    - ``scored_by``: the score whose curve is drawn. After a fit, its values are in ``scores_``.
    - ``verdict(column)``: the reason that `explain` gives.
    - ``check_settings()``: a check of its arguments.

    >>> class Bursty(Selector):
    ...     def _choose(self, scores):
    ...         return scores["tf"] >= 2 * scores["df"]
    >>> Bursty().fit([[1, 4], [1, 0]]).get_support().tolist()
    [False, True]
    """

    is_ranking = False  # it keeps the best by `scores_`

    @property
    def scored_by(self) -> str:
        return "tf"

    @property
    def uses_labels(self) -> bool:
        return False

    @property
    def rule(self) -> str:
        """What a fitted selector keeps, for a plot's title."""
        return type(self).__name__

    def fit(self, X: Any, y: Any = None) -> Self:
        """Fit on ``X``, a matrix of counts. ``y`` is for a selector that uses labels."""
        counts = sparse.csr_array(validate_data(self, X, accept_sparse="csr"))
        check_non_negative(counts, type(self).__name__)
        if not counts.has_canonical_format:
            counts = counts.copy()
            counts.sum_duplicates()
        return self.fit_scores(Scores(counts, y))

    def fit_scores(self, scores: Scores) -> Self:
        """Fit on scores that other fits may share."""
        self.check_settings()
        self.n_features_in_ = scores.counts.shape[1]
        self.scores_: Any = self._measure(scores)
        self.support_: Mask = np.asarray(self._choose(scores))
        if self.support_.dtype != bool or self.support_.shape != (self.n_features_in_,):
            raise ValueError(f"{type(self).__name__}._choose must give True or False a column.")
        return self

    def check_settings(self) -> None:
        """Raise a ValueError that names a setting that cannot be used."""

    def verdict(self, column: int) -> str:
        """Why a column is in or out, in words that follow "as"."""
        return f"the selector {'keeps' if self.support_[column] else 'does not keep'} it"

    def _measure(self, scores: Scores) -> Any:
        return scores[self.scored_by]

    def _choose(self, scores: Scores) -> Mask:
        raise NotImplementedError

    def _require(
        self, name: str, meaning: str, low: float, high: float = np.inf, also: tuple[Any, ...] = ()
    ) -> None:
        """A setting is one of ``also``, or a number in range: a whole one, unless it is a share."""
        value: Any = getattr(self, name)
        number = isinstance(value, Real) and not isinstance(value, bool)
        in_range = number and low <= value <= high and (high == 1 or value % 1 == 0)
        if not (in_range or (isinstance(value, str | None) and value in also)):
            allowed = " or ".join([meaning, *map(repr, also)])
            raise bad_argument(f"{type(self).__name__}: {name}", allowed, value)

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class _Borrowed(Selector):
    """Another library's selector, such as SelectKBest, under the same contract."""

    def __init__(self, selector: Any) -> None:
        self.selector = selector

    @property
    def uses_labels(self) -> bool:
        return True

    @property
    def rule(self) -> str:
        return type(self.selector).__name__

    def _choose(self, scores: Scores) -> Mask:
        support: Mask = self.selector.fit(scores.counts, scores.labels).get_support()
        return support


def as_selector(selector: Any) -> Selector:
    if isinstance(selector, type) or not isinstance(selector, SelectorMixin):
        raise TypeError(f"Expected a selector, such as LuhnTF(), not {shown(selector)}.")
    return selector if type(selector).fit is Selector.fit else _Borrowed(selector)
