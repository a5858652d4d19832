"""Grow the full tree."""

import numpy as np
from scipy.sparse import csr_array

from .cuts import CutTable, Levels
from .tree import Floats, Indices, Node, Split, column_values, row_set

RECOUNT_BELOW = 0.5  # a table that has lost this share of its rows is mostly dead cuts


def grow(matrix: csr_array, labels: Indices, min_leaf: int) -> Node:
    """Split until each leaf is pure, too small, or has no split that gains anything.

    The labels run from 0 up, and the matrix stores no zeros.
    """
    by_column, n_classes = matrix.tocsc(), int(labels.max()) + 1

    def can_split(rows: Indices) -> bool:
        return len(rows) >= 2 * min_leaf and bool((labels[rows] != labels[rows[0]]).any())

    root = Node()
    pending = [(root, np.arange(len(labels)), Levels.from_matrix(matrix))]
    while pending:
        node, rows, levels = pending.pop()
        if not can_split(rows):
            continue
        if node is not root:
            levels = levels.restricted_to(rows.tolist())
        table, fewest_rows = CutTable(levels, labels, rows, min_leaf), RECOUNT_BELOW * len(rows)
        # Follow the larger branch for as long as this table serves it.
        while best := table.best(n_classes):
            column, n_low = best
            values = column_values(by_column, column)
            threshold = _threshold(values, rows, n_low)
            is_low = values <= threshold
            split = node.split = Split(column, threshold, row_set(is_low), Node(), Node())
            branches = (split.low, rows[is_low[rows]]), (split.high, rows[~is_low[rows]])
            (peeled_node, peeled), (node, rows) = sorted(branches, key=lambda pair: len(pair[1]))
            pending.append((peeled_node, peeled, levels))
            if len(rows) < fewest_rows or not can_split(rows):
                pending.append((node, rows, levels))
                break
            table.remove(peeled)
    return root


def _threshold(values: Floats, rows: Indices, n_low: int) -> float:
    """The greatest value of any training row that does not pass the middle of the node's gap."""
    below, above = np.sort(values[rows])[n_low - 1 : n_low + 1]
    in_lower_half = (values <= below / 2 + above / 2) & (values < above)  # the middle can round up
    return float(values[in_lower_half].max(initial=below))
