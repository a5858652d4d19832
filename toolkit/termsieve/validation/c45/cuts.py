"""Find a node's best split from the nonzeros alone.

A *level* is a nonzero value that a column takes. Each level gives one *cut*, which parts the rows
at that level or farther from zero (the *outer* rows) from the rest. A cut's gain follows from how
many rows of each class are outer, so zeros are never looked at.

On text a split mostly peels off a few rows of one or two classes. So the larger branch keeps its
parent's table of cuts, and only those classes are counted again.
"""

import itertools
import math
from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from .tree import Floats, Indices, Mask

TIE = 1e-6  # bits; scores this close are equal, and the first of them wins
NEARLY_AVERAGE = 1e-3  # bits; a gain this far below the average still competes
LARGEST_MIN_SIDE = 25


class Levels:
    """Some rows of a matrix, with each nonzero replaced by the number of its level.

    The levels that occur in these rows are numbered by column, then by value.
    """

    def __init__(
        self, entries: Indices, lengths: dict[int, int], column: Indices, is_negative: Mask
    ) -> None:
        self.entries, self.column, self.is_negative = entries, column, is_negative
        bounds = itertools.pairwise(itertools.accumulate(lengths.values(), initial=0))
        self._by_row = {row: entries[a:b] for row, (a, b) in zip(lengths, bounds, strict=True)}

    @classmethod
    def from_matrix(cls, matrix: csr_array) -> "Levels":
        values = np.unique(matrix.data)
        keys = matrix.indices.astype(np.intp) * len(values) + values.searchsorted(matrix.data)
        present, entries = _renumber(keys, matrix.shape[1] * len(values))
        column, rank = np.divmod(present, len(values))
        lengths = dict(enumerate(np.diff(matrix.indptr).tolist()))
        return cls(entries, lengths, column, values[rank] < 0)

    def restricted_to(self, rows: list[int]) -> "Levels":
        present, entries = _renumber(self.of(rows), len(self.column))
        lengths = {row: len(self._by_row[row]) for row in rows}
        return Levels(entries, lengths, self.column[present], self.is_negative[present])

    def of(self, rows: list[int]) -> Indices:
        return np.concatenate([self._by_row[row] for row in rows])


class CutTable:
    """Every cut of a node's rows, with the number of outer rows by class."""

    def __init__(self, levels: Levels, labels: Indices, rows: Indices, min_leaf: int) -> None:
        self._levels, self._labels, self._min_leaf = levels, labels, min_leaf
        self._list_cuts()
        sizes = np.arange(len(rows) + 1)
        self._x_log_x = xlogy(sizes, sizes) / np.log(2)
        self._size = len(rows)
        self._class_size: dict[int, int] = {}
        self._class_outer: dict[int, Indices] = {}
        self._bits_within_classes = np.zeros(len(self._column))
        for label, members in self._by_class(rows).items():
            self._class_size[label] = len(members)
            self._class_outer[label] = self._count_outer(self._levels.of(members))
            self._bits_within_classes += self._class_bits(label)

    def remove(self, rows: Indices) -> None:
        """Make this the table of the remaining rows."""
        self._size -= len(rows)
        for label, members in self._by_class(rows).items():
            outer = self._count_outer(self._levels.of(members))
            self._outer -= outer
            self._bits_within_classes -= self._class_bits(label)
            self._class_size[label] -= len(members)
            self._class_outer[label] -= outer
            self._bits_within_classes += self._class_bits(label)

    def best(self, n_classes: int) -> tuple[int, int] | None:
        """The column to split and how many rows go low, or None if no split is worth making."""
        size = self._size
        min_side = max(self._min_leaf, min(0.1 * size / n_classes, LARGEST_MIN_SIDE))
        min_side = math.ceil(min_side - TIE)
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

    def _list_cuts(self) -> None:
        column, is_negative = self._levels.column, self._levels.is_negative
        places = np.arange(len(column))

        # A cut's outer levels are a range: from its own to the nearer end of its column.
        opens_column = _opens_run(column)
        bounds = np.append(opens_column.nonzero()[0], len(column))
        slot = opens_column.cumsum() - 1
        self._start = np.where(is_negative, bounds[slot], places)
        self._stop = np.where(is_negative, places + 1, bounds[slot + 1])
        outer = self._count_outer(self._levels.entries)

        viable = (outer >= self._min_leaf).nonzero()[0]  # rows only ever leave
        self._start, self._stop = self._start[viable], self._stop[viable]
        self._column, self._is_negative = column[viable], is_negative[viable]
        self._outer = outer[viable]
        self._opens_column = _opens_run(self._column)
        self._slot = self._opens_column.cumsum() - 1

    def _count_outer(self, entries: Indices) -> Indices:
        before = np.zeros(len(self._levels.column) + 1, dtype=np.intp)
        np.add.at(before[1:], entries, 1)
        before.cumsum(out=before)
        outer: Indices = before[self._stop] - before[self._start]
        return outer

    def _by_class(self, rows: Indices) -> dict[int, list[int]]:
        members = defaultdict(list)
        for row, label in zip(rows.tolist(), self._labels[rows].tolist(), strict=True):
            members[label].append(row)
        return members

    def _split_bits(self, size: int) -> Floats:
        """At k: the bits that it takes to say which k of `size` rows are on one side."""
        x_log_x = self._x_log_x[: size + 1]
        bits: Floats = x_log_x[size] - x_log_x - x_log_x[::-1]
        return bits

    def _class_bits(self, label: int) -> Floats:
        return self._split_bits(self._class_size[label])[self._class_outer[label]]


def _opens_run(values: Indices) -> Mask:
    """Whether each value differs from the one before it."""
    opens = np.empty(len(values), dtype=bool)
    opens[:1], opens[1:] = True, values[1:] != values[:-1]
    return opens


def _renumber(keys: Indices, bound: int) -> tuple[Indices, Indices]:
    """The distinct keys in order, and each key's place among them. All are below `bound`."""
    if bound > 10 * len(keys) + 100_000:  # too thinly spread to tick off in a table
        return np.unique(keys, return_inverse=True)
    seen = np.zeros(bound, dtype=bool)
    seen[keys] = True
    distinct = seen.nonzero()[0]
    place = np.empty(bound, dtype=np.intp)
    place[distinct] = np.arange(len(distinct))
    return distinct, place[keys]
