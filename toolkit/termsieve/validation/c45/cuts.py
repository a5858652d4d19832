"""Find a node's best split from the nonzeros alone.

A *level* is a nonzero value that a column takes. Each level gives one *cut*, which parts the rows
at that level or farther from zero (the *outer* rows) from the rest. A cut's gain follows from how
many rows of each class are outer, so zeros are never looked at.

On text a split mostly peels off a few rows of one or two classes. So the larger branch keeps its
parent's table of cuts, and only those classes are counted again.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from .tree import Floats, Indices

TIE = 1e-6  # bits; scores this close are equal, and the first of them wins
NEARLY_AVERAGE = 1e-3  # bits; a gain this far below the average still competes
LARGEST_MIN_SIDE = 25


class Levels:
    """The training matrix, with each nonzero replaced by the number of its level.

    Levels are numbered by column, then by value.
    """

    def __init__(self, matrix: csr_array) -> None:
        values = _distinct(matrix.data)
        keys = matrix.indices.astype(np.int64) * len(values) + values.searchsorted(matrix.data)
        distinct_keys, levels = np.unique(keys, return_inverse=True)
        self.column, rank = np.divmod(distinct_keys, len(values))
        self.is_negative = values[rank] < 0
        self._by_row = np.split(levels, matrix.indptr[1:-1])

    def of(self, rows: Indices) -> Indices:
        return np.concatenate([self._by_row[row] for row in rows.tolist()])


class CutTable:
    """Every cut of a node's rows, with the number of outer rows by class."""

    def __init__(self, levels: Levels, labels: Indices, rows: Indices, min_leaf: int) -> None:
        self._levels, self._labels, self._min_leaf = levels, labels, min_leaf
        self._list_cuts(levels.of(rows))
        sizes = np.arange(len(rows) + 1)
        self._x_log_x = xlogy(sizes, sizes) / np.log(2)
        self._size = len(rows)
        self._class_size: dict[int, int] = {}
        self._class_outer: dict[int, Indices] = {}
        self._bits_within_classes = np.zeros(len(self._column))
        for label, members in self._by_class(rows):
            self._class_size[label] = len(members)
            self._class_outer[label] = self._count_outer(members)
            self._bits_within_classes += self._class_bits(label)

    def remove(self, rows: Indices) -> None:
        """Make this the table of the remaining rows."""
        self._size -= len(rows)
        for label, members in self._by_class(rows):
            outer = self._count_outer(members)
            self._outer -= outer
            self._bits_within_classes -= self._class_bits(label)
            self._class_size[label] -= len(members)
            self._class_outer[label] -= outer
            self._bits_within_classes += self._class_bits(label)

    def best(self, n_classes: int) -> tuple[int, int] | None:
        """The column to split and how many rows go low, or None if no split is worth making."""
        size = self._size
        min_side = max(self._min_leaf, min(0.1 * size / n_classes, LARGEST_MIN_SIDE))
        min_side = int(np.ceil(min_side - TIE))
        n_low = np.where(self._is_negative, self._outer, size - self._outer)
        allowed = (n_low >= min_side) & (n_low <= size - min_side)
        # Once a level has lost its rows, its cut only repeats a neighbour.
        allowed[1:] &= (n_low[1:] != n_low[:-1]) | self._opens_column[1:]
        cuts = allowed.nonzero()[0]
        if not len(cuts):
            return None
        n_low, slot = n_low[cuts], self._slot[cuts]
        split_bits = self._split_bits(size)[n_low]
        gain = split_bits - self._bits_within_classes[cuts]  # in bits for all rows together

        # Each column offers its cut of most gain, and pays for having had a choice.
        n_choices = np.bincount(slot)
        top_gain = np.zeros(len(n_choices))
        np.maximum.at(top_gain, slot, gain)
        net_gain = top_gain - np.log2(np.maximum(n_choices, 1))
        useful = net_gain > TIE * size
        if not useful.any():
            return None

        # The gain ratio decides among the columns of at least average gain.
        average = net_gain @ useful / np.count_nonzero(useful)
        competes = useful & (net_gain >= average - NEARLY_AVERAGE * size)
        offers = (gain >= np.where(competes, top_gain - TIE * size, np.inf)[slot]).nonzero()[0]
        offers = offers[_opens_run(slot[offers])]
        ratio = net_gain[slot[offers]] / split_bits[offers]
        winner = offers[(ratio >= ratio.max() - TIE).argmax()]
        return int(self._column[cuts[winner]]), int(n_low[winner])

    def _list_cuts(self, entries: Indices) -> None:
        present = _distinct(entries)
        places = np.arange(len(present))
        self._n_present = len(present)
        self._place = np.empty(len(self._levels.column), dtype=np.intp)
        self._place[present] = places
        column, is_negative = self._levels.column[present], self._levels.is_negative[present]

        # A cut's outer levels are a range: from its own to the nearer end of its column.
        opens_column = _opens_run(column)
        bounds = np.append(opens_column.nonzero()[0], len(present))
        slot = opens_column.cumsum() - 1
        self._start = np.where(is_negative, bounds[slot], places)
        self._stop = np.where(is_negative, places + 1, bounds[slot + 1])
        outer = self._count_in_ranges(entries)

        viable = (outer >= self._min_leaf).nonzero()[0]  # rows only ever leave
        self._start, self._stop = self._start[viable], self._stop[viable]
        self._column, self._is_negative = column[viable], is_negative[viable]
        self._outer = outer[viable]
        self._opens_column = _opens_run(self._column)
        self._slot = self._opens_column.cumsum() - 1

    def _count_outer(self, rows: Indices) -> Indices:
        return self._count_in_ranges(self._levels.of(rows))

    def _count_in_ranges(self, entries: Indices) -> Indices:
        before = np.bincount(self._place[entries] + 1, minlength=self._n_present + 1).cumsum()
        return before[self._stop] - before[self._start]

    def _by_class(self, rows: Indices) -> list[tuple[int, Indices]]:
        labels = self._labels[rows]
        return [(label, rows[labels == label]) for label in sorted(set(labels.tolist()))]

    def _split_bits(self, size: int) -> Floats:
        """At k: the bits that it takes to say which k of `size` rows are on one side."""
        x_log_x = self._x_log_x[: size + 1]
        bits: Floats = x_log_x[size] - x_log_x - x_log_x[::-1]
        return bits

    def _class_bits(self, label: int) -> Floats:
        return self._split_bits(self._class_size[label])[self._class_outer[label]]


def _opens_run(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before it."""
    opens = np.ones(len(values), dtype=bool)
    opens[1:] = values[1:] != values[:-1]
    return opens


def _distinct(values: np.ndarray) -> np.ndarray:
    """`np.unique`, which hashes, is several times slower than this on integers."""
    values = np.sort(values)
    return values[_opens_run(values)]
