"""Plots of how groups of documents differ."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from termsieve.plots.style import BLUE, COLOURS, MARKERS, axes, clipped
from termsieve.taxonomy.differences import Grouping, groups_of
from termsieve.terms.arguments import bad_argument
from termsieve.terms.terms import Terms

LEVEL = 0.05
_PALE = "#c8c8c8"


def keyness(table: pd.DataFrame, k: int = 5, ax: Axes | None = None) -> Axes:
    """Bars on ``ax`` for the first ``k`` terms of each group in a ``table`` that `keyness` gave."""
    if not isinstance(table, pd.DataFrame) or "g2" not in table or table.index.nlevels != 2:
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
        name = f" {clipped(str(group), 60)}"
        ax.text(0, row - 1, name, va="center", weight="bold", size=9.5, parse_math=False)
    ax.set_yticks(rows, [clipped(term, 40) for term in shown["spelling"]], parse_math=False, size=9)
    ax.set(xlabel="G², with the term's share in the group against that in the rest")
    ax.set(xlim=(0, 1.3 * np.max(shown["g2"].to_numpy(), initial=1)))
    ax.set(ylim=(rows.max(initial=1) + 1, -0.3))
    if (shown["p_adjusted"] >= LEVEL).any():
        key = Patch(color=_PALE, label=f"could be chance (adjusted p ≥ {LEVEL})")
        ax.legend(handles=[key], frameon=False, loc="lower right", bbox_to_anchor=(1, 1))
    return ax


def shares(terms: Terms, words: Iterable[str], by: Grouping, ax: Axes | None = None) -> Axes:
    """The share of each group's documents that hold each of the ``words``, on ``ax``.

    ``terms`` and ``by`` are as in `keyness`. Numbers and dates give lines, and dates go by year,
    or by month if they span under three years. A point's area shows its group's size.
    """
    groups = groups_of(terms, by)
    if isinstance(groups.categories, pd.DatetimeIndex):
        dates = pd.DatetimeIndex(groups).tz_localize(None)
        period = "Y" if (dates.max() - dates.min()).days > 3 * 365 else "M"
        groups = pd.Categorical(dates.to_period(period).to_timestamp())
    places, is_scale = _places(groups.categories)
    order, known = np.argsort(places), groups.codes >= 0
    sizes = np.bincount(groups.codes[known])
    ax = axes(ax, 8, 3.8)
    lines, columns = [], [_column(terms, w) for w in ([words] if isinstance(words, str) else words)]
    for number, column in enumerate(columns):
        holds = terms.counts[:, [column]].toarray().ravel() > 0
        share = 100 * np.bincount(groups.codes[known], holds[known]) / sizes
        colour, marker = COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)]
        ax.plot(places[order], share[order], color=colour, lw=1.2, ls="-" if is_scale else "")
        lines.append(ax.scatter(places, share, 6 + 70 * sizes / sizes.max(), colour, marker=marker))
    if not is_scale:
        names = [clipped(str(group), 30) for group in groups.categories]
        ax.set_xticks(places, names, parse_math=False, rotation=30, ha="right")
    elif places.dtype.kind != "M":
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        ax.ticklabel_format(axis="x", useOffset=False)
    ax.set_xlabel(by if isinstance(by, str) else "", parse_math=False)
    ax.set_ylabel("% of the documents")
    ax.set_title(f"A point stands for {sizes.min():,} to {sizes.max():,} documents", size="small")
    spellings = terms.table["spelling"].iloc[columns].tolist()
    legend = ax.legend(lines, spellings, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    for text in legend.get_texts():
        text.set_parse_math(False)
    return ax


def _column(terms: Terms, word: str) -> int:
    columns = terms.names.get_indexer(terms.resolve([word]))
    if not (columns >= 0).any():
        raise bad_argument("words", "among these terms, which terms.keep adds to", word)
    return int(columns[columns >= 0][0])


def _places(groups: pd.Index) -> tuple[np.ndarray, bool]:
    """Where each group stands on the axis, and whether that is a scale. A year may be text."""
    if isinstance(groups, pd.DatetimeIndex):
        return groups.to_numpy(), True
    numbers = pd.to_numeric(groups.astype("str"), errors="coerce").to_numpy(float)
    return (numbers, True) if np.isfinite(numbers).all() else (np.arange(len(groups)), False)


def _percent(share: float) -> str:
    return f"{100 * share:.0f}%" if share >= 0.0095 or not share else f"{100 * share:.1g}%"
