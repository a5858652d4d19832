"""What the selectors share: a selector is a fit and a mask."""

from numbers import Real
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from termsieve.arrays import Mask
from termsieve.selection.named_scores import Scores


class Selector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn selector for a matrix of counts, documents by terms. It needs no labels."""

    def fit(self, X: Any, y: Any = None) -> Self:
        counts = sparse.csr_array(validate_data(self, X, accept_sparse="csr"))
        check_non_negative(counts, type(self).__name__)
        if not counts.has_canonical_format:
            counts = counts.copy()
            counts.sum_duplicates()
        return self.fit_scores(Scores(counts))

    def fit_scores(self, scores: Scores) -> Self:
        """Fit on scores that other fits may share."""
        self.check_settings()
        self.n_features_in_ = scores.counts.shape[1]
        self.support_ = self._choose(scores)
        return self

    def check_settings(self) -> None:
        """Raise a ValueError that names a setting that cannot be used."""

    def verdict(self, column: int) -> str:
        """Why a column is in or out, in words."""
        raise NotImplementedError

    def _choose(self, scores: Scores) -> Mask:
        raise NotImplementedError

    def _require(
        self, name: str, meaning: str, low: float, high: float = np.inf, also: tuple[Any, ...] = ()
    ) -> None:
        """A setting is one of ``also``, or a number in range: a whole one, unless it is a share."""
        value: Any = getattr(self, name)
        number = isinstance(value, Real) and not isinstance(value, bool)
        if not (
            value in also or (number and low <= value <= high and (high == 1 or value % 1 == 0))
        ):
            allowed = " or ".join([meaning, *map(repr, also)])
            raise ValueError(f"{type(self).__name__}: {name} must be {allowed}, not {value!r}.")

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
