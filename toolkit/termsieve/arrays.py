"""Array types, and the few array idioms that several folders share."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

TEXT = pa.large_string()  # 64-bit offsets, which no vocabulary outgrows
BETWEEN_WORDS = "\u2029"  # the paragraph separator, which no word holds


def as_mask(booleans: pa.Array) -> Mask:
    return np.asarray(booleans.to_numpy(zero_copy_only=False), dtype=bool)


def distinct(strings: pa.Array) -> tuple[pa.Array, Integers]:
    """The different strings, and the place of each string among them."""
    encoded = strings.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()


def alphabetical(strings: pa.Array) -> tuple[Integers, Integers]:
    """The order that sorts strings, and the `run_edges` of the equal ones in it."""
    # Compared as one integer, the first eight bytes settle most of the order.
    padded = pc.binary_slice(pc.ascii_rpad(strings, 8, "\0").cast(pa.large_binary()), 0, 8)
    heads = np.frombuffer(padded.buffers()[2], ">u8", len(padded)).astype(np.uint64)
    order = np.argsort(heads)
    edges = run_edges(heads.take(order))
    tied = np.repeat(np.diff(edges) > 1, np.diff(edges))
    rest = order[tied]
    order[tied] = rest = rest.take(pc.sort_indices(strings.take(rest)).to_numpy())
    ordered, changes = strings.take(rest), np.ones(len(strings) + 1, dtype=bool)
    changes[np.flatnonzero(tied)[1:]] = as_mask(pc.not_equal(ordered[1:], ordered[:-1]))
    return order, np.flatnonzero(changes)


def sorted_distinct(strings: pa.Array) -> tuple[pa.Array, Integers]:
    """`distinct`, in alphabetical order."""
    order, edges = alphabetical(strings)
    places = np.empty(len(order), np.int32)
    places[order] = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
    return strings.take(order.take(edges[:-1])), places


def as_list(strings: pa.Array) -> list[str]:
    listed: list[str] = strings.to_numpy(zero_copy_only=False).tolist()  # twice to_pylist's speed
    return listed


def rewrite(words: pa.Array, where: pa.Array, function: Callable[[str], str]) -> pa.Array:
    """Apply a Python function to the words that need it, in one call, with BETWEEN_WORDS."""
    if not where.true_count:
        return words
    [together] = joined(words.filter(where), np.array([where.true_count]), BETWEEN_WORDS)
    text = function(together.as_py())
    rewritten = pc.split_pattern(pa.array([text], TEXT), BETWEEN_WORDS).flatten()
    return pc.replace_with_mask(words, where, rewritten)


def each(words: pa.Array, where: Mask, function: Callable[[str], str]) -> pa.Array:
    """Apply a Python function to each word that needs it."""
    changed = pa.array(list(map(function, as_list(words.filter(where)))), TEXT)
    return pc.replace_with_mask(words, pa.array(where), changed)


def matches(strings: pa.Array, pattern: str, tried: Mask | None = None) -> Mask:
    """Which strings hold a regular expression, of all or of those ``tried``."""
    found = np.ones(len(strings), dtype=bool) if tried is None else tried.copy()
    if found.any():
        some = strings if tried is None else strings.filter(tried)
        found[found] = as_mask(pc.match_substring_regex(some, pattern))
    return found


def among(strings: pa.Array, listed: Iterable[str]) -> Mask:
    return as_mask(pc.is_in(strings, pa.array(listed, TEXT)))


def joined(strings: pa.Array, lengths: Integers, between: str) -> pa.Array:
    """Join each run of so many strings into one."""
    runs = pa.LargeListArray.from_arrays(np.append(0, np.cumsum(lengths)), strings)
    return pc.binary_join(runs, pa.scalar(between, TEXT))


def concatenated(strings: pa.Array, lengths: Integers) -> pa.Array:
    """`joined` with nothing between, and with no copy, for an array that is no slice."""
    _, offsets, data = strings.buffers()
    edges = np.frombuffer(offsets, np.int64).take(np.append(0, np.cumsum(lengths)))
    return pieces_of(np.frombuffer(data or b"", np.uint8), edges)


def pieces_of(data: Integers, edges: Integers) -> pa.Array:
    """The strings between neighbouring edges in UTF-8 data, with no copy."""
    buffers = [None, pa.py_buffer(edges), pa.py_buffer(data)]
    return pa.Array.from_buffers(TEXT, len(edges) - 1, buffers)


def slices(data: Integers, starts: Integers, stops: Integers) -> pa.Array:
    """Stretches of UTF-8 data, in order and apart, as strings."""
    edges = np.append(np.column_stack([starts, stops]), len(data))
    return pieces_of(data, edges).take(np.arange(0, 2 * len(starts), 2))


def not_ascii(strings: pa.Array) -> Mask:
    return ~as_mask(pc.string_is_ascii(strings))


def ranges(starts: Integers, lengths: Integers) -> Integers:
    """Several ranges, end to end.

    >>> ranges(np.array([5, 20]), np.array([2, 3])).tolist()
    [5, 6, 20, 21, 22]
    """
    ends = np.cumsum(lengths)
    places: Integers = np.repeat(starts - ends + lengths, lengths) + np.arange(lengths.sum())
    return places


def runs_of(ascending: Integers, step: int) -> tuple[Integers, Integers]:
    """The first and last number of each run that goes up by ``step``.

    >>> [ends.tolist() for ends in runs_of(np.array([1, 3, 9]), 2)]
    [[1, 9], [3, 9]]
    """
    breaks = np.ones(len(ascending) + 1, dtype=bool)
    breaks[1:-1] = np.diff(ascending) != step
    return ascending[breaks[:-1]], ascending[breaks[1:]]


def run_edges(*columns: NDArray[Any]) -> Integers:
    """Where each run of equal rows starts, and where the last one ends.

    >>> run_edges(np.array([7, 7, 8])).tolist()
    [0, 2, 3]
    """
    changes = np.zeros(len(columns[0]) + 1, dtype=bool)
    changes[0] = changes[-1] = True
    for column in columns:
        changes[1:-1] |= column[1:] != column[:-1]
    return np.flatnonzero(changes)


def seeded_draw(population: int, most: int) -> Integers:
    """Up to so many different places, in order, and the same ones every time."""
    return np.sort(np.random.default_rng(0).choice(population, min(population, most), False))


def sorted_set(numbers: Integers) -> Integers:
    """The different numbers in order, several times as fast as ``np.unique``."""
    ordered = np.sort(numbers)
    return ordered.take(run_edges(ordered)[:-1])


def sort_pairs(major: Integers, minor: Integers) -> tuple[Integers, Integers]:
    """Sort pairs of non-negative integers, by ``major`` first. Overwrites ``major``."""
    shift = int(minor.max(initial=0)).bit_length()
    if int(major.max(initial=0)).bit_length() + shift > 63:
        different, ranks = np.unique(major, return_inverse=True)
        ordered, minor = sort_pairs(ranks, minor)
        return different.take(ordered), minor
    # Packed into one integer, pairs sort several times as fast.
    major <<= shift
    major |= minor
    major.sort()
    minor = np.bitwise_and(major, (1 << shift) - 1, out=np.empty_like(minor), casting="unsafe")
    major >>= shift
    return major, minor


def look_up(keys: Integers, sorted_keys: Integers) -> Integers:
    """The place of each key among the sorted ones, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    places = np.searchsorted(sorted_keys, keys)
    return np.where(sorted_keys.take(places, mode="clip") == keys, places, -1)
