"""The tuner's Validate button, and the list of the choices tried."""

from typing import Any

import ipywidgets as widgets

from termsieve.progress import shown_by
from termsieve.validation.measures import BASELINES, DEVIATIONS, MEASURES, TITLES
from termsieve.widgets import html
from termsieve.widgets.model.trials import Trial, Trials


class TrialList(widgets.VBox):  # type: ignore[misc]
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        layout = {"flex": "0 0 100px", "margin": "2px 8px 2px 2px"}
        self.button = widgets.Button(description="Validate", layout=layout)
        self.button.on_click(lambda _: self._run())
        self.note = widgets.HTML(layout={"flex": "1"})
        options = [(TITLES[name], name) for name in MEASURES]
        self.measure = widgets.Dropdown(
            options=options, value="macro_f1", layout={"width": "160px"}
        )
        self.measure.observe(lambda _: self._show_rows(), "value")
        self.restore: list[widgets.Button] = []
        self.rows = widgets.GridBox(
            layout={"grid_template_columns": "auto 1fr auto auto", "grid_gap": "0 1em"}
        )
        header = [self.button, self.note, *[self.measure] * bool(trials.validation)]
        super().__init__([widgets.HBox(header, layout={"align_items": "center"}), self.rows])
        trials.choice.listeners.append(self._say)
        self._say()

    def _say(self, words: str = "") -> None:
        self.note.value = html.note(words or self._trials.method)

    def _run(self) -> None:
        # The second half of a double click arrives when the first has ended.
        if (number := self._trials.number_of_current()) is not None:
            return self._say(f"This is choice {number} of the list. {self._trials.method}")
        self.button.disabled, self.button.description = True, "Validating…"
        try:
            with shown_by(self._say):
                self._trials.run()
            self._say()
            self._show_rows()
        except ValueError as error:
            self.note.value = html.block(f"<b>{html.text(error)}</b>")
        finally:
            self.button.disabled, self.button.description = False, "Validate"

    def _show_rows(self) -> None:
        trials, measure = self._trials.done, self.measure.value
        self.restore += map(self._restoring, trials[len(self.restore) :])
        title = TITLES[measure] if self._trials.validation else "neighbours kept"
        rows: list[list[Any]] = [["", "choice", "terms", f"{title}, %"]]
        for button, trial in zip(self.restore, trials, strict=True):
            scores = trial.scores
            figure = (
                f"{scores[measure]:.1f} ± {scores[DEVIATIONS[measure]]:.1f}"
                if self._trials.validation
                else f"{scores['neighbours_kept']:.1f}"
            )
            rows.append([button, trial.description, f"{trial.terms:,}", figure])
        if trials and self._trials.validation:
            guess = trials[0].scores[BASELINES[measure]]
            rows.append(["", "always guessing the largest class", "", f"{guess:.1f}"])
        old, self.rows.children = (
            self.rows.children,
            [
                _cell(cell, number == 0, place > 1) if isinstance(cell, str) else cell
                for number, row in enumerate(rows if trials else [])
                for place, cell in enumerate(row)
            ],
        )
        for cell in set(old) - set(self.restore):
            cell.close()

    def _restoring(self, trial: Trial) -> widgets.Button:
        button = widgets.Button(description=f"Back to {trial.number}", layout={"width": "100px"})
        button.on_click(lambda _: self._trials.choice.restore(trial.state))
        return button


def _cell(words: str, is_heading: bool, is_number: bool) -> widgets.HTML:
    style = "padding-top:3px;" + "font-weight:bold;" * is_heading + "text-align:right" * is_number
    return widgets.HTML(html.block(html.text(words), style))
