"""Columns in the order of a score."""

from dataclasses import dataclass

import numpy as np

from termsieve.arrays import Floats, Integers
from termsieve.selection.base import Selector
from termsieve.selection.scores import best_first


@dataclass(frozen=True)
class Ranking:
    """Columns from the highest score down."""

    order: Integers
    values: Floats

    def kept(self, selector: Selector) -> Integers:
        """The ranks, from 0, of the terms that a fitted selector keeps."""
        return np.flatnonzero(selector.support_.take(self.order))


def rank(scores: Integers | Floats) -> Ranking:
    order = best_first(scores)
    return Ranking(order, scores.take(order).astype(np.float64))
