"""A decision tree: linked nodes while it is built, flat arrays once it is done."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

Indices = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
RowSet = int  # bit i stands for training row i, so that to route many rows is one `&`

LEAF = -1


def row_set(mask: Mask) -> RowSet:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def column_values(matrix: csc_array, column: int) -> Floats:
    """One column, zeros included."""
    stored = slice(matrix.indptr[column], matrix.indptr[column + 1])
    values = np.zeros(matrix.shape[0])
    values[matrix.indices[stored]] = matrix.data[stored]
    return values


@dataclass(slots=True, eq=False, repr=False)
class Split:
    """Rows whose value in `column` is at most `threshold` go to `low`, the others to `high`."""

    column: int
    threshold: float
    goes_low: RowSet  # of all training rows, since pruning can send any of them here
    low: "Node"
    high: "Node"

    def route(self, rows: RowSet) -> "list[tuple[Node, RowSet]]":
        low_rows = rows & self.goes_low
        return [(self.low, low_rows), (self.high, rows ^ low_rows)]


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A leaf, unless it has a split. Pruning fills in `rows` and `errors`."""

    split: Split | None = None
    rows: RowSet = 0
    errors: float = 0.0

    def top_down(self) -> "list[Node]":
        """This node and all below it, breadth first."""
        nodes = [self]
        for node in nodes:
            if node.split:
                nodes += node.split.low, node.split.high
        return nodes


@dataclass(frozen=True, eq=False)
class Tree:
    """One array entry a node, the root first. Being flat, it pickles at any depth."""

    column: Indices  # LEAF in a leaf
    threshold: Floats
    low_child: Indices  # the high child is the next node
    class_counts: Indices  # nodes by classes

    @classmethod
    def flatten(cls, root: Node, classes: list[RowSet]) -> Self:
        nodes = root.top_down()
        place = {node: index for index, node in enumerate(nodes)}
        splits = [node.split for node in nodes]
        return cls(
            np.array([split.column if split else LEAF for split in splits]),
            np.array([split.threshold if split else np.nan for split in splits]),
            np.array([place[split.low] if split else LEAF for split in splits]),
            np.array([[(node.rows & rows).bit_count() for rows in classes] for node in nodes]),
        )

    def leaves_of(self, matrix: csc_array) -> Indices:
        """The leaf that each row ends in."""
        leaves = np.empty(matrix.shape[0], dtype=np.intp)
        pending = [(0, np.arange(matrix.shape[0]))]
        while pending:
            node, rows = pending.pop()
            if self.column[node] == LEAF:
                leaves[rows] = node
            elif len(rows):
                is_low = column_values(matrix, self.column[node])[rows] <= self.threshold[node]
                low = self.low_child[node]
                pending += (low, rows[is_low]), (low + 1, rows[~is_low])
        return leaves
