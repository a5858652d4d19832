"""What a cutoff would leave, worked out in milliseconds, without building the matrix."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from termsieve.arrays import Floats, Integers, Mask, look_up
from termsieve.selection.base import Selector
from termsieve.selection.ranks import Ranking
from termsieve.selection.scores import best_first
from termsieve.terms.recipe import Recipe
from termsieve.terms.terms import Terms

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
        self._terms = terms
        counts = terms.counts
        ones = np.ones(counts.nnz, np.float32)
        self._present = sparse.csr_array((ones, counts.indices, counts.indptr), counts.shape)
        self._spellings = terms.table["spelling"].to_numpy()
        self._tf = terms.table["tf"].to_numpy()
        self.edit([], [])

    def edit(self, kept: list[str], dropped: list[str]) -> None:
        """Name the terms kept and dropped by hand. They may lie outside the columns."""
        sieve = self._terms.sieve
        out = sieve.source.find(dropped)
        always = np.setdiff1d(np.union1d(sieve.kept, sieve.source.find(kept)), out)
        self._free = look_up(sieve.columns, np.union1d(always, out)) < 0
        self._always = sieve.source.candidates.counts_of(always)
        beyond = self._always[:, look_up(always, sieve.columns) < 0].sum()
        self._occurrences = self._tf.sum() + beyond

    def of(self, selector: Selector, ranking: Ranking) -> Preview:
        """``selector`` is fitted, and ``ranking`` is that of its scores."""
        chosen = selector.support_ & self._free
        filled = self._present @ chosen.astype(np.float32) + np.diff(self._always.indptr)
        covered = self._tf @ chosen + self._always.data.sum()
        start, stop = ranking.stretch(selector)
        sides = {"cutoff": (stop, start, len(chosen))}
        if hasattr(selector, "high_"):
            sides = {"upper cutoff": (start, stop, 0), "lower cutoff": sides["cutoff"]}
        edges = [
            Edge(name, *(self._spelled(ranking.near(edge, limit)) for limit in limits))
            for name, (edge, *limits) in sides.items()
        ]
        terms = int(chosen.sum()) + self._always.shape[1]
        return Preview(terms, covered / self._occurrences, int((filled == 0).sum()), edges)

    def _spelled(self, columns: Integers) -> list[str]:
        return list(self._spellings[columns[self._free[columns]]])


class BigramPreview:
    """Previews ``terms.choose_bigrams``. Its scores run from the highest log-likelihood down."""

    def __init__(self, terms: Terms) -> None:
        self.scores = terms.bigram_scores.take(best_first(terms.bigram_scores.llr))
        self._spellings = terms.sieve.source.spellings(self.scores.candidates)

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
    return places[step // 2 :: step]
