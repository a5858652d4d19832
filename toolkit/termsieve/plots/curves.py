"""Curves of scores against rank, with the kept terms marked."""

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from termsieve.arguments import checked
from termsieve.arrays import Floats, Integers
from termsieve.plots.style import BLUE, GREY, RED, axes, plain_numbers
from termsieve.selection.base import Selector
from termsieve.selection.bends import frequency_curve, suggest_cutoffs
from termsieve.selection.cutoffs import LuhnTF
from termsieve.selection.named_scores import SCORES
from termsieve.selection.ranks import rank
from termsieve.terms.recipes.steps import Select
from termsieve.terms.terms import Terms

_AXIS_LABELS = {
    "tf": "occurrences",
    "df": "documents",
    "termhood": "termhood",
    "llr": "log-likelihood",
    "topic_coverage": "gain in topic coverage",
}


def score_label(score: str) -> str:
    return _AXIS_LABELS.get(score, f"{score.upper() if score in SCORES else score} score")


def value_range(values: Floats) -> tuple[float, float]:
    """The ends of a logarithmic axis. Scores of 0, or all but 0, drop off its bottom."""
    positive = values[(values > 0) & np.isfinite(values)]
    bottom, top = (max(positive[-1], positive[0] / 1e6), positive[0]) if len(positive) else (1, 1)
    return float(bottom / 1.5), float(top * 1.5)


def thinned(ranks: Integers) -> Integers:
    """A few hundred of the ranks draw the same line as all of them."""
    if not len(ranks):
        return ranks
    wanted = np.geomspace(ranks[0] + 1, ranks[-1] + 1, 400).round().astype(int) - 1
    return np.unique(ranks.take(ranks.searchsorted(wanted)))


def draw_curve(ax: Axes, values: Floats, kept: Integers, score: str, things: str = "terms") -> None:
    """Falling scores on logarithmic axes. The ``kept`` ranks are shaded if they lie together."""
    bottom, top = value_range(values)
    ax.set(xscale="log", yscale="log", xlim=(0.8, 1.2 * max(2, len(values))), ylim=(bottom, top))
    ax.set(xlabel=f"{things}, by rank", ylabel=score_label(score))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(plain_numbers())
        axis.set_minor_locator(NullLocator())

    def points(ranks: Integers) -> tuple[Integers, Floats]:
        return thinned(ranks) + 1, values[thinned(ranks)].clip(bottom / 10)

    ax.plot(*points(np.arange(len(values))), color=GREY, linewidth=1.2, label=f"all {things}")
    together = len(kept) > 0 and kept[-1] - kept[0] < len(kept)
    if together:
        ax.axvspan(kept[0] + 0.5, kept[-1] + 1.5, color=BLUE, alpha=0.15, linewidth=0)
    ax.plot(*points(kept), "-" if together else ".", color=BLUE, linewidth=2.5, label="kept")
    ax.legend(frameon=False, loc="lower left")


@checked
def cutoffs(terms: Terms, selector: Any = None, ax: Axes | None = None) -> Axes:
    """The curve of ``terms`` on ``ax``, with what a ``selector`` keeps. The default is LuhnTF."""
    return _band(
        Select.of(LuhnTF() if selector is None else selector).build().fit_scores(terms.scores), ax
    )


@checked
def selection(terms: Terms, ax: Axes | None = None) -> Axes:
    """`cutoffs` on ``ax`` for the last selection that made these ``terms``, if there was one."""
    return _band(terms.selector, ax) if terms.selector else cutoffs(terms, LuhnTF(None, None), ax)


def _band(fitted: Selector, ax: Axes | None) -> Axes:
    ranking = rank(fitted.scores_)
    ax, kept = axes(ax), ranking.kept(fitted)
    draw_curve(ax, ranking.values, kept, fitted.scored_by)
    title = f"{fitted.rule}: {len(kept):,} of {len(ranking.order):,} terms"
    ax.set_title(title, fontsize="medium", parse_math=False)
    return ax


@checked
def bend(
    terms: Terms,
    which: Literal["lower", "upper"] = "lower",
    frequency: Literal["tf", "df"] = "tf",
    ax: Axes | None = None,
) -> Axes:
    """The curve of ``terms`` whose bend is one of Luhn's cutoffs, and its chord, on ``ax``.

    ``which`` is "lower" or "upper", and ``frequency`` is "tf" or "df".
    """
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


@checked
def bigrams(terms: Terms, ax: Axes | None = None) -> Axes:
    """The log-likelihoods of the candidate bigrams of ``terms``, and of the chosen, on ``ax``."""
    scores = terms.bigram_scores
    ranking = rank(scores.llr)
    chosen = np.flatnonzero(scores.chosen(terms.recipe).take(ranking.order))
    ax = axes(ax)
    draw_curve(ax, ranking.values, chosen, "llr", "bigrams")
    ax.set_title(f"{len(chosen):,} of {len(scores.llr):,} bigrams chosen", fontsize="medium")
    return ax
