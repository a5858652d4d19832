"""Curves of scores against rank, with the kept terms marked."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from termsieve.arrays import Floats, Integers
from termsieve.plots.style import BLUE, GREY, RED, axes, plain_numbers
from termsieve.selection.base import Selector
from termsieve.selection.bends import frequency_curve, suggest_cutoffs
from termsieve.selection.cutoffs import LuhnTF
from termsieve.selection.named_scores import SCORES
from termsieve.selection.ranks import rank
from termsieve.terms.steps import Select
from termsieve.terms.terms import Terms

_AXIS_LABELS = {
    "tf": "occurrences",
    "df": "documents",
    "termhood": "termhood",
    "llr": "log-likelihood",
    "topic_coverage": "gain in topic coverage",
}


class Curve:
    """Falling scores on logarithmic axes, and a band that can move."""

    def __init__(self, ax: Axes, values: Floats, score: str, things: str = "terms") -> None:
        positive = values[(values > 0) & np.isfinite(values)]
        top = positive[0] if len(positive) else 1
        # Scores of 0, and those that are all but 0, drop off the bottom.
        self._floor = max(positive[-1], top / 1e6) if len(positive) else 1
        ax.set(xscale="log", yscale="log", xlim=(0.8, 1.2 * max(2, len(values))))
        ax.set(ylim=(self._floor / 1.5, top * 1.5), xlabel=f"{things}, by rank")
        ax.set_ylabel(
            _AXIS_LABELS.get(score, f"{score.upper() if score in SCORES else score} score")
        )
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(plain_numbers())
            axis.set_minor_locator(NullLocator())
        ax.plot(
            *self._points(values, np.arange(len(values))),
            color=GREY,
            linewidth=1.2,
            label=f"all {things}",
        )
        self._band = ax.axvspan(1, 1, color=BLUE, alpha=0.15, linewidth=0)
        [self._kept] = ax.plot([], [], color=BLUE, linewidth=2.5, label="kept")
        ax.legend(frameon=False, loc="lower left")
        self.moving: list[Artist] = [self._band, self._kept]

    def keep(self, values: Floats, ranks: Integers | None = None) -> None:
        """Mark the scores at these ranks, or all. A band is shaded if they lie together."""
        ranks = np.arange(len(values)) if ranks is None else ranks
        together = len(ranks) > 0 and ranks[-1] - ranks[0] < len(ranks)
        self._band.set_x(ranks[0] + 0.5 if together else 1)
        self._band.set_width(len(ranks) * together)
        self._kept.set(linestyle="-" if together else "", marker="" if together else ".")
        self._kept.set_data(*self._points(values, ranks))

    def _points(self, values: Floats, ranks: Integers) -> tuple[Integers, Floats]:
        """A few hundred points draw the same line as all of them."""
        if len(ranks):
            wanted = np.geomspace(ranks[0] + 1, ranks[-1] + 1, 400).round().astype(int) - 1
            ranks = np.unique(ranks.take(ranks.searchsorted(wanted)))
        return ranks + 1, values[ranks].clip(self._floor / 10)


def cutoffs(terms: Terms, selector: Any = None, ax: Axes | None = None) -> Axes:
    """The curve of ``terms`` on ``ax``, with what a ``selector`` keeps. The default is LuhnTF."""
    return _band(Select.of(selector or LuhnTF()).build().fit_scores(terms.scores), ax)


def selection(terms: Terms, ax: Axes | None = None) -> Axes:
    """`cutoffs` on ``ax`` for the last selection that made these ``terms``, if there was one."""
    return _band(terms.selector, ax) if terms.selector else cutoffs(terms, LuhnTF(None, None), ax)


def _band(fitted: Selector, ax: Axes | None) -> Axes:
    ranking = rank(fitted.scores_)
    ax, kept = axes(ax), ranking.kept(fitted)
    Curve(ax, ranking.values, fitted.scored_by).keep(ranking.values, kept)
    title = f"{fitted.rule}: {len(kept):,} of {len(ranking.order):,} terms"
    ax.set_title(title, fontsize="medium", parse_math=False)
    return ax


def bend(terms: Terms, which: str = "lower", frequency: str = "tf", ax: Axes | None = None) -> Axes:
    """The curve whose bend is Luhn's ``"lower"`` or ``"upper"`` cutoff, and its chord."""
    if which not in ("lower", "upper") or frequency not in ("tf", "df"):
        raise ValueError("which is 'lower' or 'upper', and frequency is 'tf' or 'df'.")
    ranks, heights = frequency_curve(terms.scores[frequency])
    low, high = suggest_cutoffs(terms.scores[frequency])
    cutoff, shown = (low, heights > 0) if which == "lower" else (high, heights >= low)
    ranks, heights = ranks[shown], heights[shown]
    ax = axes(ax)
    ax.plot(ranks, heights, color=BLUE)
    ax.plot(ranks[[0, -1]], heights[[0, -1]], color=GREY, linestyle=":", label="chord")
    point = ranks[heights == cutoff]
    ax.plot(point, [cutoff], "o", color=RED, label=f"bend, at {cutoff:,}")
    ax.set(yscale="log" if which == "lower" else "linear", ylabel=_AXIS_LABELS[frequency])
    ax.set_xlabel("terms, by rank")
    ax.set_title(f"The {which} cutoff", fontsize="medium")
    ax.locator_params("x", nbins=4)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(plain_numbers())
    ax.legend(frameon=False)
    return ax


def bigrams(terms: Terms, ax: Axes | None = None) -> Axes:
    """The log-likelihoods of all the candidate bigrams, and of the chosen ones."""
    scores = terms.bigram_scores
    chosen = scores.llr[scores.chosen(terms.recipe)]
    ax = axes(ax)
    Curve(ax, np.sort(scores.llr)[::-1], "llr", "bigrams").keep(np.sort(chosen)[::-1])
    ax.set_title(f"{len(chosen):,} of {len(scores.llr):,} bigrams chosen", fontsize="medium")
    return ax
