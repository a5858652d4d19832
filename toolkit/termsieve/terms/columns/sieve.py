"""Follow a recipe from all candidates down to the columns that stay.

This is the one place that decides between selections and hand edits: the later edit wins, and no
selection removes what was kept by hand.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

import numpy as np
import pyarrow as pa
from scipy import sparse

from termsieve.arrays import Integers, Mask, alphabetical, as_list
from termsieve.counting.keys import NONE
from termsieve.counting.phrase_test import score_phrases
from termsieve.selection.named_scores import Scores
from termsieve.terms.columns import lookup
from termsieve.terms.columns.documents import Rows
from termsieve.terms.columns.evidence import gather_evidence
from termsieve.terms.columns.glossary import Glossary
from termsieve.terms.columns.merges import Merges
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.recipes.steps import Drop, Keep, Merge, Select, Step

if TYPE_CHECKING:
    from termsieve.selection.base import Selector

_NOTHING = np.zeros(0, np.intp)


@dataclass(frozen=True)
class Stage:
    """The columns after a step, in the order of their names. The phrase test has no step."""

    step: Step | None
    columns: Integers
    merges: Merges
    selector: "Selector | None" = None  # fitted on the stage before
    named: Integers = field(default_factory=_NOTHING.copy)  # the columns that a hand edit meant
    unmatched: tuple[str, ...] = ()  # its entries that meant none


@dataclass(frozen=True)
class Sieve:
    glossary: Glossary
    rows: Rows
    deciding: Mask | None  # the documents that decide; None is all
    totals: Integers  # of each candidate, in those documents
    stages: tuple[Stage, ...] = ()
    kept: Integers = field(default_factory=_NOTHING.copy)  # by hand

    @classmethod
    def run(
        cls, glossary: Glossary, rows: Rows, recipe: Recipe, deciding: Mask | None = None
    ) -> Self:
        candidates = glossary.candidates
        totals = candidates.totals_in(deciding)
        chosen = candidates.is_word.copy()
        chosen[list(candidates.protected)] = True
        chosen &= totals > 0
        sieve = cls(glossary, rows, deciding, totals)
        test = recipe.in_share(sieve.share)
        scores = score_phrases(candidates, totals, deciding, test.min_bigram_count)
        chosen[scores.candidates] = scores.chosen(test)
        sieve = sieve._with(sieve._arranged(Stage(None, np.flatnonzero(chosen), Merges())))
        for step in recipe.selections:
            sieve = sieve.checked().then(step)
        return sieve.checked()

    def checked(self) -> Self:
        if len(self.columns):
            return self
        step = self.stages[-1].step
        why = f"{step} removed all {len(self.stages[-2].columns):,}." if step else self._why_none()
        raise ValueError(f"No terms are left: {why}")

    @property
    def share(self) -> float:
        """Of the documents, that decide."""
        return 1.0 if self.deciding is None else float(self.deciding.mean())

    @property
    def columns(self) -> Integers:
        return self.stages[-1].columns

    @property
    def merges(self) -> Merges:
        return self.stages[-1].merges

    @property
    def unmatched(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entry for stage in self.stages for entry in stage.unmatched))

    @cached_property
    def counts(self) -> sparse.csr_array:
        return self.counts_of(self.columns)

    def counts_of(self, columns: Integers, merges: Merges | None = None) -> sparse.csr_array:
        members, places = (merges or self.merges).members(columns)
        return self.glossary.candidates.matrix(members, places, np.bincount(places) > 1)

    def names_of(self, columns: Integers) -> pa.Array:
        return self.merges.renamed(columns, self.glossary.names(columns))

    def spellings_of(self, columns: Integers) -> pa.Array:
        return self.merges.renamed(columns, self.glossary.speller.commonest(columns))

    def find(self, names: tuple[str, ...]) -> Integers:
        """The column of each term, given by its name or else as it is written; or NONE."""
        return lookup.find(self.glossary, self.merges, self.stages[0].columns, names)

    @cached_property
    def scores(self) -> Scores:
        """The columns' scores in the deciding documents."""
        deciding, labels = self.deciding, self.rows.labels
        if labels is not None:
            labels = labels if deciding is None else labels[deciding]
            labels = labels.to_numpy() if labels.notna().all() else None
        evidence = partial(
            gather_evidence, self.glossary.candidates, self.merges, self.columns, deciding
        )
        counts = self.counts if deciding is None else self.counts[deciding]
        scores = Scores(counts, labels, evidence, self.share)
        if not self.merges.leaders:
            scores["tf"] = self.totals.take(self.columns)
        return scores

    def then(self, step: Step) -> Self:
        """It may leave no column: see `checked`."""
        if isinstance(step, Select):
            selector = step.build().fit_scores(self.scores)
            stays = selector.support_ | np.isin(self.columns, self.kept)
            return self._with(Stage(step, self.columns[stays], self.merges, selector))
        if isinstance(step, Merge):
            return self._merged(step)
        named, unmatched = self._present(step.names)
        if isinstance(step, Keep):
            columns = np.append(self.columns, np.setdiff1d(named, self.columns))
            stage = Stage(step, columns, self.merges, None, named, unmatched)
            stage = self._arranged(stage) if len(columns) > len(self.columns) else stage
            return self._with(stage, np.append(self.kept, named))
        assert isinstance(step, Drop)
        for word in step.holding:
            holders = lookup.holding(self.glossary, self.merges, self.columns, word)
            named, unmatched = np.append(named, holders), unmatched + (word,) * (not len(holders))
        columns = self.columns[~np.isin(self.columns, named)]
        stage = Stage(step, columns, self.merges, None, named, unmatched)
        return self._with(stage, np.setdiff1d(self.kept, named))

    def _present(self, names: tuple[str, ...]) -> tuple[Integers, tuple[str, ...]]:
        """A recipe that is replayed on other documents may name terms that they lack."""
        found = self.find(names)
        present = (found != NONE) & (np.append(self.totals, 0)[found] > 0)
        missing = (name for name, is_there in zip(names, present, strict=True) if not is_there)
        return np.unique(found[present]), tuple(missing)

    def _merged(self, step: Merge) -> Self:
        entries = tuple({word for name, words in step.groups for word in (name, *words)})
        found = dict(zip(entries, self.find(entries).tolist(), strict=True))
        merges, named, unmatched = self.merges, [], []
        for name, words in step.groups:
            unmatched += [word for word in words if found[word] == NONE]
            own = np.setdiff1d([found[word] for word in (name, *words)], [NONE])
            own = np.unique(merges.lead(own))
            if self.totals.take(own).any():  # the commonest leads
                named += own.tolist()
                merges = merges.joined([(name, own[np.argsort(-self.totals[own])].tolist())])
        leaders = np.unique(merges.lead(np.array(named, np.intp)))
        columns = np.append(self.columns[~np.isin(self.columns, named)], leaders)
        return self._with(
            self._arranged(Stage(step, columns, merges, None, leaders, (*unmatched,)))
        )

    def _arranged(self, stage: Stage) -> Stage:
        """Put the columns in order. Two languages can spell different terms alike: they are one."""
        if self.glossary.names_are_keys and not stage.merges.names:
            return replace(stage, columns=np.sort(stage.columns, kind="stable"))
        written = stage.merges.renamed(stage.columns, self.glossary.names(stage.columns))
        order, edges = alphabetical(written)
        columns = stage.columns.take(order)
        shared = np.flatnonzero(np.diff(edges) > 1)
        groups = (sorted(columns[slice(*edges[place : place + 2])].tolist()) for place in shared)
        merges = stage.merges.joined(
            zip(as_list(written.take(order[edges[shared]])), groups, strict=True)
        )
        columns = columns.take(edges[:-1])
        columns[shared] = merges.lead(columns[shared])
        return replace(stage, columns=columns, merges=merges)

    def _with(self, stage: Stage, kept: Integers | None = None) -> Self:
        kept = stage.merges.lead(self.kept if kept is None else kept)
        return replace(self, stages=(*self.stages, stage), kept=kept)

    def _why_none(self) -> str:
        fates = self.glossary.tokens.fates
        if not len(self.rows.ids):
            return "there are no documents."
        if fates.empty:
            return "splitting the documents into words found none."
        if set(fates.index) <= {"number", "too short"}:
            return "splitting the documents into words found only numbers and single letters."
        if "kept" in fates or "protected" in fates:
            return "the documents that decide are empty."
        if set(fates.index) <= {"number", "too short", "stop word", "negation"}:
            return "removing stop words removed every word."
        counts = ", ".join(f"{fate} ({words:,})" for fate, words in fates.items())
        return f"every word was removed, as: {counts}. skip=[] reads all of the text."
