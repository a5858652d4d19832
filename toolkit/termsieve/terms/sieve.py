"""Follow a recipe from all candidates down to the columns that stay."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from termsieve.arrays import Integers, Mask
from termsieve.selection.named_scores import Scores
from termsieve.terms.recipe import Recipe
from termsieve.terms.source import Source
from termsieve.terms.steps import Keep, Select, Step


@dataclass(frozen=True)
class Stage:
    """The candidates left after a step. The first stage, the bigram test, has no step."""

    step: Step | None
    columns: Integers
    selector: Any = None  # fitted on the stage before


@dataclass(frozen=True)
class Sieve:
    source: Source
    rows: Mask | None  # the documents that decide; None is all
    totals: Integers  # of each candidate, in those documents
    stages: tuple[Stage, ...]
    kept: Integers  # by hand
    counts: sparse.csr_array

    @classmethod
    def run(cls, source: Source, recipe: Recipe, rows: Mask | None = None) -> Self:
        totals = source.candidates.totals_in(rows)
        tested, scores = source.test_bigrams(totals, recipe.min_bigram_count)
        chosen = (totals > 0) & ~tested
        chosen[scores.candidates] = scores.chosen(recipe)
        columns = np.flatnonzero(chosen)
        if not len(columns):
            raise ValueError(f"No terms are left: {_why_none(source)}")
        counts = source.candidates.counts_of(columns)
        sieve = cls(source, rows, totals, (Stage(None, columns),), columns[:0], counts)
        for step in recipe.selections:
            sieve = sieve.then(step)
        return sieve

    @property
    def columns(self) -> Integers:
        return self.stages[-1].columns

    @cached_property
    def scores(self) -> Scores:
        """The columns' scores in the deciding documents."""
        counts = self.counts if self.rows is None else self.counts[self.rows]
        return Scores(counts, tf=self.totals.take(self.columns))

    def then(self, step: Step) -> Self:
        chosen = np.zeros(len(self.totals), dtype=bool)
        selector, kept = None, self.kept
        if isinstance(step, Select):
            selector = self._fit(step.build())
            chosen[self.columns] = selector.get_support()
        else:
            # A recipe replayed on other documents may name terms that they lack.
            named = self.source.find(step.names)
            named = named[(named >= 0) & (self.totals[named] > 0)]
            chosen[self.columns] = True
            chosen[named] = False
            kept = np.union1d(kept, named) if isinstance(step, Keep) else np.setdiff1d(kept, named)
        chosen[kept] = True
        columns = np.flatnonzero(chosen)
        if not len(columns):
            raise ValueError(f"No terms are left: {step} removed all {len(self.columns):,}.")
        counts = self.source.candidates.counts_of(columns)
        stages = (*self.stages, Stage(step, columns, selector))
        return replace(self, stages=stages, kept=kept, counts=counts)

    def _fit(self, selector: Any) -> Any:
        """termsieve's selectors never see labels. Others, such as SelectKBest, may use them."""
        if hasattr(selector, "fit_scores"):
            return selector.fit_scores(self.scores)
        labels = self.source.documents["label"]
        labels = labels if self.rows is None else labels[self.rows]
        return selector.fit(self.scores.counts, labels.to_numpy() if labels.notna().all() else None)


def _why_none(source: Source) -> str:
    stream = source.reader.stream
    if not len(stream):
        return "there are no documents."
    if not any(len(shard.tokens) for shard in stream.shards):
        return "splitting the documents into words found none."
    words = stream.words.to_pylist()
    if not any(len(w) >= stream.rules.shortest and any(map(str.isalpha, w)) for w in words):
        return "splitting the documents into words found only numbers and single letters."
    if len(source.candidates.keys):
        return "the documents that decide are empty."
    return "removing stop words removed every word."
