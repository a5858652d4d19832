"""What a reader knows each document by."""

import re

import numpy as np
import pandas as pd

from termsieve.arrays import as_list, concatenated, ranges
from termsieve.terms.terms import Terms
from termsieve.words.characters import UNWRITTEN_SPACE
from termsieve.words.shards import Shard

WORDS = 16
LONGEST = 200  # characters
_HEADING = re.compile(r"(\S+(?:[ \t]+\S+){3,})\s*\n[ \t\r]*\n")  # a line that is a paragraph
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def captions(terms: Terms) -> list[str]:
    """Each document's title, or else its first words."""
    openings = [text for shard in terms.tokens.stream.shards for text in _openings(shard)]
    titles = terms.documents.get("title", [None] * len(openings))
    return [
        _one_line("" if pd.isna(title) is True else str(title)) or _one_line(opening) or "(empty)"
        for title, opening in zip(titles, openings, strict=True)
    ]


def _openings(shard: Shard) -> list[str]:
    """They start after any passage that the recipe skips, such as a quoted message."""
    starts, stops = shard.starts[:-1], shard.starts[1:]
    is_skipped = np.zeros(len(shard.tokens) + 2, bool)
    is_skipped[ranges(shard.marks[:, 0], shard.marks[:, 1] - shard.marks[:, 0])] = True
    own_words = 2 * np.flatnonzero(~is_skipped[::2])
    first = own_words.take(np.searchsorted(own_words, starts), mode="clip")
    starts = np.where((starts <= first) & (first < stops), first, starts)
    lengths = (stops - starts - 1).clip(0, 2 * WORDS - 1)  # a word and a gap take turns
    texts = concatenated(shard.pieces.take(shard.tokens[ranges(starts, lengths)]), lengths)
    is_cut = starts + lengths + 1 < stops
    return [
        heading[1] if (heading := _HEADING.match(text)) else text + " …" * cut
        for text, cut in zip(as_list(texts), is_cut.tolist(), strict=True)
    ]


def _one_line(text: str) -> str:
    line = " ".join(_CONTROL.sub(" ", text.replace(UNWRITTEN_SPACE, "")).split())
    return line if len(line) <= LONGEST else f"{line[:LONGEST]}…"
