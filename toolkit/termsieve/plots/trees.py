"""The topic tree, drawn."""

from matplotlib.axes import Axes

from termsieve.plots.style import BLUE, GREY, axes
from termsieve.taxonomy.tree import Topic

_INDENT = 0.035  # of the width


def topics(tree: Topic, documents: int = 4, ax: Axes | None = None) -> Axes:
    """An outline of the branches, with the first few ``documents`` of each leaf."""
    lines: list[tuple[int, str, int | None]] = []  # depth, text, and the parent's line

    def outline(topic: Topic, depth: int, parent: int | None) -> None:
        here = len(lines)
        lines.append((depth, topic.name, parent))
        for branch in topic.branches:
            outline(branch, depth + 1, here)
        if not topic.branches:
            names = [str(name)[-80:] for name in topic.documents[:documents]]
            more = len(topic.documents) - len(names)
            names[-1:] = [f"{name}, and {more:,} more" if more else name for name in names[-1:]]
            lines.extend((depth, name, None) for name in names)

    outline(tree, 0, None)
    ax = axes(ax, 7, 0.3 + 0.21 * len(lines))
    for row, (depth, text, parent) in enumerate(lines):
        x, is_topic = depth * _INDENT, parent is not None or not row
        weight, colour, size = ("bold", "black", 10) if is_topic else ("normal", "#444444", 8.5)
        ax.text(
            x + 0.015,
            row,
            text,
            va="center",
            weight=weight,
            color=colour,
            size=size,
            parse_math=False,
        )
        if parent is not None:
            ax.plot([x - _INDENT, x - _INDENT, x], [parent, row, row], color=GREY, lw=1, zorder=1)
        if is_topic:
            ax.plot(x, row, "o", color=BLUE, ms=5)
    ax.set(xlim=(-0.02, 1), ylim=(len(lines), -1))
    ax.set_axis_off()
    return ax
