"""Which phrases are terms: the log-likelihood test (Dunning, 1993), and the rule on fragments."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from termsieve.arrays import Floats, Integers, Mask
from termsieve.counting.candidates import Candidates
from termsieve.counting.keys import NONE, lengths
from termsieve.threads import in_threads
from termsieve.tokens.settings import TokenSettings

ON_ITS_OWN = 0.2  # the share of its uses that a phrase needs outside any one longer phrase
_AT_ONCE = 32_000  # so that the formula's intermediate arrays stay in the processor's cache


def log_likelihood(
    count: ArrayLike, as_first: ArrayLike, as_second: ArrayLike, total: ArrayLike
) -> Floats:
    """G² = 2 Σ O ln(O / E) over the 2 x 2 table of a phrase's two parts.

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


class Thresholds(Protocol):
    @property
    def min_llr(self) -> float | None: ...
    @property
    def min_bigram_count(self) -> int: ...
    @property
    def above_chance(self) -> bool: ...


@dataclass(frozen=True)
class PhraseScores:
    candidates: Integers
    count: Integers
    llr: Floats
    above_chance: Mask
    is_fragment: Mask
    is_one_word: Mask  # with a negation or a label, which would otherwise be lost

    def take(self, places: Integers | Mask) -> "PhraseScores":
        return PhraseScores(*(column[places] for column in vars(self).values()))

    def failures(self, thresholds: Thresholds) -> dict[str, Mask]:
        """Which phrases fail each part of the test."""
        failed = {"count": self.count < thresholds.min_bigram_count, "fragment": self.is_fragment}
        if thresholds.min_llr is not None:
            failed["llr"] = (self.llr <= thresholds.min_llr) & ~self.is_one_word
            if thresholds.above_chance:
                failed["chance"] = ~(self.above_chance | self.is_one_word)
        return failed

    def chosen(self, thresholds: Thresholds) -> Mask:
        chosen: Mask = ~np.logical_or.reduce(list(self.failures(thresholds).values()))
        return chosen


def score_phrases(
    candidates: Candidates, totals: Integers, deciding: Mask | None, least: int
) -> PhraseScores:
    """Score the phrases that the ``deciding`` documents use at least ``least`` times."""
    if candidates.tokens.settings.phrases == "whole":
        return _score_whole(candidates, totals, deciding, least)
    # As in Text::NSP, the margins count pairs: those that start, and that end, with a form.
    uses = candidates.tested_uses(totals)
    as_first, as_second = candidates.margins(uses)
    scored = np.flatnonzero(uses >= least)
    count, (first, second) = uses.take(scored), candidates.keys.parts(scored)
    scores = _test(count, as_first.take(first), as_second.take(second), as_first.sum())
    never = np.zeros(len(scored), dtype=bool)
    return PhraseScores(scored, count, *scores, never, never)


def least_that_matters(settings: TokenSettings, least: int) -> int:
    """A phrase with fewer uses is no term, and makes no fragment of one with ``least`` uses."""
    reach = (1 - ON_ITS_OWN) ** (settings.longest - 1) if settings.phrases == "whole" else 1
    return max(min(least, 2), int(least * reach))


def _test(count: Integers, first: Any, second: Any, total: float) -> tuple[Floats, Mask]:
    def score(start: int) -> Floats:
        part = slice(start, start + _AT_ONCE)
        return log_likelihood(count[part], first[part], second[part], total)

    llr = np.concatenate([np.zeros(0), *in_threads(score, range(0, len(count), _AT_ONCE))])
    return llr, count * total > first * second


def _score_whole(
    candidates: Candidates, totals: Integers, deciding: Mask | None, least: int
) -> PhraseScores:
    """A phrase is as strong as the weaker of its two ends: its first word, and its last."""
    keys, floor = candidates.keys, least_that_matters(candidates.tokens.settings, least)
    phrases = np.flatnonzero(candidates.tested_uses(totals) >= floor)
    rows, count = keys.forms_of(phrases), totals.take(phrases)
    size = lengths(rows)
    singles = np.flatnonzero(candidates.keys.is_single)
    single_of_form = np.zeros(len(keys.forms), np.intp)
    single_of_form[keys.parts(singles)[0]] = singles
    first, (heads, lasts) = single_of_form.take(rows[:, 0]), keys.parts(phrases)
    last = single_of_form.take(lasts)
    start, rest = np.where(size > 2, heads - len(keys.forms), first), last.copy()
    rest[size > 2] = keys.find(rows[size > 2, 1:])

    words = np.count_nonzero(~candidates.is_bound.take(rows) & (rows != NONE), 1)
    whole = candidates.whole_uses(phrases, deciding) * (words > 0)
    too_long = size > candidates.tokens.settings.longest
    is_fragment = whole < ON_ITS_OWN * count
    # For each candidate, the uses of the commonest phrase around it: any, and one that is a term.
    in_any, in_term = np.zeros((2, len(totals)), np.int64)
    for length in range(rows.shape[1], 1, -1):
        own = np.flatnonzero(size == length)
        inside = in_any.take(phrases[own]), in_term.take(phrases[own])
        is_sound = ~is_fragment[own] & (count[own] > 1)
        outside = count[own] - np.where(words[own] == 1, inside[1], inside[0])
        is_fragment[own] |= outside < ON_ITS_OWN * count[own]
        is_term = is_sound & ~is_fragment[own] & ~too_long[own]
        for part in (start[own], rest[own]) if length > 2 else ():
            np.maximum.at(in_any, part, np.where(is_sound, count[own], inside[0]))
            np.maximum.at(in_term, part, np.where(is_term, count[own], inside[1]))

    listed = np.flatnonzero((whole > 0) & ~too_long & (count >= least))
    count, total = count.take(listed), float(totals.take(singles).sum())
    margins = (totals.take(part.take(listed)).astype(float) for part in (start, last, first, rest))
    llr, above_chance = _test(count, next(margins), next(margins), total)
    other_llr, other_chance = _test(count, next(margins), next(margins), total)
    scores = np.minimum(llr, other_llr), above_chance & other_chance
    return PhraseScores(phrases[listed], count, *scores, is_fragment[listed], words[listed] == 1)
