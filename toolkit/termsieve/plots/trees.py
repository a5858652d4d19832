"""The topic tree, drawn."""

from matplotlib.axes import Axes

from termsieve.arguments import ZeroOrMore, checked
from termsieve.plots.style import BLUE, GREY, axes, clipped
from termsieve.taxonomy.tree import Topic

_INDENT = 0.03  # of the width


@checked
def topics(tree: Topic, documents: ZeroOrMore = 2, ax: Axes | None = None) -> Axes:
    """An outline of the ``tree`` on ``ax``, with the most typical ``documents`` of each leaf."""
    lines: list[tuple[int, str, int | None]] = []  # depth, text, and the parent's line

    def outline(topic: Topic, depth: int, parent: int | None) -> None:
        here = len(lines)
        lines.append((depth, clipped(topic.heading, 85), parent))
        for branch in topic.branches:
            outline(branch, depth + 1, here)
        if not topic.branches:
            lines.extend((depth, clipped(title, 105), None) for title in topic.typical(documents))

    outline(tree, 0, None)
    ax = axes(ax, 9, 0.3 + 0.21 * len(lines))
    for row, (depth, text, parent) in enumerate(lines):
        x, is_topic = depth * _INDENT, parent is not None or not row
        weight, colour, size = ("bold", "black", 10) if is_topic else ("normal", "#444444", 8.5)
        style = {"weight": weight, "color": colour, "size": size, "in_layout": False}
        ax.text(x + 0.015, row, text, va="center", parse_math=False).set(**style)
        if parent is not None:
            ax.plot([x - _INDENT, x - _INDENT, x], [parent, row, row], color=GREY, lw=1, zorder=1)
        if is_topic:
            ax.plot(x, row, "o", color=BLUE, ms=5)
    ax.set(xlim=(-0.02, 1), ylim=(len(lines), -1))
    ax.set_axis_off()
    return ax
