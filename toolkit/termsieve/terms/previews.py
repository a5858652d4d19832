"""What a cutoff would leave, worked out in milliseconds, without building the matrix."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from scipy import sparse

from termsieve.arrays import Floats, Integers, Mask
from termsieve.selection.base import Selector
from termsieve.selection.cutoffs import Band
from termsieve.selection.ranking import TopTerms
from termsieve.selection.ranks import Ranking
from termsieve.selection.scores import best_first
from termsieve.terms.explanation import Explanation, outcome
from termsieve.terms.recipe import Recipe
from termsieve.terms.sieve import Sieve
from termsieve.terms.steps import Drop, Keep
from termsieve.terms.terms import Terms, sieve_of

_SHOWN = 6  # terms on each side of a cutoff


@dataclass(frozen=True)
class Edge:
    """The spellings of some terms on both sides of a cutoff."""

    name: str
    inside: list[str]
    outside: list[str]


@dataclass(frozen=True)
class Preview:
    terms: int
    coverage: float  # the share of all occurrences
    empty_documents: int
    edges: list[Edge]


class SelectionPreview:
    """Previews ``terms.select(selector)``, with terms kept and dropped by hand."""

    def __init__(self, terms: Terms) -> None:
        self._sieve, counts = sieve_of(terms), terms.counts
        ones = np.ones(counts.nnz, np.float32)
        self._present = sparse.csr_array((ones, counts.indices, counts.indptr), counts.shape)
        self._spellings = terms.table["spelling"].to_numpy()
        self._tf = terms.table["tf"].to_numpy()
        self.edit([])

    def edit(self, steps: list[Keep | Drop]) -> None:
        """The sieve says what these hand edits leave to the selector, and what is in anyway."""
        self._edited = reduce(Sieve.then, steps, self._sieve)
        columns, always = self._sieve.columns, np.unique(self._edited.kept)
        self._free = np.isin(columns, self._edited.columns) & ~np.isin(columns, always)
        self._always = self._edited.counts_of(always)
        self._occurrences = self._tf.sum() + self._always[:, ~np.isin(always, columns)].sum()

    def of(self, selector: Selector, ranking: Ranking) -> Preview:
        """``selector`` is fitted, and ``ranking`` is that of its scores."""
        chosen = selector.support_ & self._free
        filled = self._present @ chosen.astype(np.float32) + np.diff(self._always.indptr)
        covered = self._tf @ chosen + self._always.data.sum()
        terms = int(chosen.sum()) + self._always.shape[1]
        edges = [
            Edge(name, *map(self._spelled, sides))
            for name, sides in _sides(selector, ranking).items()
        ]
        return Preview(terms, covered / self._occurrences, int((filled == 0).sum()), edges)

    def explainer(self, found: Explanation) -> Callable[[Selector], Explanation]:
        """Carry an explanation on through any fitted selector, and the hand edits at that time."""
        [column] = self._sieve.find((found.term or "",))
        places = np.flatnonzero(self._sieve.columns == column)

        def explained(selector: Selector) -> Explanation:
            edits = self._edited.stages[len(self._sieve.stages) :]
            kept = column in self._edited.kept or (selector.support_ & self._free)[places].any()
            steps = [("this choice", outcome(selector, place, False)) for place in places.tolist()]
            steps += [
                ("by hand", "kept" if kept else "dropped") for e in edits if column in e.named
            ]
            return replace(found, kept=bool(kept), steps=(*found.steps, *steps))

        return explained

    def _spelled(self, columns: Integers) -> list[str]:
        return list(self._spellings[columns[self._free[columns]]])


def _sides(selector: Selector, ranking: Ranking) -> dict[str, tuple[Integers, Integers]]:
    """Some columns inside and outside each of a selector's cutoffs."""
    end, kept = len(ranking.order), int(selector.support_.sum())
    if isinstance(selector, Band):
        start = int((ranking.values > selector.high_).sum())
        stop = start + kept
        sides = {"upper cutoff": (start, stop, 0), "lower cutoff": (stop, start, end)}
    elif isinstance(selector, TopTerms):
        sides = {"cutoff": (kept, 0, end)}
    else:  # what it keeps need not lie together
        return {"choice": (_sample(selector.support_), _sample(~selector.support_))}
    return {
        name: (ranking.near(edge, inside), ranking.near(edge, outside))
        for name, (edge, inside, outside) in sides.items()
    }


class BigramPreview:
    """Previews ``terms.choose_bigrams``. Its scores run from the highest log-likelihood down."""

    def __init__(self, terms: Terms) -> None:
        self.scores = terms.bigram_scores.take(best_first(terms.bigram_scores.llr))
        self._spellings = sieve_of(terms).glossary.speller.commonest(self.scores.candidates)

    def of(self, recipe: Recipe) -> tuple[Floats, list[Edge]]:
        """The log-likelihoods of the chosen bigrams, and those next to each threshold."""
        chosen = self.scores.chosen(recipe)
        inside = np.flatnonzero(chosen)
        least = recipe.min_bigram_count
        weaker = self.scores.chosen(recipe.replace(min_llr=0)) & ~chosen
        rarer = self.scores.chosen(recipe.replace(min_bigram_count=max(1, least - 1))) & ~chosen
        sides = {
            "log-likelihood": (inside[::-1], np.flatnonzero(weaker)),
            "count": (_sample(chosen & (self.scores.count == least)), _sample(rarer)),
        }
        edges = [
            Edge(name, *(self._spellings.take(side[:_SHOWN].copy()).to_pylist() for side in both))
            for name, both in sides.items()
        ]
        return self.scores.llr.take(inside), edges


def _sample(mask: Mask) -> Integers:
    """A few places from all over a mask."""
    places = np.flatnonzero(mask)
    step = max(1, len(places) // _SHOWN)
    return places[step // 2 :: step][:_SHOWN]
