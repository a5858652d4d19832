"""Columns in the order of a score."""

from dataclasses import dataclass

import numpy as np

from termsieve.arrays import Floats, Integers
from termsieve.selection.base import Selector
from termsieve.selection.scores import best_first

_SHOWN = 6


@dataclass(frozen=True)
class Ranking:
    """Columns from the highest score down. A selector keeps one stretch of them."""

    order: Integers
    values: Floats

    def stretch(self, selector: Selector) -> tuple[int, int]:
        """Where the terms of a fitted selector start and stop."""
        start = int((self.values > getattr(selector, "high_", np.inf)).sum())
        return start, start + int(selector.support_.sum())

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
