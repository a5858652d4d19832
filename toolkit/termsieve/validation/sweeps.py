"""A classifier's score against the number of terms, for every method on the same folds."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from termsieve.arguments import OneOrMore, checked
from termsieve.messages import some_of
from termsieve.selection.named_scores import score_name
from termsieve.selection.scores import best
from termsieve.terms.terms import Terms
from termsieve.validation.classifiers import Classifiers
from termsieve.validation.cross_validation import Validation
from termsieve.validation.differences import paired_differences
from termsieve.validation.measures import BASELINES, DEVIATIONS, TITLES, Measure, summarize

ALL, RANDOM = "all terms", "random"
_SIZES = (25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000)


@dataclass(frozen=True, repr=False)
class Sweep:
    scores: pd.DataFrame  # a row for each fold, selector and size
    measure: Measure
    classes: pd.Series  # the number of documents in each
    notes: tuple[str, ...]  # on what was set aside or left out

    @property
    def table(self) -> pd.DataFrame:
        """The columns of `validate`, by selector and size."""
        return summarize(self.scores, ["selector", "size"])

    @property
    def recall(self) -> pd.DataFrame:
        """The % of each class's documents that were found, by selector and size."""
        rows = pd.MultiIndex.from_frame(self.scores[["selector", "size"]])
        found = pd.DataFrame(self.scores["found"].tolist(), rows, self.classes.index)
        return 100 * found.groupby(level=[0, 1], sort=False).sum() / self.classes

    @property
    def baseline(self) -> float:
        """The measure for always guessing the largest class."""
        return float(self.scores[BASELINES[self.measure]].mean())

    @property
    def errors(self) -> pd.Series:
        """The measure's standard error over the folds, by selector and size."""
        return self.table[DEVIATIONS[self.measure]] / np.sqrt(self.scores["fold"].nunique())

    @property
    def smallest(self) -> pd.Series:
        """The row of the smallest vocabulary within a standard error of the best.

        Unless the measure is accuracy, it must also find each class, and at least half as often
        as the best does. If there is an `objection`, this is the row of all the terms.
        """
        table = self.table.loc[[ALL]]
        if not self.objection:
            table, top = self._eligible, self._eligible[self.measure].idxmax()
            table = table[table[self.measure] >= table.loc[top, self.measure] - self._margin(top)]
            if self.measure != "accuracy":
                recall = self.recall.loc[table.index]
                table = table[(2 * recall >= recall.loc[top]).all(axis="columns")]
        rows = table.reset_index()
        return rows.sort_values(["size", self.measure], ascending=[True, False]).iloc[0]

    @property
    def objection(self) -> str:
        """Why no vocabulary is recommended, or else an empty string."""
        means = self._eligible[self.measure]
        if means.empty:
            recall = self.recall.loc[self.table[self.measure].drop(RANDOM, level=0).idxmax()]
            missed = some_of([f"'{name}'" for name in recall.index[recall == 0]])
            return f"No vocabulary finds every class: the best never finds {missed}."
        if means.max() - self.baseline <= 2 * self._margin(means.idxmax()):
            return "No vocabulary is clearly better than that guess."
        return ""

    @property
    def _eligible(self) -> pd.DataFrame:
        """A random subset is no choice, nor as a rule is one that never finds some class."""
        table = self.table.drop(RANDOM, level=0)
        finds_all = (self.recall.loc[table.index] > 0).all(axis="columns")
        return table[finds_all | (self.measure == "accuracy")]

    def _margin(self, row: tuple[str, int]) -> float:
        return float(self.errors[row]) + 1e-9  # so that rounding breaks no tie

    @checked
    def compare(self, baseline: str | None = None, measure: Measure = "accuracy") -> pd.DataFrame:
        """Corrected, adjusted t-tests at each size: of every pair, or against a baseline."""
        is_all = self.scores["selector"] == ALL
        sized, whole = self.scores[~is_all], self.scores[is_all]
        if baseline == ALL:
            sized = pd.concat([sized, *(whole.assign(size=k) for k in sized["size"].unique())])
        elif baseline not in (None, RANDOM):
            baseline = score_name(baseline)
        return paired_differences(sized, ["size"], baseline, measure)

    def __repr__(self) -> str:
        table, title = self.table, TITLES[self.measure]
        grid = table[self.measure].drop(ALL).unstack("selector", sort=False).round(1)
        [(width, whole)] = table.loc[ALL, ["terms", self.measure]].itertuples(index=False)
        lines = [
            grid.rename_axis(columns=f"{title}, %").to_string(),
            f"All terms, {width:,} in a fold: {whole:.1f}%.",
            f"Always guessing the largest class, '{self.classes.idxmax()}': {self.baseline:.1f}%.",
        ]
        return "\n".join([*lines, *self._advice(), *self.notes])

    def _advice(self) -> Iterator[str]:
        if self.objection:
            yield f"{self.objection} So none is recommended."
            return
        row, means = self.smallest, self._eligible[self.measure]
        name = "all" if row["selector"] == ALL else f"{row['selector']},"
        top = f"{means.max():.1f} ± {self.errors[means.idxmax()]:.1f}%"
        yield (
            f"Smallest that does as well as the best ({top}): "
            f"{name} {row['terms']:,} terms, {row[self.measure]:.1f}%."
        )
        recall = self.recall.loc[(row["selector"], row["size"])]
        yield f"Of its weakest class, '{recall.idxmin()}', it finds {recall.min():.0f}%."


