"""Without labels: how much of the collection's structure a subset of its terms keeps."""

from functools import partial

import numpy as np
from scipy import sparse

from termsieve.arrays import Integers
from termsieve.selection.weights import weigh_counts
from termsieve.terms.terms import Terms
from termsieve.threads import in_threads

_MOST_ASKED = 1000  # documents whose neighbours are looked for, among all the others
_CELLS_AT_ONCE = 2_000_000


class Neighbourhoods:
    """Documents' nearest neighbours on all the terms, found once to judge many subsets."""

    def __init__(self, terms: Terms, neighbours: int = 10) -> None:
        documents = terms.counts.shape[0]
        if documents < 3 or neighbours < 1:
            raise ValueError("Comparing neighbours takes 3 documents or more, and 1 neighbour.")
        # In a small collection, ten neighbours would be nearly everyone, whatever the terms.
        self._neighbours = min(neighbours, max(1, documents // 5))
        self._rows = np.linspace(0, documents - 1, min(documents, _MOST_ASKED)).astype(int)
        self._reference = self._nearest(terms.reset().counts)
        if not self._reference.nnz:
            raise ValueError("No two documents share a telling term, so none has neighbours.")

    def kept(self, counts: sparse.csr_array) -> float:
        return float(
            100 * self._reference.multiply(self._nearest(counts)).sum() / self._reference.nnz
        )

    def _nearest(self, counts: sparse.csr_array) -> sparse.csr_array:
        weights = weigh_counts(counts, "sublinear_tfidf")
        blocks = np.array_split(
            self._rows, len(self._rows) * weights.shape[0] // _CELLS_AT_ONCE + 1
        )
        search = partial(self._search, weights, weights.T.tocsr())
        return sparse.vstack(list(in_threads(search, filter(len, blocks))), "csr")

    def _search(
        self, weights: sparse.csr_array, by_term: sparse.csr_array, rows: Integers
    ) -> sparse.csr_array:
        similarity = (weights[rows] @ by_term).toarray().round(12)
        similarity[np.arange(len(rows)), rows] = 0
        # Among equals the first document wins; one that shares no term is no neighbour.
        edge = np.partition(similarity, -self._neighbours, axis=1)[:, [-self._neighbours]]
        above, tied = similarity > edge, (similarity == edge) & (edge > 0)
        room = self._neighbours - above.sum(axis=1, keepdims=True)
        return sparse.csr_array(above | (tied & (tied.cumsum(axis=1) <= room)))


def neighbours_kept(terms: Terms, neighbours: int = 10) -> float:
    """The % of each document's nearest neighbours that its selections leave in place.

    Neighbours are the documents of the highest cosine on sublinear TF-IDF. Those on ``terms`` are
    compared with those on all the terms that it was selected from.
    """
    return Neighbourhoods(terms, neighbours).kept(terms.counts)
