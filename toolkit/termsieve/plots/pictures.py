"""A plot as a picture for a web page."""

import io
import warnings
from collections.abc import Callable

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure


def as_svg(plot: Callable[..., Axes], width: float, height: float) -> bytes:
    """The same plot gives the same bytes. The browser sets its text, so any script shows."""
    settings = matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "termsieve"})
    with settings, warnings.catch_warnings(), io.BytesIO() as picture:
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((width, height), layout="constrained")
        plot(ax=figure.add_subplot())
        figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
        return picture.getvalue()
