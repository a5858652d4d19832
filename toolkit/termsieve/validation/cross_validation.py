"""Cross-validated accuracy of term subsets."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone
from sklearn.utils import get_tags

from termsieve.arguments import TwoOrMore, ZeroOrMore, checked
from termsieve.arrays import Integers, Mask
from termsieve.progress import progress
from termsieve.selection.weights import idf_of, weigh_counts
from termsieve.terms.terms import Terms
from termsieve.validation.classifiers import Classifiers, Model, named_models
from termsieve.validation.folds import ASIDE, Folds, make_folds
from termsieve.validation.measures import BASELINES, measure_answers, summarize

# From a fold's Terms to the matrices to try, each with the values that name it.
Subsets = Callable[[Terms], Iterator[tuple[dict[str, Any], sparse.csr_array]]]
WORKING_MEGABYTES = 32  # for the distances of knn, which by default take a gigabyte


@checked
def validate(
    terms: Terms, selectors: Mapping[str, Any] | None = None, labels: Any = None, **options: Any
) -> pd.DataFrame:
    """Accuracy, macro-F1 and balanced accuracy in %, for each classifier and named selector.

    Each has its deviation over the folds. ``baseline`` is the accuracy of always guessing the
    largest class. Documents with no label, and classes too small for the folds, are set aside.

    ``selectors`` maps each name to a selector, a list of them, or None for ``terms`` as it is.
    ``labels`` default to the documents' own. The ``options`` are:

    - ``classifiers``: any of c45, svm, linear_svm, knn and naive_bayes, or scikit-learn's.
    - ``folds`` (10) and their ``seed`` (0).
    - ``select_first``: choose the terms once, on all the documents, and not in each fold.
    - ``n_jobs``: the number of processes.
    """
    scores = Validation.of(terms, labels, options).run(terms, selected_by(selectors))
    return summarize(scores, ["classifier", "selector"])


def selected_by(selectors: Mapping[str, Any] | None) -> Subsets:
    if selectors is not None and not selectors:
        raise TypeError('Give the selectors by name, as in {"Luhn": LuhnTF(), "all terms": None}.')

    def subsets(terms: Terms) -> Iterator[tuple[dict[str, Any], sparse.csr_array]]:
        for name, steps in (selectors or {"as chosen": None}).items():
            subset = terms
            for selector in steps if isinstance(steps, list | tuple) else [steps]:
                subset = subset if selector is None else subset.select(selector)
            yield {"selector": name}, subset.counts

    return subsets


@dataclass(frozen=True)
class Validation:
    """Folds and classifiers, with which any subsets of a collection's terms can be tested."""

    folds: Folds
    models: dict[str, Model]
    select_first: bool
    n_jobs: int | None

    @classmethod
    def of(cls, terms: Terms, labels: Any, options: dict[str, Any]) -> "Validation":
        """For a public function, whose caller it tells what was set aside."""
        known = ["classifiers", "folds", "seed", "select_first", "n_jobs"]
        for name in options.keys() - known:
            hints = ", ".join(get_close_matches(name, known, 1) or known)
            raise TypeError(f"Unknown option {name!r}. Did you mean {hints}?")
        validation = cls.planned(terms, labels, **options)
        for note in validation.folds.notes:
            warnings.warn(note, stacklevel=4)
        return validation

    @classmethod
    @checked
    def planned(
        cls,
        terms: Terms,
        labels: Any,
        classifiers: Classifiers = ("c45", "svm"),
        folds: TwoOrMore = 10,
        seed: ZeroOrMore = 0,
        select_first: bool = False,
        n_jobs: int | None = None,
    ) -> "Validation":
        models = named_models(classifiers)
        return cls(make_folds(terms, labels, folds, seed), models, select_first, n_jobs or None)

    def run(self, terms: Terms, subsets: Subsets) -> pd.DataFrame:
        """A row of scores for each fold, subset and classifier.

        The phrase test, the selections and the weights are fitted on the training folds alone,
        unless ``select_first`` chooses the terms once, as the first paper does.
        """
        dealt, terms = self.folds.dealt, terms.with_labels(self.folds.labels)
        models = {
            name: Model(model.estimator, model.weighting or terms.recipe.weighting)
            for name, model in self.models.items()
        }
        once = None
        if self.select_first:
            once = list(subsets(terms.fit_on(dealt != ASIDE) if self.folds.notes else terms))

        def jobs() -> Iterator[Any]:
            for fold in progress(range(dealt.max() + 1), "Validating", unit="fold"):
                split = (dealt != fold) & (dealt != ASIDE), dealt == fold
                for names, counts in once or subsets(terms.fit_on(split[0])):
                    names = names | {"fold": fold}
                    yield delayed(_scores)(names, counts, self.folds.classes, *split, models)

        results = Parallel(self.n_jobs, batch_size=1)(jobs())
        return pd.DataFrame([row for rows in results for row in rows])


def _scores(
    names: dict[str, Any],
    counts: sparse.csr_array,
    classes: Integers,
    training: Mask,
    testing: Mask,
    models: dict[str, Model],
) -> list[dict[str, Any]]:
    known, truth, width = classes[training], classes[testing], classes.max() + 1
    guessed = measure_answers(truth, np.full_like(truth, np.bincount(known).argmax()), width)
    baselines = {BASELINES[name]: guessed[name] for name in BASELINES}
    rows, idf = [], idf_of(counts[training])
    for name, (estimator, weighting) in models.items():
        matrix = weigh_counts(counts, weighting or "count", idf)
        if not hasattr(estimator, "steps") and not get_tags(estimator).input_tags.sparse:
            matrix = matrix.toarray()
        with config_context(working_memory=WORKING_MEGABYTES):
            answers = clone(estimator).fit(matrix[training], known).predict(matrix[testing])
        scores = {"terms": counts.shape[1]} | measure_answers(truth, answers, width) | baselines
        found = np.bincount(truth[truth == answers], minlength=width)
        rows.append({"classifier": name} | names | scores | {"found": found})
    return rows
