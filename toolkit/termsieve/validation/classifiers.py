"""Classifiers by short name."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

from termsieve.arguments import shown
from termsieve.validation.c45 import C45Classifier
from termsieve.validation.svm import ScaledSVM

Classifiers = str | Iterable[Any] | Mapping[str, Any] | Any


class Model(NamedTuple):
    estimator: Any
    weighting: str | None = None  # None is the recipe's


class _UpToFiveNeighbours(KNeighborsClassifier):  # type: ignore[misc]
    def fit(self, X: Any, y: Any) -> Any:
        self.n_neighbors = min(5, len(y))
        return super().fit(X, y)


MODELS = {
    "c45": Model(C45Classifier()),
    "svm": Model(ScaledSVM()),
    "naive_bayes": Model(MultinomialNB(), "count"),
    "knn": Model(_UpToFiveNeighbours(metric="cosine", weights="distance"), "sublinear_tfidf"),
    "linear_svm": Model(LinearSVC(random_state=0), "sublinear_tfidf"),
}


def named_models(classifiers: Classifiers) -> dict[str, Model]:
    """From a short name or a scikit-learn classifier, or a list or a dict of them."""
    if not isinstance(classifiers, Mapping):
        is_list = isinstance(classifiers, Iterable) and not isinstance(classifiers, str)
        listed = classifiers if is_list and not hasattr(classifiers, "fit") else [classifiers]
        classifiers = {each if isinstance(each, str) else repr(each): each for each in listed}
    if not classifiers:
        raise ValueError(f"Give a classifier: scikit-learn's, or {', '.join(MODELS)}.")
    return {name: _model(classifier) for name, classifier in classifiers.items()}


def _model(classifier: Any) -> Model:
    if hasattr(classifier, "fit") and not isinstance(classifier, type):
        return Model(classifier)
    if not isinstance(classifier, str) or classifier not in MODELS:
        raise ValueError(
            f"Unknown classifier {shown(classifier)}. Give one of {', '.join(MODELS)}, "
            "or scikit-learn's, such as LinearSVC()."
        )
    return MODELS[classifier]
