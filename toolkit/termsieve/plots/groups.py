"""Plots of how groups of documents differ."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from termsieve.arguments import OneOrMore, ZeroOrMore, bad_argument, checked
from termsieve.arrays import Floats, Integers
from termsieve.plots.style import BLUE, COLOURS, MARKERS, axes, clipped
from termsieve.taxonomy.differences import Grouping, groups_of
from termsieve.terms.terms import Terms

LEVEL = 0.05
_PALE = "#c8c8c8"


@checked
def keyness(table: pd.DataFrame, k: OneOrMore = 5, ax: Axes | None = None) -> Axes:
    """Bars on ``ax`` for the first ``k`` terms of each group in a ``table`` that `keyness` gave."""
    if "g2" not in table or table.index.nlevels != 2:
        raise TypeError("Expected the table that keyness(terms, by) gives.")
    shown = table[table["log_ratio"] > 0].groupby(level=0, sort=False).head(k)
    groups = shown.index.get_level_values(0)
    starts = ~groups.duplicated()
    rows = np.arange(len(shown)) + 1.5 * np.cumsum(starts)  # a gap holds each group's name
    ax = axes(ax, height=1.1 + 0.2 * rows.max(initial=1))
    bars = ax.barh(rows, shown["g2"], color=np.where(shown["p_adjusted"] < LEVEL, BLUE, _PALE))
    own, rest = shown["count"] / shown["total"], shown["rest_count"] / shown["rest_total"]
    labels = [f"{_percent(a)} against {_percent(b)}" for a, b in zip(own, rest, strict=True)]
    ax.bar_label(bars, labels, padding=4, size=8, color="#444444")
    for group, row in zip(groups[starts], rows[starts], strict=True):
        name = f"\N{NO-BREAK SPACE}{clipped(str(group), 60)}"
        ax.text(0, row - 1, name, va="center", weight="bold", size=9.5, parse_math=False)
    ax.set_yticks(rows, [clipped(term, 40) for term in shown["spelling"]], parse_math=False, size=9)
    ax.set(xlabel="G², with the term's share in the group against that in the rest")
    ax.set(xlim=(0, 1.3 * np.max(shown["g2"].to_numpy(), initial=1)))
    ax.set(ylim=(rows.max(initial=1) + 1, -0.3))
    if (shown["p_adjusted"] >= LEVEL).any():
        key = Patch(color=_PALE, label=f"could be chance (adjusted p ≥ {LEVEL})")
        ax.legend(handles=[key], frameon=False, loc="lower right", bbox_to_anchor=(1, 1))
    return ax


@checked
def shares(
    terms: Terms, words: Iterable[str], by: Grouping, least: ZeroOrMore = 20, ax: Axes | None = None
) -> Axes:
    """The share of each group's documents that hold each of the ``words``, on ``ax``.

    ``terms`` and ``by`` are as in `keyness`. Numbers and dates, such as years, give lines. Since a
    share of a few documents is mostly noise, neighbouring values are pooled until a point has
    ``least`` documents, or a fifth of all.
    """
    groups = groups_of(terms, by)
    known = groups.codes >= 0
    if not known.any():
        raise ValueError("No document has a group.")
    points, scale = groups.codes[known], _scale(groups.categories)
    places = np.arange(len(groups.categories), dtype=float)
    if scale is not None:
        values = scale[points]
        points = _pooled(values, min(least, len(values) / 5))
        places = np.bincount(points, values) / np.bincount(points)
    sizes = np.bincount(points)
    ax = axes(ax, 8, 3.8)
    lines, columns = [], [_column(terms, w) for w in ([words] if isinstance(words, str) else words)]
    for number, column in enumerate(columns):
        holds = terms.counts[:, [column]].toarray().ravel() > 0
        style = MARKERS[number % len(MARKERS)] + "-" * (scale is not None)
        share = 100 * np.bincount(points, holds[known]) / sizes
        lines += ax.plot(places, share, style, color=COLOURS[number % len(COLOURS)], ms=5)
    if scale is None:
        names = [clipped(str(group), 30) for group in groups.categories]
        ax.set_xticks(places, names, parse_math=False, rotation=30, ha="right")
    elif isinstance(groups.categories, pd.DatetimeIndex):
        ax.xaxis_date()
        ax.tick_params("x", rotation=30)
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        ax.ticklabel_format(axis="x", useOffset=False)
    ax.set_xlabel(by if isinstance(by, str) else "", parse_math=False)
    ax.set(ylabel="% of the documents", ylim=(-0.02 * ax.get_ylim()[1], None))
    span = " to ".join(f"{size:,}" for size in sorted({sizes.min(), sizes.max()}))
    ax.set_title(f"A point stands for {span} documents", size="medium")
    spellings = terms.table["spelling"].iloc[columns].tolist()
    legend = ax.legend(lines, spellings, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    for text in legend.get_texts():
        text.set_parse_math(False)
    return ax


def _column(terms: Terms, word: str) -> int:
    columns = terms.names.get_indexer([word] if word in terms.names else terms.resolve([word]))
    if not (columns >= 0).any():
        raise bad_argument("words", "among these terms, which terms.keep adds to", word)
    return int(columns[columns >= 0][0])


def _scale(groups: pd.Index) -> Floats | None:
    """Each group as a number, if all are numbers or dates. A year may be text."""
    if isinstance(groups, pd.DatetimeIndex):
        return np.asarray((groups.tz_localize(None) - pd.Timestamp(0)) / pd.Timedelta(days=1))
    numbers = np.asarray(pd.to_numeric(groups.astype("str"), errors="coerce"), float)
    return numbers if np.isfinite(numbers).all() else None


def _pooled(values: Floats, least: float) -> Integers:
    """Number each value's run of neighbours. A last run that is too short joins the one before."""
    _, value_of, sizes = np.unique(values, return_inverse=True, return_counts=True)
    runs, run, held = [], 0, 0
    for size in sizes.tolist():
        runs.append(run)
        run, held = (run + 1, 0) if held + size >= least else (run, held + size)
    return np.minimum(runs, run - 1)[value_of]


def _percent(share: float) -> str:
    return f"{100 * share:.0f}%" if share >= 0.0095 or not share else f"{100 * share:.1g}%"
