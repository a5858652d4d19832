"""Classifiers by short name."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

from termsieve.validation.c45 import C45Classifier
from termsieve.validation.svm import ScaledSVM

Classifiers = str | Iterable[Any] | Mapping[str, Any] | Any


class Model(NamedTuple):
    estimator: Any
    weighting: str | None = None  # None is the recipe's


MODELS = {
    "c45": Model(C45Classifier()),
    "svm": Model(ScaledSVM()),
    "naive_bayes": Model(MultinomialNB(), "count"),
    "knn": Model(KNeighborsClassifier(metric="cosine", weights="distance"), "sublinear_tfidf"),
    "linear_svm": Model(LinearSVC(random_state=0), "sublinear_tfidf"),
}


def named_models(classifiers: Classifiers) -> dict[str, Model]:
    """From a short name or a scikit-learn classifier, or a list or a dict of them."""
    if isinstance(classifiers, Mapping):
        return {name: _model(classifier) for name, classifier in classifiers.items()}
    single = isinstance(classifiers, str) or hasattr(classifiers, "fit")
    return {
        classifier if isinstance(classifier, str) else repr(classifier): _model(classifier)
        for classifier in ([classifiers] if single else classifiers)
    }


def _model(classifier: Any) -> Model:
    if hasattr(classifier, "fit"):
        return Model(classifier)
    if classifier not in MODELS:
        raise ValueError(
            f"Unknown classifier {classifier!r}. Give scikit-learn's, or {', '.join(MODELS)}."
        )
    return MODELS[classifier]
