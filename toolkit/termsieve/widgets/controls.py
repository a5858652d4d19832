"""The parts that both tuners are made of."""

import math
from collections.abc import Callable
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from termsieve.arrays import Floats, Integers
from termsieve.plots.curves import Curve
from termsieve.plots.style import axes

WIDTH = "720px"
_INCHES, _DPI = (7.5, 2.4), 120
_POSITIONS = 400


class LiveCurve(widgets.Image):  # type: ignore[misc]
    """One picture that is replaced in place. A move redraws only the band."""

    def __init__(self) -> None:
        super().__init__(format="png", layout={"width": "100%", "margin": "4px 0"})

    def draw(self, values: Floats, score: str, things: str = "terms") -> None:
        figure = Figure(_INCHES, _DPI, facecolor="white")
        figure.subplots_adjust(left=0.14, right=0.96, bottom=0.2, top=0.97)
        self._canvas, self._ax = FigureCanvasAgg(figure), axes(figure.add_subplot())
        self._curve = Curve(self._ax, values, score, things)
        for artist in self._curve.moving:
            artist.set_animated(True)
        self._canvas.draw()  # type: ignore[no-untyped-call]
        self._background = self._canvas.copy_from_bbox(figure.bbox)  # type: ignore[no-untyped-call]

    def keep(self, values: Floats, ranks: Integers | None = None) -> None:
        self._curve.keep(values, ranks)
        self._canvas.restore_region(self._background)  # type: ignore[no-untyped-call]
        for artist in self._curve.moving:
            self._ax.draw_artist(artist)
        pixels = self._canvas.buffer_rgba()  # type: ignore[no-untyped-call]
        png = BytesIO()
        Image.fromarray(np.asarray(pixels)).convert("RGB").save(png, "png", compress_level=1)
        self.value = png.getvalue()


class Dial(widgets.HBox):  # type: ignore[misc]
    """A logarithmic slider, on which both ends are usable, and a box for an exact value.

    The slider holds a position, not the value: a browser rounds what a slider holds to its steps
    and sends that back, which would change an exact value.
    """

    def __init__(self, label: str, on_change: Callable[[Any], None], decimals: int = 0) -> None:
        self._on_change, self._decimals, self._showing = on_change, decimals, False
        self._most = 2.0
        self.slider = widgets.IntSlider(
            max=_POSITIONS,
            description=label,
            readout=False,
            style={"description_width": "110px"},
            layout={"flex": "1"},
        )
        self.box = (widgets.FloatText if decimals else widgets.IntText)(layout={"width": "90px"})
        self.unit = widgets.Label(layout={"width": "150px"})
        super().__init__([self.slider, self.box, self.unit])
        self.slider.observe(self._changed, "value")
        self.box.observe(self._changed, "value")

    def show(self, value: float, most: float, unit: str) -> None:
        """Set the controls without reporting back."""
        self._showing, self._most = True, max(most, 2)
        # A handle that is being dragged must not be moved under the pointer.
        if self._value_at(self.slider.value) != value:
            self.slider.value = round(_POSITIONS * math.log(max(value, 1), self._most))
        self.box.value, self.unit.value = value, unit
        self._showing = False

    def _changed(self, change: Any) -> None:
        if not self._showing:
            typed = change.owner is self.box
            self._on_change(change.new if typed else self._value_at(change.new))

    def _value_at(self, position: int) -> float:
        return round(math.pow(self._most, position / _POSITIONS), self._decimals or None)


class Panel(widgets.VBox):  # type: ignore[misc]
    """A tuner's frame. Where widgets cannot run, as in a saved notebook, its picture stands in."""

    picture: LiveCurve

    def __init__(self) -> None:
        super().__init__(layout={"width": "100%", "max_width": WIDTH})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options) | {"image/png": bytes(self.picture.value)}
        return bundle, {"image/png": {"width": int(WIDTH.removesuffix("px"))}}
