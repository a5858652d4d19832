"""Where the first paper is heading: a tree of topics over the selected terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from sklearn.utils.extmath import safe_sparse_dot

from termsieve.arrays import Floats
from termsieve.selection.scores import best_first
from termsieve.terms.measures import weigh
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

    A branch is named by the terms whose mean weight most exceeds that in its sister branch,
    leaving out those that name a branch above it.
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

    def branches(node: hierarchy.ClusterNode, said: frozenset[str]) -> tuple[Topic, ...]:
        if node.is_leaf() or node.id < first_split or node.dist < 1e-6:
            return ()
        sides = sorted([node.left, node.right], key=lambda side: -side.count)
        rows = [np.sort(side.pre_order()) for side in sides]
        lead = weights[rows[0]].mean(axis=0) - weights[rows[1]].mean(axis=0)
        named = []
        for side, own, ahead in zip(sides, rows, (lead, -lead), strict=True):
            leading = spellings.iloc[best_first(ahead)[: (ahead > 0).sum()]]
            name = _naming(leading, said) or _naming(leading, frozenset())
            below = branches(side, said.union(*map(str.split, name)))
            named.append(Topic(tuple(name.values()), ids[placed][own], below))
        return tuple(named)

    top = branches(root, frozenset())
    if not placed.all():
        top = (*(top or [Topic(("with terms",), ids[placed])]), Topic(("no terms",), ids[~placed]))
    return Topic((), ids, top)


def _distances(unit_rows: sparse.csr_array) -> Floats:
    cosines = squareform(safe_sparse_dot(unit_rows, unit_rows.T, dense_output=True), checks=False)
    distances: Floats = np.sqrt((2 - 2 * cosines).clip(0))
    return distances


def _naming(spellings: pd.Series, said: frozenset[str]) -> dict[str, str]:
    """The first few terms that repeat no stem of one before, nor one that is ``said`` above."""
    chosen: dict[str, str] = {}
    for name, spelling in spellings.items():
        if said.isdisjoint(name.split()):
            chosen[name] = spelling
            said = said.union(name.split())
        if len(chosen) == _NAMING_TERMS:
            break
    return chosen
