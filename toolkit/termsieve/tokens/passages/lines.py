"""A shard's text as lines, most of which a look at a byte or two rules out."""

import re
from functools import cached_property

import numpy as np

from termsieve.arrays import Integers, Mask, matches, pieces_of

Spans = list[tuple[int, int]]


class Lines:
    def __init__(self, text: bytes, offsets: Integers) -> None:
        self.text, self._offsets = re.sub(rb"\r(?!\n)", b"\n", text), offsets
        self.data = np.frombuffer(self.text, np.uint8)
        #: Where each line starts, and the last ends. Between two documents stands a line "\0".
        self.starts = np.flatnonzero(self.data == ord("\n")) + 1
        self.strings = pieces_of(self.data, self.starts)

    def matching(self, pattern: str, lines: Integers) -> Mask:
        return matches(self.strings.take(lines), pattern)

    def byte(self, place: int) -> Integers:
        """The byte at this place of each line. It may lie past the line's end."""
        return self.data.take(self.starts[:-1] + place, mode="clip")

    def document_ends(self, places: Integers) -> Integers:
        """For some bytes, where their documents end."""
        return self._offsets.take(self._offsets.searchsorted(places, side="right")) - 1

    @cached_property
    def quoted(self) -> Integers:
        """The lines that start with ">", perhaps after initials or another mark."""
        signed = np.flatnonzero(np.any([self.byte(place) == ord(">") for place in range(6)], 0))
        return signed[self.matching(r"^[ \t]*(?:[|:] ?|[A-Z]{2,3})?>", signed)]


def any_case(phrases: str) -> str:
    """A pattern for any of these phrases, which commas divide."""
    return f"(?i:{'|'.join(phrase.strip() for phrase in phrases.split(','))})"
