"""Every plot, as ``ts.plots``. Each draws on the ``ax`` given, or on a new one, and returns it."""

from termsieve.display.curves import bend, bigrams, cutoffs, selection
from termsieve.display.results import accuracy, overlap, sizes, sweep, tracking
from termsieve.display.trees import topics

__all__ = [
    "accuracy", "bend", "bigrams", "cutoffs", "overlap", "selection", "sizes", "sweep", "topics",
    "tracking",
]  # fmt: skip
