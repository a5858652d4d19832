"""Plots of what the steps and selectors achieved."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter

from termsieve.arguments import checked
from termsieve.plots.style import BLUE, COLOURS, GREY, MARKERS, axes, plain_numbers
from termsieve.terms.terms import Terms
from termsieve.validation.measures import TITLES
from termsieve.validation.sweeps import ALL, RANDOM, Sweep

_BESIDE = {"frameon": False, "loc": "upper left", "bbox_to_anchor": (1, 1)}
_GUESS: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 1}


@checked
def sizes(counts: pd.Series, ax: Axes | None = None) -> Axes:
    """A bar on ``ax`` for each of the ``counts`` of terms, such as ``terms.steps["terms"]``."""
    if counts.empty or not pd.api.types.is_numeric_dtype(counts):
        raise TypeError('Expected numbers of terms, such as terms.steps["terms"].')
    ax = axes(ax, height=0.9 + 0.4 * len(counts))
    bars = ax.barh(range(len(counts)), counts, color=BLUE)
    ax.bar_label(bars, [f"{count:,}" for count in counts], padding=3)
    ax.set_yticks(range(len(counts)), counts.index, parse_math=False)
    ax.invert_yaxis()
    ax.set(xlabel="terms", xlim=(0, 1.12 * counts.max()))
    ax.xaxis.set_major_formatter(plain_numbers())
    return ax


@checked
def overlap(subsets: Mapping[str, Terms], ax: Axes | None = None) -> Axes:
    """For each pair of ``subsets``, the share of one's terms that the other has, on ``ax``."""
    if not subsets:
        raise ValueError("Give at least one subset.")
    names = [subset.names for subset in subsets.values()]
    shares = np.array([[100 * row.isin(column).mean() for column in names] for row in names])
    ax = axes(ax, 6, 4.2)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=100, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        colour = "white" if share > 60 else "black"
        ax.text(column, row, f"{share:.0f}", ha="center", va="center", color=colour)
    ax.set_xticks(range(len(names)), subsets, parse_math=False, rotation=30, ha="right")
    ax.set_yticks(range(len(names)), subsets, parse_math=False)
    ax.set_title("% of the row's terms that the column keeps too", fontsize="medium")
    return ax


@checked
def accuracy(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Accuracies and deviations on ``ax``, from the ``table`` of `validate` or part of Table 3."""
    if not any(str(name).endswith("std") for name in table):
        raise TypeError("Expected the table that validate gives, or a part of Table 3.")
    if "std" in table:
        wide = table[["accuracy", "std"]].unstack("classifier", sort=False)
        series = {name: (wide["accuracy", name], wide["std", name]) for name in wide["std"]}
    else:
        series = {name: (table[name], table[f"{name} std"]) for name in table.columns[::2]}
    series = {name: pair for name, pair in series.items() if pair[0].notna().any()}
    ax = axes(ax)
    for place, (name, (means, deviations)) in enumerate(series.items()):
        rows = np.arange(len(means)) + (place - (len(series) - 1) / 2) * 0.6 / len(series)
        colour = GREY if name == "published" else COLOURS[place % len(COLOURS)]
        marker = MARKERS[place % len(MARKERS)]
        ax.errorbar(means, rows, xerr=deviations, fmt=marker, color=colour, label=name, ms=5, lw=1)
    if "baseline" in table:
        guess = [table["baseline"].mean()] * 2
        ax.plot(guess, [-0.5, len(means)], label="guessing the largest class", **_GUESS)
    ax.set_yticks(range(len(means)), means.index, parse_math=False)
    ax.set(xlabel="accuracy, % (mean ± deviation over the folds)", ylim=(len(means) - 0.5, -1.4))
    ax.legend(frameon=False, loc="upper center", ncols=3, columnspacing=0.8, handletextpad=0.2)
    return ax


@checked
def sweep(result: Sweep, ax: Axes | None = None) -> Axes:
    """A sweep's ``result`` on ``ax``: its measure by number of terms, with the standard error."""
    table, measure = result.table.assign(error=result.errors), result.measure
    ax = axes(ax, 8, 4.2)
    for place, (name, rows) in enumerate(table.drop(ALL).groupby("selector", sort=False)):
        colour = GREY if name == RANDOM else COLOURS[place % len(COLOURS)]
        size, mean, error = rows["terms"], rows[measure], rows["error"]
        ax.plot(size, mean, marker=MARKERS[place % len(MARKERS)], ms=4, color=colour, label=name)
        ax.fill_between(size, mean - error, mean + error, color=colour, alpha=0.15, linewidth=0)
    whole, enough = table.loc[ALL].iloc[0], result.smallest
    ax.axhline(whole[measure], color="black", ls=":", label=f"all {whole['terms']:,.0f} terms")
    ax.axhline(result.baseline, label="guessing the\nlargest class", **_GUESS)
    if not result.objection:
        label = f"smallest that does as well\nas the best: {enough['terms']:,} terms"
        ax.plot(enough["terms"], enough[measure], "ko", ms=13, mfc="none", label=label)
    ax.set(xscale="log", xlabel="terms", ylabel=f"{TITLES[measure]}, % (± standard error)")
    ax.xaxis.set_major_formatter(plain_numbers())
    ax.xaxis.set_minor_formatter(NullFormatter())
    ax.legend(**_BESIDE)
    return ax


@checked
def tracking(points: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The ``accuracy`` of ``points`` against their ``neighbours_kept``, on ``ax``.

    Each value of the first index has a colour.
    """
    if not {"accuracy", "neighbours_kept"} <= set(points):
        raise TypeError("Expected a table with the columns accuracy and neighbours_kept.")
    ax = axes(ax, 8, 4)
    for place, (name, rows) in enumerate(points.groupby(level=0, sort=False)):
        colour, marker = COLOURS[place % len(COLOURS)], MARKERS[place % len(MARKERS)]
        ax.plot(rows["neighbours_kept"], rows["accuracy"], marker, ms=4, color=colour, label=name)
    ax.set(xlabel="neighbours kept, %", ylabel="accuracy, %")
    ax.legend(**_BESIDE)
    return ax
