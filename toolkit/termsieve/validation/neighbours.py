"""Without labels: how much of the collection's structure a choice of terms keeps."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from termsieve.arguments import OneOrMore, checked
from termsieve.arrays import Floats, Integers
from termsieve.selection.weights import weigh_counts
from termsieve.terms.recipes.recipe import Recipe
from termsieve.terms.terms import Terms
from termsieve.threads import in_threads

_MOST_ASKED = 1000  # documents whose neighbours are looked for, among all the others
_CELLS_AT_ONCE = 2_000_000


@checked
def neighbours_kept(
    terms: Terms, neighbours: OneOrMore = 10, against: Terms | None = None
) -> float:
    """The % of each document's nearest ``neighbours`` that a choice of ``terms`` leaves in place.

    Neighbours are the documents of the highest cosine on sublinear TF-IDF. They are compared with
    those on all the terms, under the usual phrase test, or else ``against`` other terms of the
    same documents.
    """
    if against is not None and not against.documents.index.equals(terms.documents.index):
        raise ValueError("against must be terms of the same documents, in the same order.")
    return Neighbourhoods(unchosen(terms) if against is None else against, neighbours).kept(terms)


def unchosen(terms: Terms) -> Terms:
    """What every choice of these terms starts from: no selection, and its preset's phrase test."""
    terms, own = terms.reset(), terms.recipe
    usual = Recipe.preset("default" if own.above_chance else "nogueira")
    test = usual.min_llr, usual.min_bigram_count
    is_usual = not own.bigrams or (own.min_llr, own.min_bigram_count) == test
    return terms if is_usual else terms.choose_bigrams(*test)


class Neighbourhoods:
    """Documents' nearest neighbours on some terms, found once to judge many choices."""

    def __init__(self, terms: Terms, neighbours: int = 10) -> None:
        documents, width = terms.counts.shape
        if documents < 3:
            raise ValueError("Comparing neighbours takes 3 documents or more.")
        # In a small collection, ten neighbours would be nearly everyone, whatever the terms.
        self._neighbours = min(neighbours, max(1, documents // 5))
        # The sample goes by a hash of each row, so that the order of the rows plays no part.
        hashes = terms.counts @ np.random.default_rng(0).integers(2**63, size=width) % 1_000_000_007
        places = np.linspace(0, documents - 1, min(documents, _MOST_ASKED)).astype(int)
        blocks = len(places) * documents // _CELLS_AT_ONCE + 1
        self._blocks = np.array_split(np.argsort(hashes)[places], min(blocks, len(places)))
        self._reference = list(self._each_block(terms, lambda _, near: sparse.csr_array(near)))
        self._total = sum(block.sum() for block in self._reference)
        if not self._total:
            raise ValueError("No two documents share a telling term, so none has neighbours.")

    def kept(self, terms: Terms) -> float:
        def shared(number: int, near: Floats) -> float:
            before = self._reference[number].tocoo()
            return float(np.minimum(before.data, near[before.coords]).sum())

        return round(float(100 * sum(self._each_block(terms, shared)) / self._total), 9)

    def _each_block(self, terms: Terms, use: Callable[[int, Floats], Any]) -> Iterator[Any]:
        weights = weigh_counts(terms.counts, "sublinear_tfidf")
        by_term = weights.T.tocsr()

        def search(number: int) -> Any:
            rows = self._blocks[number]
            return use(number, self._nearest((weights[rows] @ by_term).toarray(), rows))

        return in_threads(search, range(len(self._blocks)))

    def _nearest(self, similarity: Floats, rows: Integers) -> Floats:
        """1 for a neighbour. Equals share the last places; one with no term in common has none."""
        similarity = similarity.round(12)
        similarity[np.arange(len(rows)), rows] = 0
        edge = np.partition(similarity, -self._neighbours, axis=1)[:, [-self._neighbours]]
        above, tied = similarity > edge, (similarity == edge) & (edge > 0)
        room = self._neighbours - above.sum(axis=1, keepdims=True)
        near: Floats = above + tied * (room / tied.sum(axis=1, keepdims=True).clip(1))
        return near
