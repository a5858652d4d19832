"""One widget for every selection method."""

from typing import Any

import ipywidgets as widgets
import pandas as pd

from termsieve.arguments import checked
from termsieve.saving import PathLike
from termsieve.terms.previews import Preview
from termsieve.terms.terms import Terms
from termsieve.widgets.model.term_choice import TermChoice
from termsieve.widgets.model.trials import Trials
from termsieve.widgets.trials import TrialList
from termsieve.widgets.workbench import Workbench


@checked
def tune(
    terms: Terms, method: Any = "luhn_tf", *, labels: Any = None, file: PathLike | None = None
) -> "Tuner":
    """Sliders for the cutoffs, and a table to edit. ``selection`` is the result.

    ``terms`` are chosen from by a ``method``: luhn_tf, luhn_df, salton, min_df, a score's name, or
    your own score function or selector. ``labels`` are for the Validate button.

    Each change is saved to ``file``, as a recipe. If that exists, the tuner opens with the method,
    cutoffs and hand edits in it.
    """
    return Tuner(TermChoice(terms, method, file), labels)


class Tuner(Workbench):
    """Set ``method``, ``cutoffs`` and ``k`` by hand or from code."""

    _choice: TermChoice

    def __init__(self, choice: TermChoice, labels: Any) -> None:
        options = [(label, name) for name, label in choice.labels.items()]
        self.menu = widgets.Dropdown(options=options, value=choice.method, description="method")
        self.menu.style.description_width = "116px"
        self.menu.observe(self._picked, "value")
        self.reset = widgets.Button(description="Suggested", tooltip="Go back to the suggestion")
        self.reset.on_click(lambda _: choice.suggest())
        self._trials = Trials(choice, labels)
        self.trials = TrialList(self._trials)
        header = widgets.HBox([self.menu, self.reset]).add_class("ts-method")
        super().__init__(choice, [header], [self.trials])

    @property
    def method(self) -> str:
        """The name of the selection method. Each one keeps its own cutoffs."""
        return self._choice.method

    @method.setter
    def method(self, method: str) -> None:
        self._choice.use(method)

    @property
    def cutoffs(self) -> tuple[int, int]:
        """The lower and upper cutoff, as counts. None sets no bound, and "auto" the suggestion."""
        return self._choice.bounds

    @cutoffs.setter
    def cutoffs(self, bounds: tuple[Any, Any]) -> None:
        self._choice.set_bounds(*bounds)

    @property
    def k(self) -> int:
        """How many terms a ranking keeps, before the hand edits."""
        return self._choice.k

    @k.setter
    def k(self, k: int) -> None:
        self._choice.set_k(k)

    @property
    def preview(self) -> Preview:
        """The figures on show: ``terms``, ``coverage`` and ``empty_documents``."""
        return self._choice.preview

    @property
    def tried(self) -> pd.DataFrame:
        """The choices that the button has validated."""
        return self._trials.table

    def _picked(self, change: Any) -> None:
        if change.new != self.method:
            self.method = change.new

    def _refresh(self) -> None:
        self.menu.value = self.method
        super()._refresh()
