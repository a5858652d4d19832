"""Accuracy against the number of terms, with every method at equal sizes on the same folds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from termsieve.selection.named_scores import score_name
from termsieve.selection.scores import best
from termsieve.terms.terms import Terms
from termsieve.validation.classifiers import Classifiers, named_models
from termsieve.validation.cross_validation import cross_validate, summarize
from termsieve.validation.differences import paired_differences

ALL, RANDOM = "all terms", "random"
_SIZES = (25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000)


@dataclass(frozen=True, repr=False)
class Sweep:
    scores: pd.DataFrame  # a row for each fold, selector and size

    @property
    def table(self) -> pd.DataFrame:
        """Accuracy, its deviation over the folds, and macro-F1, by selector and size."""
        return summarize(self.scores, ["selector", "size"])

    @property
    def smallest(self) -> pd.Series:
        """The row of the smallest vocabulary whose accuracy is within a point of the best."""
        table = self.table.reset_index()
        near = table[table["accuracy"] >= table["accuracy"].max() - 1]
        return near.sort_values(["size", "accuracy"], ascending=[True, False]).iloc[0]

    def compare(self, baseline: str | None = None) -> pd.DataFrame:
        """Corrected, adjusted t-tests at each size: of every pair, or against a baseline."""
        is_all = self.scores["selector"] == ALL
        sized, whole = self.scores[~is_all], self.scores[is_all]
        if baseline == ALL:
            sized = pd.concat([sized, *(whole.assign(size=k) for k in sized["size"].unique())])
        elif baseline not in (None, RANDOM):
            baseline = score_name(baseline)
        return paired_differences(sized, ["size"], baseline)

    def __repr__(self) -> str:
        row, accuracy = self.smallest, self.table["accuracy"]
        grid = accuracy.drop(ALL).unstack("selector", sort=False).round(1).to_string()
        [(width, whole)] = self.table.loc[ALL, ["terms", "accuracy"]].itertuples(index=False)
        return (
            f"{grid}\nAll terms, {width:,} in a fold: {whole:.1f}%.\n"
            f"Smallest within a point of the best ({accuracy.max():.1f}%): "
            f"{row['selector']}, {row['terms']:,} terms, {row['accuracy']:.1f}%."
        )


def sweep(
    terms: Terms,
    scores: Iterable[str] = ("recommended", "tc", "tv", "tvq_present", "df", "tf"),
    sizes: Iterable[int] | None = None,
    labels: Any = None,
    *,
    classifier: Classifiers = "linear_svm",
    seed: int = 0,
    **options: Any,
) -> Sweep:
    """Validate the top ``terms`` by each of the ``scores``, at each of the ``sizes``.

    A random subset and all the terms stand beside them. There is one ``classifier``. ``labels``,
    ``seed`` and the other ``options`` are those of `validate`.
    """
    classifier = options.pop("classifiers", classifier)
    names = list(dict.fromkeys(map(score_name, [scores] if isinstance(scores, str) else scores)))
    steps = sorted({k for k in (_SIZES if sizes is None else sizes) if k < len(terms)})
    if not steps or not all(isinstance(k, int | np.integer) and k > 0 for k in steps):
        raise ValueError(f"sizes must hold numbers of terms from 1 to {len(terms) - 1:,}.")
    if len(named_models(classifier)) != 1:
        raise ValueError("A sweep takes one classifier.")
    draws = np.random.default_rng(seed)

    def subsets(fitted: Terms) -> Iterator[tuple[dict[str, Any], sparse.csr_array]]:
        for name in (*names, RANDOM):
            values = draws.random(len(fitted)) if name == RANDOM else fitted.scores[name]
            for size in steps:
                yield {"selector": name, "size": size}, fitted.counts[:, best(values, size)]
        yield {"selector": ALL, "size": len(terms)}, fitted.counts

    return Sweep(
        cross_validate(terms, subsets, labels, classifiers=classifier, seed=seed, **options)
    )
