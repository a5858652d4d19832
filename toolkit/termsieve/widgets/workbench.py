"""What both tuners are made of: the curve, its sliders, the table and the line of code."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import DisplayHandle, display
from matplotlib.figure import Figure

from termsieve.plots.curves import draw_curve
from termsieve.plots.style import axes
from termsieve.terms.terms import Terms
from termsieve.widgets import html
from termsieve.widgets.curve_view import CurveView
from termsieve.widgets.dial import Dial
from termsieve.widgets.model.choice import Choice
from termsieve.widgets.table_view import TableView


class Workbench(widgets.VBox):  # type: ignore[misc]
    """It shows a ``choice``, between some widgets ``above`` and ``below``."""

    def __init__(
        self, choice: Choice, above: Iterable[Any] = (), below: Iterable[Any] = ()
    ) -> None:
        self._choice = choice
        self.curve, self.table = CurveView(choice), TableView(choice)
        self.dials: dict[str, Dial] = {}
        self._shown_dials, self._code = widgets.VBox(), widgets.HTML()
        self._sentences: list[Any] = []
        super().__init__([*above, self.curve, self._shown_dials, self.table, *below, self._code])
        self.add_class("ts-tuner")
        choice.listeners.append(self._refresh)
        self._refresh()

    @property
    def selection(self) -> Terms:
        """The terms as they are chosen now. Their recipe records the choice."""
        return self._choice.selection

    @property
    def code(self) -> str:
        """The Python that gives `selection`, from ``terms`` and ``import termsieve as ts``."""
        return self._choice.code

    @property
    def edits(self) -> list[str]:
        """Each hand edit, in words."""
        return self._choice.listed

    @property
    def unmatched(self) -> tuple[str, ...]:
        """The hand edits that match no term of these documents. They stay in the recipe."""
        return self._choice.unmatched

    def keep(self, words: Iterable[str]) -> None:
        """Keep the terms of these ``words``, wherever the sliders go."""
        self._choice.decide("keep", self._choice.resolve(words))

    def drop(self, words: Iterable[str]) -> None:
        """Drop the terms of these ``words``, wherever the sliders go."""
        self._choice.decide("drop", self._choice.resolve(words))

    def merge(self, groups: Mapping[str, Iterable[str]]) -> None:
        """Make one term of each list of words in ``groups``, as `Terms.merge` does, and keep it."""
        self._choice.merge_words(groups)

    def undo(self) -> None:
        """Take back the last change to the hand edits."""
        self._choice.undo()

    def _refresh(self) -> None:
        cutoffs = self._choice.cutoffs
        for name, cutoff in cutoffs.items():
            if name not in self.dials:
                self.dials[name] = Dial(self._choice, name)
            self.dials[name].show(cutoff)
        self._shown_dials.children = [self.dials[name] for name in cutoffs]
        self.curve.refresh()
        self.table.refresh()
        self._code.value = html.code(self.code)
        for sentence in self._sentences:
            sentence.update(self._in_words(), raw=True)

    def _ipython_display_(self) -> None:
        """A saved notebook cannot run a widget. So an output of its own says what was chosen."""
        still = {"text/plain": "A tuner. Run this cell to use it.", "image/png": self._picture()}
        sizes = {"image/png": {"width": 720}}
        display(html.view_of(self) | still, metadata=sizes, raw=True)
        self._sentences.append(DisplayHandle())
        self._sentences[-1].display(self._in_words(), raw=True)

    def _in_words(self) -> dict[str, str]:
        words = str(self._choice)
        return {"text/plain": words, "text/html": html.sentence(words)}

    def _picture(self) -> bytes:
        choice, figure, png = self._choice, Figure((7.5, 2.4), 120, layout="tight"), BytesIO()
        kept = np.flatnonzero(choice.chosen.take(choice.ranking.order))
        ax = axes(figure.add_subplot())
        draw_curve(ax, choice.ranking.values, kept, choice.score, choice.things)
        figure.savefig(png, format="png")
        return png.getvalue()

    def __repr__(self) -> str:
        return str(self._choice)
