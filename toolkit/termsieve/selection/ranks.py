"""Columns in the order of a score."""

from dataclasses import dataclass

import numpy as np

from termsieve.arrays import Floats, Integers
from termsieve.selection.base import Selector
from termsieve.selection.scores import best_first

_SHOWN = 6


@dataclass(frozen=True)
class Ranking:
    """Columns from the highest score down."""

    order: Integers
    values: Floats

    def kept(self, selector: Selector) -> Integers:
        """The ranks, from 0, of the terms that a fitted selector keeps."""
        return np.flatnonzero(selector.support_.take(self.order))

    def near(self, edge: int, limit: int) -> Integers:
        """A few columns next to an edge, towards a limit. Ties are sampled evenly."""
        side = slice(edge, limit) if limit >= edge else slice(limit, edge)
        step = 1 if limit >= edge else -1
        columns, values = self.order[side][::step], self.values[side][::step]
        reach = max(min(_SHOWN, len(columns)), int((values == values[:1]).sum()))
        return columns.take(np.linspace(0, reach - 1, min(_SHOWN, reach), dtype=np.intp))


def rank(scores: Integers | Floats) -> Ranking:
    order = best_first(scores)
    return Ranking(order, scores.take(order).astype(np.float64))
