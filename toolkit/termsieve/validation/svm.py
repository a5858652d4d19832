"""The SVM of WEKA's SMO at its defaults."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import SVC, LinearSVC

_MOST_FOR_GRAM = 3000  # documents. About here the two solvers take equally long.


class ScaledSVM(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Linear, C = 1, one class against one, with each attribute scaled to [0, 1].

    Scaling only divides by the range. Taking off the minimum would change no prediction, and would
    fill the matrix.
    """

    def fit(self, X: Any, y: Any) -> Self:
        matrix = sparse.csr_array(X, dtype=np.float64)
        spans = (matrix.max(axis=0) - matrix.min(axis=0)).toarray().ravel()
        self.scales_ = np.divide(1, spans, out=np.zeros_like(spans), where=spans > 0)
        self.classes_, classes = np.unique(y, return_inverse=True)
        solver = _OnGram if len(classes) <= _MOST_FOR_GRAM else _ByPairs
        self.solver_ = solver(self._scaled(matrix), classes)
        return self

    def predict(self, X: Any) -> Any:
        return self.classes_[self.solver_.predict(self._scaled(sparse.csr_array(X)))]

    def _scaled(self, matrix: sparse.csr_array) -> sparse.csr_array:
        values = matrix.data * self.scales_.take(matrix.indices)
        return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


class _OnGram:
    """libsvm on all the dot products at once. Time and memory grow with their number."""

    def __init__(self, matrix: sparse.csr_array, classes: Any) -> None:
        self._by_term = matrix.T.tocsr()
        self._svc = SVC(kernel="precomputed").fit((matrix @ self._by_term).toarray(), classes)

    def predict(self, matrix: sparse.csr_array) -> Any:
        return self._svc.predict((matrix @ self._by_term).toarray())


class _ByPairs:
    """liblinear on each pair of classes. Time and memory grow with the nonzeros and the classes."""

    def __init__(self, matrix: sparse.csr_array, classes: Any) -> None:
        parts = [matrix[classes == each] for each in range(classes.max() + 1)]
        self._against_later = []  # for each class, a plane and an offset for each class after it
        for number, own in enumerate(parts[:-1], 1):
            planes, offsets = zip(*(_plane(own, other) for other in parts[number:]), strict=True)
            self._against_later.append((sparse.vstack(planes, "csr"), np.array(offsets)))

    def predict(self, matrix: sparse.csr_array) -> Any:
        """By majority, and a tie goes to the first class."""
        by_term = matrix.T.tocsr()
        votes = np.zeros((len(self._against_later) + 1, matrix.shape[0]), int)
        for own, (planes, offsets) in enumerate(self._against_later):
            later_wins = (planes @ by_term).toarray() + offsets[:, None] > 0
            votes[own] += (~later_wins).sum(axis=0)
            votes[own + 1 :] += later_wins
        return votes.argmax(axis=0)


def _plane(one: sparse.csr_array, other: sparse.csr_array) -> tuple[sparse.csr_array, float]:
    both = sparse.vstack([one, other], "csr")
    # liblinear penalizes the offset, which SMO does not; scaling it up leaves little of that.
    svm = LinearSVC(loss="hinge", intercept_scaling=3, tol=0.02, max_iter=10**4, random_state=0)
    svm.fit(both, np.arange(both.shape[0]) >= one.shape[0])
    return sparse.csr_array(svm.coef_, dtype=np.float32), float(svm.intercept_[0])
