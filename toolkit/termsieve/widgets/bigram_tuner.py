"""A small widget for the bigram test."""

from typing import Any

import ipywidgets as widgets
import traitlets

from termsieve.terms.previews import BigramPreview
from termsieve.terms.terms import Terms
from termsieve.widgets import html
from termsieve.widgets.controls import Dial, LiveCurve, Panel


def tune_bigrams(terms: Terms) -> "BigramTuner":
    """Sliders for the threshold and the least count that the phrases of ``terms`` must pass."""
    if not len(terms.bigram_scores.candidates):
        raise ValueError(
            "There are no bigrams to tune: no two words stand together, or bigrams=False."
        )
    return BigramTuner(terms)


class BigramTuner(Panel):
    """Set ``min_llr`` and ``min_count`` by hand or from code."""

    min_llr = traitlets.CFloat(min=0)
    min_count = traitlets.CInt(1, min=1)

    def __init__(self, terms: Terms) -> None:
        super().__init__()
        self._terms, self._preview = terms, BigramPreview(terms)
        self._most_uses = self._preview.scores.count.max()
        self.min_llr, self.min_count = terms.recipe.min_llr or 0, terms.recipe.min_bigram_count
        self.threshold = Dial("log-likelihood", lambda v: self._move("min_llr", max(v, 0)), 2)
        self.count = Dial("minimum count", lambda v: self._move("min_count", max(v, 1)))
        self.picture, self.summary, self._code = LiveCurve(), widgets.HTML(), widgets.HTML()
        self.picture.draw(self._preview.scores.llr, "llr", "bigrams")
        self.children = self.picture, self.threshold, self.count, self.summary, self._code
        self.observe(self._refresh, ["min_llr", "min_count"])
        self._refresh()

    @property
    def selection(self) -> Terms:
        """The terms under this test."""
        return self._terms.choose_bigrams(self.min_llr, self.min_count)

    @property
    def code(self) -> str:
        """The Python that gives `selection` from ``terms``."""
        return f"terms.choose_bigrams(min_llr={self.min_llr!r}, min_count={self.min_count})"

    def _move(self, name: str, value: float) -> None:
        if getattr(self, name) == value:
            self._refresh()  # a box may hold a value that was out of range
        setattr(self, name, value)

    def _refresh(self, change: Any = None) -> None:
        recipe = self._terms.recipe.replace(min_llr=self.min_llr, min_bigram_count=self.min_count)
        chosen, edges = self._preview.of(recipe)
        self.chosen, candidates = len(chosen), self._preview.scores.llr
        self.picture.keep(chosen)
        self.threshold.show(self.min_llr, candidates[0], "to be exceeded")
        self.count.show(self.min_count, self._most_uses, "occurrences")
        figures = [(f"{self.chosen:,}", f"of {len(candidates):,} bigrams")]
        self.summary.value = html.figures(figures) + html.edges(edges)
        self._code.value = html.code(self.code)

    def __repr__(self) -> str:
        return f"BigramTuner: {self.code} keeps {self.chosen:,} bigrams"