@checked
def sweep(
    terms: Terms,
    scores: Iterable[str] = ("recommended", "tc", "tv", "tvq_present", "df", "tf"),
    sizes: Iterable[OneOrMore] | None = None,
    labels: Any = None,
    *,
    classifier: Classifiers = "linear_svm",
    measure: Measure = "macro_f1",
    **options: Any,
) -> Sweep:
    """Validate the top ``terms`` by each of the ``scores``, at each of the ``sizes``.

    A random subset, all the terms and a guess stand beside them. There is one ``classifier``. The
    ``measure`` is what is shown, and what a size is recommended by: "macro_f1" and
    "balanced_accuracy" give each class the same say, and "accuracy" each document. ``labels`` and
    the other ``options`` are those of `validate`.
    """
    names = list(dict.fromkeys(map(score_name, [scores] if isinstance(scores, str) else scores)))
    wanted = sorted(set(_SIZES if sizes is None else sizes))
    if not (steps := [size for size in wanted if size < len(terms)]):
        raise ValueError(f"There are only {len(terms):,} terms. Give sizes below that.")
    validation = Validation.of(terms, labels, {"classifiers": classifier} | options)
    if len(validation.models) != 1:
        raise ValueError("A sweep takes one classifier.")
    folds, notes = validation.folds, []
    if too_large := [f"{size:,}" for size in wanted[len(steps) :]]:
        notes = [
            f"Sizes left out, as there are only {len(terms):,} terms: {some_of(too_large, 9)}."
        ]
    if too_large and sizes is not None:
        warnings.warn(notes[0], stacklevel=3)
    draws = np.random.default_rng(options.get("seed", 0))

    def subsets(fitted: Terms) -> Iterator[tuple[dict[str, Any], sparse.csr_array]]:
        for name in (*names, RANDOM):
            values = draws.random(len(fitted)) if name == RANDOM else fitted.scores[name]
            for size in steps:
                yield {"selector": name, "size": size}, fitted.counts[:, best(values, size)]
        yield {"selector": ALL, "size": len(terms)}, fitted.counts

    classes = pd.Series(np.bincount(folds.classes[folds.classes >= 0]), folds.names)
    return Sweep(validation.run(terms, subsets), measure, classes, (*folds.notes, *notes))
