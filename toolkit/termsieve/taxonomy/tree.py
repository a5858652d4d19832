"""Where the first paper is heading: a tree of topics over the selected terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import permutations

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from sklearn.utils.extmath import safe_sparse_dot

from termsieve.arrays import Floats
from termsieve.selection.scores import best_first
from termsieve.terms.scoring import weigh
from termsieve.terms.terms import Terms

MOST_DOCUMENTS = 20_000  # Ward's method holds every distance: 5 GB for so many
_NAMING_TERMS = 3


@dataclass(frozen=True, repr=False)
class Topic:
    """A branch of the tree, with its most distinctive terms and its documents' ids."""

    terms: tuple[str, ...]
    documents: pd.Index
    branches: tuple["Topic", ...] = ()

    @property
    def name(self) -> str:
        return f"{', '.join(self.terms) or 'all documents'} ({len(self.documents):,})"

    def leaves(self) -> Iterator["Topic"]:
        if not self.branches:
            yield self
        for branch in self.branches:
            yield from branch.leaves()

    def __repr__(self) -> str:
        lines = [line for branch in self.branches for line in repr(branch).splitlines()]
        return "\n  ".join([self.name, *lines])

    def _repr_html_(self) -> str:
        ids = (f"<div>{escape(str(name))}</div>" for name in self.documents)
        inside = "".join([branch._repr_html_() for branch in self.branches] or ids)
        return (
            f"<details class='tex2jax_ignore' {'open' * bool(self.branches)}>"
            f"<summary>{escape(self.name)}</summary>"
            f"<div style='margin-left:2em'>{inside}</div></details>"
        )


def topic_tree(terms: Terms, topics: int = 8) -> Topic:
    """Cluster the documents by Ward's method on sublinear TF-IDF, down to ``topics`` leaves.

    A branch is named by the terms whose mean weight most exceeds that in its sister branch.
    If it divides, that must hold in both of its parts, so that one does not speak for the other.
    Documents that hold none of the terms stand apart, in one more branch.
    """
    weights, ids = weigh(terms, "sublinear_tfidf"), terms.documents.index
    placed = np.diff(weights.indptr) > 0
    if not 2 <= placed.sum() <= MOST_DOCUMENTS:
        raise ValueError(
            f"A topic tree takes from 2 to {MOST_DOCUMENTS:,} documents that hold a telling term, "
            f"not {placed.sum():,}."
        )
    weights, spellings = weights[placed], terms.table["spelling"]
    root = hierarchy.to_tree(hierarchy.ward(_distances(weights)))
    first_split = root.id - topics + 2  # merges are numbered in order, so the last are the highest

    def parts(node: hierarchy.ClusterNode) -> list[hierarchy.ClusterNode]:
        whole = node.is_leaf() or node.id < first_split or node.dist < 1e-6
        return [] if whole else sorted([node.left, node.right], key=lambda part: -part.count)

    def mean(node: hierarchy.ClusterNode) -> Floats:
        return np.asarray(weights[node.pre_order()].mean(axis=0))

    def branches(node: hierarchy.ClusterNode) -> Iterator[Topic]:
        for side, sister in permutations(parts(node), 2):
            lead = np.min([mean(part) for part in parts(side) or [side]], axis=0) - mean(sister)
            leading = spellings.iloc[best_first(lead)[: (lead > 0).sum()]]
            own = ids[placed][np.sort(side.pre_order())]
            yield Topic(_naming(leading) or ("various",), own, tuple(branches(side)))

    top = tuple(branches(root))
    if not placed.all():
        top = (*(top or [Topic(("with terms",), ids[placed])]), Topic(("no terms",), ids[~placed]))
    return Topic((), ids, top)


def _distances(unit_rows: sparse.csr_array) -> Floats:
    cosines = squareform(safe_sparse_dot(unit_rows, unit_rows.T, dense_output=True), checks=False)
    distances: Floats = np.sqrt((2 - 2 * cosines).clip(0))
    return distances


def _naming(spellings: pd.Series) -> tuple[str, ...]:
    """The first few terms that repeat no stem of one before."""
    chosen: list[str] = []
    stems: set[str] = set()
    for name, spelling in spellings.iloc[: 10 * _NAMING_TERMS].items():
        if stems.isdisjoint(name.split()):
            chosen.append(spelling)
            stems.update(name.split())
    return tuple(chosen[:_NAMING_TERMS])
