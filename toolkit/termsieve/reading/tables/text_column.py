"""Guess which column of a table holds the documents."""

import re
from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from termsieve.reading.tables.headers import PROSE_WORDS, TEXT_NAME, column_key, is_figure

SAMPLE_CELLS = 1000
SCALE_STEPS = 7  # the most values that a rating has
WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]+")  # Chinese and Japanese: no spaces


class Wording(NamedTuple):
    mean_words: float  # figures, dates and people's names count as none
    is_closed: bool  # its cells are chosen from a few, as ratings and categories are


def guess_text_column(frame: pd.DataFrame, taken: Collection[str]) -> str | None:
    """The only column, apart from those ``taken``, in which people wrote freely."""
    wordings = {name: _wording(frame[name]) for name in frame if name not in taken}
    named = [name for name in wordings if TEXT_NAME.fullmatch(column_key(name))]
    free = {name: wording.mean_words for name, wording in wordings.items() if not wording.is_closed}
    from_plainest = (
        [name for name in free if free[name] >= PROSE_WORDS or (name in named and free[name])],
        [name for name in free if free[name] > 1],
        named,
        [name for name in wordings if wordings[name].mean_words >= PROSE_WORDS],
        [name for name in wordings if wordings[name].mean_words],
        list(frame),
    )
    candidates: list[str] = next(filter(None, from_plainest))
    return candidates[0] if len(candidates) == 1 else None


def _wording(column: pd.Series) -> Wording:
    cells = [cell for cell in column.dropna().iloc[:SAMPLE_CELLS].tolist() if isinstance(cell, str)]
    words = [word for cell in cells if not _is_label(cell) for word in WORD.findall(cell[:1000])]
    has_few_values = len(set(cells)) <= max(SCALE_STEPS, len(cells) / 20)
    is_closed = has_few_values and 2 * len(set(words)) <= len(words)
    return Wording(len(words) / max(len(cells), 1), is_closed)


def _is_label(cell: str) -> bool:
    return is_figure(cell) or (1 < len(cell[:80].split()) < PROSE_WORDS and cell.istitle())
