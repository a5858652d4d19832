"""A document's tokens as its text, marked by fate."""

from collections.abc import Sequence
from html import escape
from typing import ClassVar

import pandas as pd

from termsieve.words.characters import UNWRITTEN_SPACE

_MOST_WORDS = 2000
# Translucent, so that they suit a light and a dark theme.
_STYLES = {
    "kept": "background:#0072B233",
    "protected": "background:#009E7355;font-weight:bold",
    "negation": "background:#D55E0055",
    "stop word": "opacity:.55",
    "number": "opacity:.7;text-decoration:underline dotted",
    "too short": "opacity:.7;text-decoration:underline dashed",
}
_SKIPPED = "opacity:.7;text-decoration:line-through"


class MarkedText(pd.DataFrame):  # type: ignore[misc]
    """A DataFrame in all but its look. What is derived from it is a plain one."""

    _metadata: ClassVar = ["gaps"]  # pandas would take an attribute for a column
    gaps: Sequence[str] = ()

    def _repr_html_(self) -> str:
        def marked(text: str, fate: str, form: object = None) -> str:
            title = escape(f"{fate}: {form}" if isinstance(form, str) else fate)
            return f'<span title="{title}" style="{_STYLES.get(fate, _SKIPPED)}">{text}</span>'

        words = zip(self["word"], self["fate"], self["form"], self.gaps[:_MOST_WORDS], strict=False)
        text = "".join(
            marked(escape(word), fate, form) + escape(gap.replace(UNWRITTEN_SPACE, "\u2009"))
            for word, fate, form, gap in words
        )
        more = f"… and {len(self) - _MOST_WORDS:,} more words" * (len(self) > _MOST_WORDS)
        key = " · ".join(f"{marked(f, f)} {n:,}" for f, n in self["fate"].value_counts().items())
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:50em">'
            f'<div style="white-space:pre-wrap;line-height:1.7">{text.rstrip()}{more}</div>'
            f'<div style="margin-top:.6em;font-size:.9em">{key}</div></div>'
        )
