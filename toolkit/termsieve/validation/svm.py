"""The SVM of WEKA's SMO at its defaults."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import SVC

_MOST_FOR_GRAM = 12_000  # documents; their Gram matrix takes 1.2 GB


class ScaledSVM(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Linear, C = 1, one class against one, with each attribute scaled to [0, 1].

    Scaling only divides by the range. Taking off the minimum would change no prediction, and would
    fill the matrix.
    """

    def fit(self, X: Any, y: Any) -> Self:
        matrix = sparse.csr_array(X, dtype=np.float64)
        spans = (matrix.max(axis=0) - matrix.min(axis=0)).toarray().ravel()
        self.scales_ = np.divide(1, spans, out=np.zeros_like(spans), where=spans > 0)
        # With many more terms than documents, all the dot products at once are far quicker.
        small = matrix.shape[0] <= _MOST_FOR_GRAM
        self.training_ = self._scaled(matrix).T.tocsr() if small else None
        self.svc_ = SVC(kernel="precomputed" if small else "linear").fit(self._inputs(matrix), y)
        self.classes_ = self.svc_.classes_
        return self

    def predict(self, X: Any) -> Any:
        return self.svc_.predict(self._inputs(sparse.csr_array(X)))

    def _scaled(self, matrix: sparse.csr_array) -> sparse.csr_array:
        values = matrix.data * self.scales_.take(matrix.indices)
        return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)

    def _inputs(self, matrix: sparse.csr_array) -> Any:
        scaled = self._scaled(matrix)
        return scaled if self.training_ is None else (scaled @ self.training_).toarray()
