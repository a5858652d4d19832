"""Cut texts into shards: a few megabytes of words and gaps, stored as small integers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from termsieve.arrays import TEXT, Integers, Mask, distinct, matches, ranges
from termsieve.words.characters import WordRules, word_bytes

SHARD_BYTES = 2_000_000  # small enough that a shard's dictionary stays in the processor's cache
LONGEST_DOCUMENT = 500_000_000  # bytes
_BETWEEN_DOCUMENTS = "\n\0\n"  # no rules join or bridge this


@dataclass(frozen=True)
class Shard:
    """Whole documents, as alternating words and gaps. Even tokens are words."""

    pieces: pa.Array  # each different word and gap, as written
    is_word: Mask  # by piece
    bridges: Mask  # by piece: a gap that a bigram may span
    tokens: Integers  # the text, as places in `pieces`
    starts: Integers  # the first token of each document, and the end
    sizes: Integers  # each document's length in bytes
    opening: str  # the gap before the first word

    def __len__(self) -> int:
        return len(self.sizes)

    def documents_of(self, tokens: Integers) -> Integers:
        return np.searchsorted(self.starts, tokens, side="right") - 1

    def text(self, start: int, stop: int) -> str:
        """A stretch of one document, as written."""
        text = "".join(self.pieces.take(self.tokens[start:stop]).to_pylist())
        return text.partition(_BETWEEN_DOCUMENTS)[0]


def batches(texts: Iterable[object]) -> Iterator[list[bytes]]:
    """Group texts by size. A missing text is an empty one, so rows stay aligned."""
    batch: list[bytes] = []
    size = 0
    for row, text in enumerate(texts):
        if isinstance(text, str):
            data = text.encode("utf-8", "replace")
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


def cut(batch: list[bytes], rules: WordRules) -> Shard:
    """Cut a batch into words and gaps. No Python code runs for a token."""
    data = np.frombuffer(_BETWEEN_DOCUMENTS.encode().join([b"", *batch, b""]), np.uint8)
    inside = word_bytes(data, rules)
    changes = np.empty(len(data) + 1, dtype=bool)
    changes[0], changes[-1] = False, True
    np.not_equal(inside[1:], inside[:-1], out=changes[1:-1])
    edges = np.flatnonzero(changes)
    runs = _slices(data, edges)
    pieces, tokens = distinct(runs)

    # Each different gap is judged once. Words on both sides of a joining gap become a new piece.
    is_word = _starts_with_word(pieces, rules)
    joining = matches(pieces, f"^(?:{rules.joins})$", ~is_word)
    joints = 2 * np.flatnonzero(joining.take(tokens[1::2], mode="clip")) + 1
    first_words = joints[np.diff(joints, prepend=-2) != 2] - 1
    last_words = joints[np.diff(joints, append=-2) != 2] + 1
    spans = np.column_stack([edges[first_words], edges[last_words + 1]]).ravel()
    joined, joined_tokens = distinct(
        _slices(data, np.append(spans, len(data))).take(np.arange(0, len(spans), 2))
    )
    tokens = tokens.astype(np.min_scalar_type(len(pieces) + len(joined)))
    tokens[first_words] = len(pieces) + joined_tokens
    absorbed = ranges(first_words + 1, last_words - first_words)
    pieces = pa.concat_arrays([pieces, joined])
    is_word = np.append(is_word, np.ones(len(joined), dtype=bool))

    sizes = np.fromiter(map(len, batch), np.int64, len(batch))
    offsets = np.append(0, np.cumsum(sizes + len(_BETWEEN_DOCUMENTS))) + 1
    starts = np.searchsorted(edges, offsets)
    starts -= np.searchsorted(absorbed, starts)
    bridges = matches(pieces, f"^(?:{rules.bridges})$", ~is_word)
    opening = data[: edges[0]].tobytes().decode()
    return Shard(pieces, is_word, bridges, np.delete(tokens, absorbed), starts, sizes, opening)


def _slices(data: Integers, edges: Integers) -> pa.Array:
    """The strings between neighbouring edges, with no copy."""
    buffers = [None, pa.py_buffer(edges), pa.py_buffer(data)]
    return pa.Array.from_buffers(TEXT, len(edges) - 1, buffers)


def _starts_with_word(pieces: pa.Array, rules: WordRules) -> Mask:
    _, offsets, data = pieces.buffers()
    starts = np.frombuffer(offsets, np.int64, len(pieces) + 1)
    return word_bytes(np.frombuffer(data or b"", np.uint8, starts[-1]), rules)[starts[:-1]]
