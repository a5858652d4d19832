"""The scikit-learn face of C4.5."""

from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .growing import grow
from .pruning import prune
from .tree import Floats, Tree, row_set


class C45Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Quinlan's C4.5 decision tree for numeric columns, with the defaults of WEKA's J48.

    Each column offers its threshold of most information gain, less log2(thresholds tried) / rows.
    Among the columns of at least average gain, the best gain ratio splits the node. The grown
    tree is pruned by its expected errors, with subtree raising. Ties go to the first column and
    the first class, so the tree is deterministic. Sparse input stays sparse, and missing values
    are refused.

    Parameters
    ----------
    confidence : above 0 and at most 0.5; a smaller value prunes more (J48's -C).
    min_leaf_documents : the fewest training rows on either side of a split (J48's -M).

    Attributes
    ----------
    classes_ : the labels, sorted.
    tree_ : arrays by node: `column` (-1 in a leaf), `threshold`, `low_child`, `class_counts`.

    Examples
    --------
    >>> counts = [[2, 0], [1, 1], [3, 0], [0, 1], [0, 0], [0, 2]]
    >>> tree = C45Classifier().fit(counts, ["cats"] * 3 + ["dogs"] * 3)
    >>> tree.predict([[1, 0], [0, 5]]).tolist()
    ['cats', 'dogs']
    """

    def __init__(self, confidence: float = 0.25, min_leaf_documents: int = 2) -> None:
        self.confidence = confidence
        self.min_leaf_documents = min_leaf_documents

    def fit(self, X: Any, y: Any) -> Self:
        """Grow and prune the tree on a matrix of documents by terms, sparse or dense."""
        self._check_settings()
        X, y = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        classes = [row_set(labels == label) for label in range(len(self.classes_))]
        root = grow(_nonzeros(X), labels, int(self.min_leaf_documents))
        prune(root, classes, float(self.confidence))
        self.tree_ = Tree.flatten(root, classes)
        return self

    def predict_proba(self, X: Any) -> Floats:
        """Documents by classes: each class's share of the training rows in the document's leaf."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", reset=False)
        counts = self.tree_.class_counts[self.tree_.leaves_of(_nonzeros(X).tocsc())]
        shares: Floats = counts / counts.sum(axis=1, keepdims=True)
        return shares

    def predict(self, X: Any) -> NDArray[Any]:
        """The commonest class of each document's leaf."""
        commonest = self.predict_proba(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes_[commonest]
        return labels

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _check_settings(self) -> None:
        confidence, min_leaf = self.confidence, self.min_leaf_documents
        if not (isinstance(confidence, Real) and 0 < confidence <= 0.5):
            raise ValueError(f"confidence must be above 0 and at most 0.5, not {confidence!r}")
        if not (isinstance(min_leaf, Integral) and min_leaf >= 1):
            raise ValueError(
                f"min_leaf_documents must be a whole number of 1 or more, not {min_leaf!r}"
            )


def _nonzeros(X: Any) -> csr_array:
    """A copy that stores each nonzero once, and nothing else."""
    matrix = csr_array(X, dtype=np.float64, copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix
