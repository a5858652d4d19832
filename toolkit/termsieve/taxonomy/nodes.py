"""The shape of a tree, and how it grows and changes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from termsieve.arrays import Integers
from termsieve.taxonomy.clustering import Nesting, nest
from termsieve.taxonomy.material import Material


@dataclass(frozen=True, eq=False)
class Node:
    """A leaf holds rows, and a branch holds those of its branches."""

    rows: Integers
    branches: tuple["Node", ...] = ()
    name: str = ""  # the user's
    terms: tuple[str, ...] = ()
    key: object = field(default_factory=object)  # stays the same through an edit's steps

    def walk(self) -> Iterator["Node"]:
        yield self
        for branch in self.branches:
            yield from branch.walk()

    def over(self, branches: Iterable["Node"]) -> "Node":
        """This node with other branches, less any that are empty."""
        kept = tuple(branch for branch in branches if len(branch.rows))
        return replace(self, rows=rows_of(kept), branches=kept)

    def changed(self, target: "Node", change: Callable[["Node"], "Node"]) -> "Node":
        if self.key is target.key:
            return change(self)
        branches = [branch.changed(target, change) for branch in self.branches]
        return self.over(branches) if branches else self

    def without(self, targets: Iterable["Node"]) -> "Node":
        for target in targets:
            self = self.changed(target, lambda _: EMPTY)
        return self

    def tidied(self) -> "Node":
        """An only child takes its parent's place, unless the user has named the parent."""
        branches = [branch.tidied() for branch in self.branches]
        kept = (b.branches[0] if len(b.branches) == 1 and not b.name else b for b in branches)
        return replace(self, branches=tuple(kept))


EMPTY = Node(np.zeros(0, int))


def rows_of(nodes: Iterable[Node]) -> Integers:
    return np.sort(np.concatenate([EMPTY.rows, *(node.rows for node in nodes)]))


def parent_of(branches: Iterable[Node], name: str = "") -> Node:
    return Node(EMPTY.rows, name=name).over(branches)


def arrange(material: Material, rows: Integers, members: list[Integers]) -> list[Node]:
    """Branches over the clusters, whose ``members`` are places in ``rows``.

    Any rows that hold no term are one more branch.
    """
    clusters, apart = [rows[own] for own in members], rows[~material.has_terms[rows]]
    if not clusters:
        return [Node(apart)]

    def nodes(parts: list[Nesting]) -> list[Node]:
        made = (Node(clusters[p]) if isinstance(p, int) else parent_of(nodes(p)) for p in parts)
        return sorted(made, key=lambda node: -len(node.rows))

    return nodes(nest(material.centres(clusters))) + [Node(apart)] * bool(len(apart))
