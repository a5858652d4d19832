"""Curves of scores against rank, with the kept terms marked."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from termsieve.arrays import Floats
from termsieve.plots.style import BLUE, GREY, RED, axes, plain_numbers
from termsieve.selection.base import Selector
from termsieve.selection.bends import frequency_curve, suggest_cutoffs
from termsieve.selection.cutoffs import Band, LuhnTF
from termsieve.selection.ranks import rank
from termsieve.terms.steps import Select
from termsieve.terms.terms import Terms

_AXIS_LABELS = {
    "tf": "occurrences",
    "df": "documents",
    "llr": "log-likelihood",
    "topic_coverage": "gain in topic coverage",
}


class Curve:
    """Falling scores on logarithmic axes, and a band that can move."""

    def __init__(self, ax: Axes, values: Floats, score: str, things: str = "terms") -> None:
        positive = values[values > 0]
        top = positive[0] if len(positive) else 1
        # Scores of 0, and those that are all but 0, drop off the bottom.
        self._floor = max(positive[-1], top / 1e6) if len(positive) else 1
        ax.set(xscale="log", yscale="log", xlim=(0.8, 1.2 * max(2, len(values))))
        ax.set(ylim=(self._floor / 1.5, top * 1.5), xlabel=f"{things}, by rank")
        ax.set_ylabel(_AXIS_LABELS.get(score, f"{score.upper()} score"))
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(plain_numbers())
            axis.set_minor_locator(NullLocator())
        ax.plot(*self._points(values, 0), color=GREY, linewidth=1.2, label=f"all {things}")
        self._band = ax.axvspan(1, 1, color=BLUE, alpha=0.15, linewidth=0)
        [self._kept] = ax.plot([], [], color=BLUE, linewidth=2.5, label="kept")
        ax.legend(frameon=False, loc="lower left")
        self.moving: list[Artist] = [self._band, self._kept]

    def keep(self, values: Floats, start: int = 0) -> None:
        """Mark these scores, which follow the first ``start``."""
        self._band.set_x(start + 0.5)
        self._band.set_width(len(values))
        self._kept.set_data(*self._points(values, start))

    def _points(self, values: Floats, start: int) -> tuple[Any, Floats]:
        """A few hundred points draw the same line as all of them."""
        if not len(values):
            return [], values
        ranks = np.unique(np.geomspace(start + 1, start + len(values), 400).round().astype(int))
        return ranks, values[ranks - start - 1].clip(self._floor / 10)


def cutoffs(terms: Terms, selector: Any = None, ax: Axes | None = None) -> Axes:
    """A selector's frequency or score curve, with the kept band shaded. The default is LuhnTF."""
    return _band(Select.of(selector or LuhnTF()).build().fit_scores(terms.sieve.scores), ax)


def selection(terms: Terms, ax: Axes | None = None) -> Axes:
    """`cutoffs` for the last selection that made these terms, or else their frequency curve."""
    made = [stage.selector for stage in terms.sieve.stages if isinstance(stage.selector, Selector)]
    return _band(made[-1], ax) if made else cutoffs(terms, LuhnTF(None, None), ax)


def _band(fitted: Any, ax: Axes | None) -> Axes:
    ranking = rank(fitted.scores_)
    start, stop = ranking.stretch(fitted)
    ax = axes(ax)
    Curve(ax, ranking.values, fitted.scored_by).keep(ranking.values[start:stop], start)
    if isinstance(fitted, Band):
        rule = f"{type(fitted).__name__}, {fitted.low_:,} to {fitted.high_:,}"
    else:
        rule = f"Top by {fitted.scored_by}"
    ax.set_title(f"{rule}: {stop - start:,} of {len(ranking.order):,} terms", fontsize="medium")
    return ax


def bend(terms: Terms, which: str = "lower", frequency: str = "tf", ax: Axes | None = None) -> Axes:
    """The curve whose bend is Luhn's ``"lower"`` or ``"upper"`` cutoff, and its chord."""
    if which not in ("lower", "upper") or frequency not in ("tf", "df"):
        raise ValueError("which is 'lower' or 'upper', and frequency is 'tf' or 'df'.")
    ranks, heights = frequency_curve(terms.sieve.scores[frequency])
    low, high = suggest_cutoffs(terms.sieve.scores[frequency])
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
