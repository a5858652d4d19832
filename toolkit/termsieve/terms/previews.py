"""The tuners' window on the sieve: what a choice would leave, without building its matrix."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from termsieve.arrays import Integers, Mask
from termsieve.counting.keys import NONE
from termsieve.selection.scores import document_frequency, term_frequency
from termsieve.terms.columns.merges import Merges
from termsieve.terms.columns.sieve import Sieve
from termsieve.terms.edits import resolving
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.recipes.steps import Drop, Keep, Merge, Select, Step
from termsieve.terms.terms import Terms, sieve_of


@dataclass(frozen=True)
class Preview:
    terms: int
    coverage: float  # the share of all occurrences
    empty_documents: int


class Listing:
    """A row for each of the ``terms``, or for each of some candidate ``phrases``.

    Hand edits come after the selection. So a term that one of them names has the fate that the
    sieve records for it, wherever the cutoffs are. A row keeps its number through all edits.
    """

    def __init__(self, terms: Terms, phrases: Integers | None = None) -> None:
        self._terms, self._sieve = terms, sieve_of(terms)
        self._columns = self._sieve.columns if phrases is None else phrases
        self._counts = terms.counts if phrases is None else self._sieve.counts_of(phrases, Merges())
        self._frequencies = term_frequency(self._counts), document_frequency(self._counts)
        self._steps: Sequence[Step] = ()
        self._sieves = [self._sieve]  # after each of those steps
        self.edit(())

    def edit(self, steps: Sequence[Step]) -> None:
        """Take these hand edits in the place of the earlier ones."""
        unchanged = next(n for n in range(len(steps), -1, -1) if steps[:n] == self._steps[:n])
        sieves = self._sieves[: unchanged + 1]
        for step in steps[unchanged:]:
            sieves.append(sieves[-1].then(step))
        self._steps, self._sieves, sieve = steps, sieves, sieves[-1]
        stages = sieve.stages[len(self._sieve.stages) :]
        named = np.concatenate([self._sieve.kept, *(stage.named for stage in stages)])
        named = np.unique(sieve.merges.lead(named))
        added = named[~np.isin(named, self._columns)]  # such as a phrase that failed its test
        columns = self._columns = np.append(self._columns, added)
        absorbed = [member for member, leader in sieve.merges.leaders.items() if member != leader]

        #: The rows that hand edits decide, and those that the cutoffs decide. Others are hidden.
        self.by_hand: Mask = np.isin(columns, named)
        self.free: Mask = ~self.by_hand & ~np.isin(columns, absorbed)
        self.free[self._counts.shape[1] :] = False
        self.merged: Mask = self.by_hand & np.isin(columns, list(sieve.merges.names))
        self.held: Mask = self.by_hand & np.isin(columns, sieve.columns)  # in, by hand
        self.is_phrase: Mask = ~sieve.glossary.candidates.keys.is_single.take(columns)
        self.spellings: pa.Array = sieve.spellings_of(columns)
        self.unmatched = tuple(dict.fromkeys(e for stage in stages for e in stage.unmatched))

        self.tf, self.df = (np.resize(own, len(columns)) for own in self._frequencies)
        self._in_documents = np.zeros(self._counts.shape[0])
        if len(named):
            counts = sieve.counts_of(columns[self.by_hand])
            self.tf[self.by_hand] = term_frequency(counts)
            self.df[self.by_hand] = document_frequency(counts)
            self._in_documents = counts @ self.held[self.by_hand]
        self._occurrences = self.tf @ (self.free | self.by_hand)

    def stays(self, chosen: Mask) -> Mask:
        """Which rows are in, given those that the cutoffs have ``chosen``."""
        stays = self.held.copy()
        stays[: len(chosen)] |= chosen & self.free[: len(chosen)]
        return stays

    def preview(self, stays: Mask) -> Preview:
        chosen = (stays & self.free)[: self._counts.shape[1]]
        filled = self._light_counts @ chosen.astype(np.float32) + self._in_documents
        coverage = float(self.tf @ stays / self._occurrences)
        return Preview(int(np.count_nonzero(stays)), coverage, int((filled == 0).sum()))

    @cached_property
    def _light_counts(self) -> sparse.csr_array:
        return self._counts.astype(np.float32)

    def names(self, rows: Iterable[int]) -> list[str]:
        return list(self._sieves[-1].names_of(self._columns[list(rows)]).to_pylist())

    def same_terms(self, entries: Sequence[str], names: Sequence[str]) -> set[str]:
        """The ``entries`` that mean one of these terms, however they are spelled."""
        found = self._sieves[-1].find((*entries, *names)).tolist()
        meant = {*found[len(entries) :], *names} - {NONE}
        pairs = zip(entries, found, strict=False)
        return {entry for entry, column in pairs if column in meant or entry in meant}

    def meant_by(self, word: str) -> Mask:
        """The row that counts a word, if there is one."""
        return np.isin(self._columns, self._sieves[-1].find((word,)))

    def is_term(self, name: str) -> bool:
        """Whether a name meant a term before the hand edits."""
        return bool(self._sieve.find((name,))[0] != NONE)

    def forms(self, row: int) -> pd.DataFrame:
        return resolving.spellings(self._sieves[-1], self._columns[[row]])

    @property
    def merged_terms(self) -> Terms:
        """The terms as the last merge left them, in which a user's words are looked up."""
        sieve = next(s for s in self._sieves if s.merges == self._sieves[-1].merges)
        return self._terms if sieve is self._sieve else Terms(sieve, self._terms.recipe)

    def chosen_under(self, recipe: Recipe, rows: int) -> Mask:
        """Which of the first ``rows`` a whole ``recipe`` leaves, with its selections repeated."""
        sieve = self._sieve
        bare = Sieve.run(sieve.glossary, sieve.rows, recipe.replace(selections=()), sieve.deciding)
        for step in recipe.selections:
            bare = bare.then(step) if len(bare.columns) else bare
        return np.isin(self._columns[:rows], bare.columns)


def followed(terms: Terms, steps: Sequence[Step]) -> Terms:
    """`Terms.then` for each step, with one matrix built at the end."""
    sieve = reduce(lambda own, step: own.then(step).checked(), steps, sieve_of(terms))
    return Terms(sieve, terms.recipe.replace(selections=(*terms.recipe.selections, *steps)))


def line_of_code(given: Terms, recipe: Recipe, unmatched: Iterable[str], retested: bool) -> str:
    """The Python that gives a ``recipe``'s terms.

    ``terms`` in it may be those ``given`` to a tuner, or the ones that they were made from.
    The phrase test is stated if it was ``retested``, here or before.
    """
    generated = given.tokens.settings
    assert isinstance(generated, Recipe)
    line = "terms" + ".reset()" * bool(given.recipe.selections)
    if retested or len({(own.min_llr, own.min_bigram_count) for own in (generated, recipe)}) > 1:
        line += f".choose_bigrams(min_llr={recipe.min_llr!r}, min_count={recipe.min_bigram_count})"
    lost = {*unmatched, *given.unmatched}
    return line + "".join(_matching_code(step, lost) for step in recipe.selections)


def _matching_code(step: Step, lost: set[str]) -> str:
    """A recipe may name terms that the documents lack, but `Terms.keep` and its kin refuse them."""

    def matching(entries: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(entry for entry in entries if entry not in lost)

    if isinstance(step, Select):
        return step.code
    if isinstance(step, Merge):
        groups = tuple((name, matching(own)) for name, own in step.groups if matching(own))
        return Merge(groups).code * bool(groups)
    step = type(step)(*map(matching, vars(step).values()))
    return step.code * (step not in (Keep(()), Drop(())))
