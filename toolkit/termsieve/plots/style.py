"""What the plots share."""

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

# Okabe and Ito's palette, which colour-blind readers can tell apart. Markers differ as well.
BLUE, ORANGE, GREEN, RED, PINK, SKY = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
)
GREY = "#767676"
COLOURS = (BLUE, ORANGE, GREEN, RED, PINK, SKY)
MARKERS = "os^Dv<>P"


def plain_numbers() -> FuncFormatter:
    """1,000 for 10³. It is also much quicker to draw."""
    return FuncFormatter(lambda value, _: f"{value:,.0f}" if value >= 1 else f"{value:g}")


def axes(ax: Axes | None, width: float = 7, height: float = 3.4) -> Axes:
    """The caller's axes, or new ones, without the box."""
    if ax is None:
        import matplotlib.pyplot as plt  # widgets draw without it

        _, ax = plt.subplots(figsize=(width, height), layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"
