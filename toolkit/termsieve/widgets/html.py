"""The tuners' HTML. All text from documents passes through `text`. Colours follow the theme."""

from html import escape
from typing import Any

_MUTED = "color:var(--jp-ui-font-color2,#666);"


def text(value: object) -> str:
    # Alone in its element, a dollar sign cannot start a formula.
    return escape(str(value)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def block(content: str, style: str = "") -> str:
    return f'<div class="tex2jax_ignore" style="line-height:1.6;{style}">{content}</div>'


def note(message: object) -> str:
    return block(text(message), _MUTED)


def sentence(words: str) -> str:
    """It follows a tuner. In a reopened notebook, it rewords JupyterLab's "model not found"."""
    dead = ".jp-OutputArea-child:has(+ * .ts-words) > .jupyter-widgets:not(:has(*))"
    advice = 'content:"Run this cell to open the tuner.";font-size:var(--jp-ui-font-size1)'
    style = f"<style>{dead}{{font-size:0}}{dead}::before{{{advice}}}</style>"
    return block(f'{style}<div class="ts-words">{text(words)}</div>')


def code(line: str) -> str:
    return block(f'<div class="ts-code" tabindex="0">{text(line)}</div>')


def view_of(widget: Any) -> dict[str, Any]:
    """The output that shows a widget, which ipywidgets 7 and 8 make in different places."""
    view = {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}
    return {"application/vnd.jupyter.widget-view+json": view}
