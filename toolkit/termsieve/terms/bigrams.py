"""The log-likelihood test for bigrams (Dunning, 1993), with Text::NSP's margins."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from termsieve.arrays import Floats, Integers, Mask
from termsieve.terms.recipe import Recipe
from termsieve.threads import in_threads

_AT_ONCE = 32_000  # so that the formula's intermediate arrays stay in the processor's cache


def log_likelihood(
    count: ArrayLike, as_first: ArrayLike, as_second: ArrayLike, total: ArrayLike
) -> Floats:
    """G² = 2 Σ O ln(O / E) over a bigram's 2 x 2 table.

    The margins count bigrams: those that start with its first word, those that end with its
    second, and all.

    >>> round(float(log_likelihood(500, 3000, 3000, 1_000_000)), 2)
    3206.46
    """
    both, first, second, n = (
        np.asarray(x, np.float64) for x in (count, as_first, as_second, total)
    )
    cells = (
        (both, first * second),
        (first - both, first * (n - second)),
        (second - both, (n - first) * second),
        (n - first - second + both, (n - first) * (n - second)),
    )
    # An empty cell adds nothing, whatever the floors make of its logarithm.
    half = sum(seen * np.log(np.maximum(seen * n, 1) / np.maximum(by, 1)) for seen, by in cells)
    return np.maximum(2 * half, 0.0)


@dataclass(frozen=True)
class BigramScores:
    candidates: Integers
    count: Integers
    llr: Floats
    above_chance: Mask

    def take(self, places: Integers) -> "BigramScores":
        return BigramScores(*(column.take(places) for column in vars(self).values()))

    def chosen(self, recipe: Recipe) -> Mask:
        chosen = self.count >= recipe.min_bigram_count
        if recipe.min_llr is not None:
            chosen &= (self.llr > recipe.min_llr) & (self.above_chance | (not recipe.above_chance))
        return chosen


def score_bigrams(first: Integers, second: Integers, counts: Integers, least: int) -> BigramScores:
    """Score the pairs of stems seen at least ``least`` times. The others still count as margins."""
    scored = np.flatnonzero(counts >= least)
    count, weights = counts.take(scored), counts.astype(np.float64)
    as_first = np.bincount(first, weights).take(first.take(scored))
    as_second = np.bincount(second + 1, weights).take(second.take(scored) + 1)
    total = weights.sum()
    llr = np.empty(len(scored))

    def score(start: int) -> None:
        part = slice(start, start + _AT_ONCE)
        llr[part] = log_likelihood(count[part], as_first[part], as_second[part], total)

    list(in_threads(score, range(0, len(scored), _AT_ONCE)))
    return BigramScores(scored, count, llr, count * total > as_first * as_second)
