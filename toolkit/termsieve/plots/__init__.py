"""Every plot, as ``ts.plots``. Each draws on the ``ax`` given, or on a new one, and returns it."""

from termsieve.plots.curves import bend, bigrams, cutoffs, selection
from termsieve.plots.groups import keyness, shares
from termsieve.plots.results import accuracy, overlap, sizes, sweep, tracking
from termsieve.plots.trees import topics

__all__ = [
    "accuracy", "bend", "bigrams", "cutoffs", "keyness", "overlap", "selection", "shares", "sizes",
    "sweep", "topics", "tracking",
]  # fmt: skip
