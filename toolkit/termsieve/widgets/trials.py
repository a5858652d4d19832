"""The tuner's validate button, and the list of the choices tried."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import ipywidgets as widgets
import pandas as pd

from termsieve.terms.terms import Terms
from termsieve.validation.cross_validation import validate
from termsieve.validation.folds import checked_labels, class_sizes, copy_groups
from termsieve.validation.neighbours import Neighbourhoods
from termsieve.widgets import html


class Trials(widgets.VBox):  # type: ignore[misc]
    """``choice`` gives the current selection and its description."""

    def __init__(self, terms: Terms, labels: Any, choice: Callable[[], tuple[Terms, str]]) -> None:
        self._terms, self._choice = terms, choice
        self._rows: list[dict[str, Any]] = []
        self._options, self._method = _plan(terms, labels)
        self.button = widgets.Button(
            description="Validate", layout={"flex": "0 0 100px", "margin": "2px 8px 2px 2px"}
        )
        self.button.on_click(lambda _: self._run())
        self._note = widgets.HTML(html.note(self._method))
        self._table = widgets.HTML()
        row = widgets.HBox([self.button, self._note], layout={"align_items": "center"})
        super().__init__([row, self._table])

    @property
    def tried(self) -> pd.DataFrame:
        return pd.DataFrame(self._rows)

    @cached_property
    def _neighbourhoods(self) -> Neighbourhoods:
        return Neighbourhoods(self._terms)

    def _run(self) -> None:
        self.button.disabled, self.button.description = True, "Validating…"
        try:
            selection, description = self._choice()
            row = {"choice": description, "terms": len(selection)}
            if self._options:
                scores = validate(selection, **self._options).iloc[0]
                row |= scores[["accuracy", "std", "macro_f1"]].round(1).to_dict()
            else:
                row["neighbours_kept"] = round(self._neighbourhoods.kept(selection.counts), 1)
            self._rows.append(row)
            self._table.value = html.table(self.tried.rename(columns=_HEADINGS))
            self._note.value = html.note(self._method)
        except ValueError as error:
            self._note.value = html.block(f"<b>{html.text(error)}</b>")
        finally:
            self.button.disabled, self.button.description = False, "Validate"


_HEADINGS = {
    "accuracy": "accuracy, %",
    "std": "±",
    "macro_f1": "macro-F1, %",
    "neighbours_kept": "neighbours kept, %",
}
_WITHOUT_LABELS = "How many of each document's nearest neighbours survive; it needs no labels."


def _plan(terms: Terms, labels: Any) -> tuple[dict[str, Any], str]:
    """The options for `validate`, if the labels allow it, and what the button does."""
    if labels is None and terms.labels is None:
        return {}, _WITHOUT_LABELS
    try:
        known = checked_labels(terms, labels)
    except ValueError as error:
        if labels is not None:
            raise
        return {}, f"{_WITHOUT_LABELS} ({error})"
    sizes = class_sizes(known, copy_groups(terms))
    if (folds := min(10, int(sizes.min()))) < 2:
        return {}, f"{_WITHOUT_LABELS} (The class {str(sizes.idxmin())!r} has only one document.)"
    options = {"labels": known, "classifiers": "linear_svm", "folds": folds}
    return options, f"A linear SVM on TF-IDF, in {folds} folds, choosing the terms inside each."
