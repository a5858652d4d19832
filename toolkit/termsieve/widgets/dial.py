"""A slider with a box for an exact value."""

from typing import Any

import ipywidgets as widgets
import numpy as np

from termsieve.widgets.model.choice import Choice, Cutoff
from termsieve.widgets.model.numbers import stops


class Dial(widgets.HBox):  # type: ignore[misc]
    """One of a choice's cutoffs, by ``name``.

    The slider holds a position, not the value: a browser rounds what a slider holds to its steps
    and sends that back, which would change an exact value. The box holds text, since a browser's
    box for numbers silently drops a comma.
    """

    def __init__(self, choice: Choice, name: str) -> None:
        self._choice, self._name, self._showing = choice, name, False
        self._stops, self._scale = stops(2), (2.0, 0)
        self.slider = widgets.IntSlider(readout=False, style={"description_width": "116px"})
        self.box = widgets.Text(continuous_update=False)
        self.unit = widgets.Label()
        super().__init__([self.slider, self.box, self.unit])
        self.add_class("ts-dial")
        self.slider.observe(self._slid, "value")
        self.box.observe(self._typed, "value")

    def show(self, cutoff: Cutoff) -> None:
        """Set the controls without reporting back."""
        self._showing = True
        if (scale := (cutoff.most, cutoff.decimals)) != self._scale:
            self._stops, self._scale = stops(*scale), scale
        with self.slider.hold_sync():
            self.slider.description, self.slider.max = cutoff.label, len(self._stops) - 1
            self.slider.continuous_update = self._choice.is_quick
            self.slider.value = int(np.abs(self._stops - (cutoff.value or 0)).argmin())
        self.box.value = "" if cutoff.value is None else f"{cutoff.value:.12g}"
        self.unit.value = cutoff.unit
        self._showing = False

    def _slid(self, change: Any) -> None:
        if not self._showing and self._name in self._choice.cutoffs:
            self._choice.move(self._name, float(self._stops[change.new]))

    def _typed(self, change: Any) -> None:
        if not self._showing and self._name in self._choice.cutoffs:
            try:
                self._choice.enter(self._name, change.new)
            except ValueError as error:
                self.show(self._choice.cutoffs[self._name])
                self.unit.value = str(error)
