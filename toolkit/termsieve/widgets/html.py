"""The tuners' HTML. All text from documents passes through `text`. Colours follow the theme."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from termsieve.terms.previews import Edge

_ONE_LINE = "white-space:nowrap;overflow:hidden;text-overflow:ellipsis;"
_MUTED = "color:var(--jp-ui-font-color2,#666);"


def text(value: object) -> str:
    # Alone in its element, a dollar sign cannot start a formula.
    return escape(str(value)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def block(content: str, style: str = "") -> str:
    return f'<div class="tex2jax_ignore" style="line-height:1.6;{style}">{content}</div>'


def note(message: object) -> str:
    return block(text(message), _MUTED)


def figures(items: Iterable[tuple[str, str]]) -> str:
    """Large numbers, each with what it counts."""
    cells = (
        f'<div><b style="font-size:1.4em">{number}</b> {label}</div>' for number, label in items
    )
    return block("".join(cells), f"display:grid;grid-template-columns:1.1fr 1fr 1fr;{_ONE_LINE}")


def edges(sides: list[Edge]) -> str:
    """A fixed number of single lines, so that nothing jumps while a slider moves."""
    rows = [
        (f"{edge.name}, just {side}", words)
        for edge in sides
        for side, words in (("inside", edge.inside), ("outside", edge.outside))
    ]
    cells = (
        f'<div style="{_MUTED}">{label}</div>'
        f'<div style="{_ONE_LINE}">{" · ".join(map(text, words)) or "none"}</div>'
        for label, words in rows
    )
    return block("".join(cells), "display:grid;grid-template-columns:max-content 1fr;gap:0 1em")


def steps(heading: str, lines: Iterable[tuple[str, str]]) -> str:
    items = (f'<div><span style="{_MUTED}">{text(s)}:</span> {text(o)}</div>' for s, o in lines)
    return block(f"<b>{text(heading)}</b>{''.join(items)}")


def contexts(uses: pd.DataFrame) -> str:
    cells = (
        f'<div style="{_ONE_LINE}display:flex;justify-content:flex-end">{text(before)}</div>'
        f'<b style="{_ONE_LINE}text-align:center">{text(match)}</b>'
        f'<div style="{_ONE_LINE}">{text(after)}</div>'
        for before, match, after in uses.itertuples(index=False)
    )
    return block("".join(cells), "display:grid;grid-template-columns:1fr auto 1fr;gap:0 .5em")


def table(frame: pd.DataFrame) -> str:
    def row(cells: Iterable[object], tag: str) -> str:
        style = "padding:0 1em 0 0;text-align:left"
        return f"<tr>{''.join(f'<{tag} style={style!r}>{text(c)}</{tag}>' for c in cells)}</tr>"

    body = "".join(row(cells, "td") for cells in frame.astype(object).fillna("").to_numpy())
    return block(f"<table>{row(frame.columns, 'th')}{body}</table>")


def code(line: str) -> str:
    style = "font-family:var(--jp-code-font-family,monospace);user-select:all;padding:4px 8px;"
    return block(text(line), f"{style}background:var(--jp-layout-color2,#eee)")
