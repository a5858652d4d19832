"""Cut texts into shards: a few megabytes of words and gaps, stored as small integers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from termsieve.arrays import (
    Integers,
    Mask,
    distinct,
    matches,
    pieces_of,
    ranges,
    runs_of,
    slices,
)
from termsieve.words import names
from termsieve.words.characters import UNWRITTEN_SPACE, WordRules, word_bytes
from termsieve.words.unspaced import with_spaces

SHARD_BYTES = 2_000_000  # small enough that a shard's dictionary stays in the processor's cache
LONGEST_DOCUMENT = 500_000_000  # bytes
_BETWEEN_DOCUMENTS = "\n\0\n"  # no rules join or bridge this

# From a shard's bytes, and the offset of each document and of the end, to rows of
# (start, stop, number).
Marker = Callable[[bytes, Integers], Integers]


@dataclass(frozen=True)
class Shard:
    """Whole documents, as alternating words and gaps. Even tokens are words."""

    pieces: pa.Array  # each different word and gap, as written
    is_word: Mask  # by piece
    bridges: Mask  # by piece: a gap that a phrase may span
    tokens: Integers  # the text, as places in `pieces`
    starts: Integers  # the first token of each document, and the end
    sizes: Integers  # each document's length in bytes
    opening: str  # the gap before the first word
    marks: Integers  # a row for each stretch that a Marker found: two tokens, and its number

    def __len__(self) -> int:
        return len(self.sizes)

    def documents_of(self, tokens: Integers) -> Integers:
        return np.searchsorted(self.starts, tokens, side="right") - 1

    def text(self, start: int, stop: int) -> str:
        """A stretch of one document, as written."""
        text = "".join(self.pieces.take(self.tokens[start:stop]).to_pylist())
        return text.partition(_BETWEEN_DOCUMENTS)[0].replace(UNWRITTEN_SPACE, "")

    def texts(self) -> Iterator[str]:
        """The documents, as written."""
        data = self.opening.encode() + bytes(self.pieces.take(self.tokens).buffers()[2] or b"")
        stop = 0
        for size in self.sizes.tolist():
            start = stop + len(_BETWEEN_DOCUMENTS)
            stop = start + size
            yield data[start:stop].decode().replace(UNWRITTEN_SPACE, "")


def batches(texts: Iterable[object], rules: WordRules) -> Iterator[list[bytes]]:
    """Group texts by size. A missing text is an empty one, so rows stay aligned."""
    batch: list[bytes] = []
    size = 0
    for row, text in enumerate(texts):
        if isinstance(text, str):
            data = (with_spaces(text) if rules.technical else text).encode("utf-8", "replace")
        elif pd.isna(text) is True:
            data = b""
        else:
            raise TypeError(f"Document {row} is of type {type(text).__name__}, not a string.")
        size += len(data) + 16  # so that empty texts fill a shard too
        if size > SHARD_BYTES:
            if len(data) > LONGEST_DOCUMENT:
                raise ValueError(
                    f"Document {row} is over the limit of {LONGEST_DOCUMENT:,} bytes. Split it."
                )
            if batch:
                yield batch
            batch, size = [], len(data)
        batch.append(data)
    if batch:
        yield batch


def cut(batch: list[bytes], rules: WordRules, mark: Marker | None = None) -> Shard:
    """Cut a batch into words and gaps. No Python code runs for a token."""
    text = _BETWEEN_DOCUMENTS.encode().join([b"", *batch, b""])
    data = np.frombuffer(text, np.uint8)
    inside = word_bytes(data, rules)
    if rules.technical:
        names.include_signs(data, inside)
    changes = np.empty(len(data) + 1, dtype=bool)
    changes[0], changes[-1] = False, True
    np.not_equal(inside[1:], inside[:-1], out=changes[1:-1])
    edges = np.flatnonzero(changes)
    pieces, tokens = distinct(pieces_of(data, edges))

    # Each different gap is judged once. Words on both sides of a joining gap become a new piece.
    is_word = _starts_with_word(pieces, rules)
    joining = matches(pieces, f"^(?:{rules.joins})$", ~is_word)
    gaps = tokens[1::2] if joining.any() else tokens[:0]
    joints = 2 * np.flatnonzero(joining.take(gaps, mode="clip")) + 1
    if rules.technical:
        joints = np.sort(np.append(joints, names.joints(data, edges, pieces, tokens, ~is_word)))
    first_gaps, last_gaps = runs_of(joints, 2)
    joined, joined_tokens = distinct(slices(data, edges[first_gaps - 1], edges[last_gaps + 2]))
    tokens = tokens.astype(np.min_scalar_type(len(pieces) + len(joined)))
    tokens[first_gaps - 1] = len(pieces) + joined_tokens
    absorbed = ranges(first_gaps, last_gaps - first_gaps + 2)
    pieces = pa.concat_arrays([pieces, joined])
    is_word = np.append(is_word, np.ones(len(joined), dtype=bool))

    def tokens_at(offsets: Integers) -> Integers:
        """The first word that starts at or after each byte."""
        places = np.searchsorted(edges, offsets)
        places -= np.searchsorted(absorbed, places)
        found: Integers = np.minimum(places + places % 2, len(tokens) - len(absorbed))
        return found

    sizes = np.fromiter(map(len, batch), np.int64, len(batch))
    offsets = np.append(0, np.cumsum(sizes + len(_BETWEEN_DOCUMENTS))) + 1
    marks = mark(text, offsets) if mark else np.zeros((0, 3), np.int64)
    marks[:, :2] = tokens_at(marks[:, :2])
    return Shard(
        pieces,
        is_word,
        matches(pieces, f"^(?:{rules.bridges})$", ~is_word),
        np.delete(tokens, absorbed),
        tokens_at(offsets),
        sizes,
        data[: edges[0]].tobytes().decode(),
        marks,
    )


def _starts_with_word(pieces: pa.Array, rules: WordRules) -> Mask:
    _, offsets, buffer = pieces.buffers()
    starts = np.frombuffer(offsets, np.int64, len(pieces) + 1)
    data = np.frombuffer(buffer or b"", np.uint8, starts[-1])
    is_handle = (data.take(starts[:-1]) == ord("@")) & (np.diff(starts) > 1) & rules.technical
    is_word: Mask = word_bytes(data, rules).take(starts[:-1] + is_handle)
    return is_word
