"""Cross-validated accuracy of term subsets."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import sparse
from sklearn.base import clone
from sklearn.metrics import f1_score
from sklearn.utils import get_tags

from termsieve.arrays import Mask
from termsieve.progress import progress
from termsieve.selection.weights import idf_of, weigh_counts
from termsieve.terms.terms import Terms
from termsieve.validation.classifiers import Classifiers, Model, named_models
from termsieve.validation.folds import checked_labels, copy_groups, deal_folds

# From a fold's Terms to the matrices to try, each with the values that name it.
Subsets = Callable[[Terms], Iterator[tuple[dict[str, Any], sparse.csr_array]]]


def validate(
    terms: Terms, selectors: Mapping[str, Any] | None = None, labels: Any = None, **options: Any
) -> pd.DataFrame:
    """Accuracy and macro-F1 in %, for each classifier and named selector.

    ``selectors`` maps each name to a selector, a list of them, or None for ``terms`` as it is.
    ``labels`` default to the documents' own. The ``options`` are:

    - ``classifiers``: any of c45, svm, linear_svm, knn and naive_bayes, or scikit-learn's.
    - ``folds`` (10) and their ``seed`` (0).
    - ``select_first``: choose the terms once, on all the documents, and not in each fold.
    - ``n_jobs``: the number of processes.
    """
    scores = cross_validate(terms, selected_by(selectors), labels, **options)
    return summarize(scores, ["classifier", "selector"])


def selected_by(selectors: Mapping[str, Any] | None) -> Subsets:
    if selectors is not None and not (isinstance(selectors, Mapping) and selectors):
        raise TypeError('Give the selectors by name, as in {"Luhn": LuhnTF(), "all terms": None}.')

    def subsets(terms: Terms) -> Iterator[tuple[dict[str, Any], sparse.csr_array]]:
        for name, steps in (selectors or {"as chosen": None}).items():
            subset = terms
            for selector in steps if isinstance(steps, list | tuple) else [steps]:
                subset = subset if selector is None else subset.select(selector)
            yield {"selector": name}, subset.counts

    return subsets


def cross_validate(
    terms: Terms,
    subsets: Subsets,
    labels: Any = None,
    *,
    classifiers: Classifiers = ("c45", "svm"),
    folds: int = 10,
    seed: int = 0,
    select_first: bool = False,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """A row of scores for each fold, subset and classifier. Folds are stratified and seeded.

    The bigram test, the selections and the weights are fitted on the training folds alone, and
    copies share a fold. ``select_first`` is the first paper's protocol: it chooses the terms once,
    on all the documents. ``n_jobs`` is the number of processes, as in scikit-learn.
    """
    known = checked_labels(terms, labels)
    dealt = deal_folds(known, copy_groups(terms), folds, seed)
    terms = terms.with_labels(known)
    classes = pd.factorize(known, sort=True)[0]
    models = {
        name: Model(model.estimator, model.weighting or terms.recipe.weighting)
        for name, model in named_models(classifiers).items()
    }
    once = list(subsets(terms)) if select_first else None

    def jobs() -> Iterator[Any]:
        for fold in progress(range(folds), "Validating", unit="fold"):
            training = dealt != fold
            for names, counts in once or subsets(terms.fit_on(training)):
                yield delayed(_scores)(names | {"fold": fold}, counts, classes, training, models)

    return pd.DataFrame([row for rows in Parallel(n_jobs, batch_size=1)(jobs()) for row in rows])


def _scores(
    names: dict[str, Any],
    counts: sparse.csr_array,
    classes: Any,
    training: Mask,
    models: dict[str, Model],
) -> list[dict[str, Any]]:
    rows, idf, truth = [], idf_of(counts[training]), classes[~training]
    for name, (estimator, weighting) in models.items():
        matrix = weigh_counts(counts, weighting or "count", idf)
        if not hasattr(estimator, "steps") and not get_tags(estimator).input_tags.sparse:
            matrix = matrix.toarray()
        predicted = (
            clone(estimator).fit(matrix[training], classes[training]).predict(matrix[~training])
        )
        scores = {
            "terms": counts.shape[1],
            "accuracy": 100 * np.mean(predicted == truth),
            "macro_f1": 100 * f1_score(truth, predicted, average="macro"),
        }
        rows.append({"classifier": name} | names | scores)
    return rows


def summarize(scores: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Means over the folds, and the standard deviation of the accuracy."""
    in_order = scores.iloc[np.argsort(pd.factorize(scores[by[0]])[0], kind="stable")]
    table = in_order.groupby(by, sort=False).agg(
        terms=("terms", "mean"),
        accuracy=("accuracy", "mean"),
        std=("accuracy", "std"),
        macro_f1=("macro_f1", "mean"),
    )
    return table.assign(terms=table["terms"].round().astype(int))
