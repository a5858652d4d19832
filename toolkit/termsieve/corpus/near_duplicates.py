"""Find texts that are nearly the same, in time that grows linearly with their size.

A text is the set of its overlapping 12-byte passages. Two are near duplicates if they share 80%
of the passages that either has (Jaccard's index). A small sketch of each text proposes one earlier
partner for it (one-permutation MinHash, in bands), and the pair is then checked in full.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from termsieve.arrays import ranges
from termsieve.progress import progress
from termsieve.threads import in_threads

SIMILARITY = 0.8
PASSAGE_BYTES = 12
COMPARED_BYTES = 4_000_000  # of a longer text, only the beginning
BINS = 128
CHUNK_BYTES = 200_000  # small enough for the processor's cache

Positions = NDArray[np.intp]


def first_near_duplicates(texts: list[bytes]) -> Positions:
    """For each text, the position of the first of its group: its own, if it is like no other."""
    texts = [text[:COMPARED_BYTES] for text in texts]
    first = np.arange(len(texts))
    if not texts:
        return first
    chunks = progress(list(_chunks(texts)), "Comparing", unit="chunk")
    sketches = in_threads(_sketches, map(texts.__getitem__, chunks))
    later, earlier = _likely_pairs(np.concatenate(list(sketches)))
    ones, others = [texts[i] for i in later], [texts[i] for i in earlier]
    similarities = in_threads(lambda own: _similarities(ones[own], others[own]), _chunks(ones))
    alike = np.concatenate([np.zeros(0), *similarities]) >= SIMILARITY
    first[later[alike]] = earlier[alike]
    while (first[first] != first).any():  # a draft of a draft belongs with the original
        first = first[first]
    return first


def _chunks(texts: list[bytes]) -> Iterator[slice]:
    ends = np.cumsum([len(text) + BINS for text in texts], dtype=np.int64)
    _, starts = np.unique(ends // CHUNK_BYTES, return_index=True)
    return (slice(start, stop) for start, stop in pairwise([*starts, len(texts)]))


def _passages(texts: list[bytes]) -> NDArray[np.uint64]:
    """A number for each passage: its text's position in the high half, its hash in the low."""
    data = b"".join(texts) + bytes(PASSAGE_BYTES)
    lengths = np.array([len(text) for text in texts])
    size = lengths.sum()
    # Two overlapping 8-byte words cover a passage. Odd multipliers and a shift scramble them.
    words = np.ndarray((size + PASSAGE_BYTES - 8,), "<u8", data, strides=(1,))
    hashes = words[:size] * np.uint64(0x9E3779B97F4A7C15)
    hashes ^= hashes >> 29
    hashes += words[PASSAGE_BYTES - 8 :]
    hashes *= np.uint64(0xBF58476D1CE4E5B9)
    hashes >>= 32
    hashes |= np.repeat(np.arange(len(texts), dtype=np.uint64) << 32, lengths)
    cut_short = np.minimum(lengths, PASSAGE_BYTES - 1)  # the passages that run into the next text
    inside = np.ones(size, dtype=bool)
    inside[ranges(lengths.cumsum() - cut_short, cut_short)] = False
    passages: NDArray[np.uint64] = hashes[inside]
    return passages


def _sketches(texts: list[bytes]) -> NDArray[np.uint8]:
    """Share each text's passages among bins, and keep a byte of the least in each; 0 if none."""
    passages = _passages(texts)
    nothing = np.iinfo(np.uint32).max
    least = np.full(len(texts) * BINS, nothing, np.uint32)
    # The position, followed by the hash's leading bits, numbers the bin.
    np.minimum.at(least, (passages // (2**32 // BINS)).astype(np.intp), passages.astype(np.uint32))
    return np.where(least == nothing, 0, least % 255 + 1).astype(np.uint8).reshape(-1, BINS)


def _likely_pairs(sketches: NDArray[np.uint8]) -> tuple[Positions, Positions]:
    """Each text and its likeliest earlier partner, among those that share a band of its sketch.

    A text meets only the first of those with the same band, so a template that thousands share
    costs no more than any other text.
    """
    own = np.arange(len(sketches))
    partner, best = own.copy(), np.full(len(sketches), SIMILARITY - 0.15)  # room for chance
    for band in sketches.view(np.uint32).T:
        leader = first_equal(band)
        (met,) = np.nonzero((leader != own) & (leader != partner) & (band != 0))
        for rows in np.array_split(met, len(met) * BINS // CHUNK_BYTES + 1):
            ones, others = sketches[rows], sketches[leader[rows]]
            filled = _count((ones | others) != 0)
            estimate = 1 - _count(ones != others) / filled
            better = rows[estimate > best[rows]]
            partner[better] = leader[better]
            best[rows] = np.maximum(best[rows], estimate)
    (later,) = np.nonzero(partner != own)
    return later, partner[later]


def _count(flags: NDArray[np.bool_]) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = flags.view(np.uint8).sum(axis=1, dtype=np.uint8)
    return counts


def _similarities(ones: list[bytes], others: list[bytes]) -> NDArray[np.float64]:
    def sizes(passages: NDArray[np.uint64]) -> Positions:
        ordered = np.sort(passages)
        different = ordered[np.append(True, ordered[1:] != ordered[:-1])]
        return np.bincount((different >> 32).astype(np.intp), minlength=len(ones))

    left, right = _passages(ones), _passages(others)
    either = sizes(np.concatenate([left, right]))
    return (sizes(left) + sizes(right) - either) / either


def first_equal(values: NDArray[np.generic]) -> Positions:
    """For each value, the position at which it first occurs."""
    codes, _ = pd.factorize(values)  # numbered in order of appearance
    (firsts,) = np.nonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    positions: Positions = firsts[codes]
    return positions
