"""Count the candidate terms of one shard, and give those of all shards one numbering."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from termsieve.arrays import Integers, run_edges, sort_pairs
from termsieve.counting.keys import pack, unpack
from termsieve.counting.uses import Uses
from termsieve.threads import in_threads
from termsieve.words.shards import Shard

_KEYS_IN_RANGE = 250_000  # few enough to sort within the processor's cache
_SAMPLED = 1000  # one key in so many decides where the ranges meet


def documents_of_links(shard: Shard, uses: Uses) -> Integers:
    links = np.diff(uses.chain.words.searchsorted((shard.starts // 2).astype(np.int32)))
    return np.repeat(np.arange(len(shard), dtype=np.int32), links)


def tally(shard: Shard, uses: Uses) -> tuple[sparse.csc_array, Integers]:
    """Documents by terms, and each term's total. A term's uses in one document lie together."""
    documents = documents_of_links(shard, uses).take(uses.firsts)
    opens_cell = np.ones(len(documents) + 1, dtype=bool)
    np.not_equal(documents[1:], documents[:-1], out=opens_cell[1:-1])
    opens_cell[uses.edges] = True
    cells = np.flatnonzero(opens_cell)
    columns = np.cumsum(opens_cell, dtype=np.int32).take(uses.edges) - 1
    parts = _narrow(np.diff(cells)), documents.take(cells[:-1]), columns
    counts = sparse.csc_array(parts, shape=(len(shard), len(uses.lengths)))
    return counts, _narrow(np.diff(uses.edges))


def _narrow(counts: Integers) -> Integers:
    """Counts are most of a large collection's memory, and nearly all are small."""
    return counts.astype(np.min_scalar_type(counts.max(initial=0)))


def merge(
    keys: Sequence[list[Integers]], totals: Sequence[Integers], forms: int
) -> tuple[Integers, Integers, list[Integers]]:
    """From each shard's keys, by round, to all the keys, their totals, and each shard's numbers."""
    index_type = sparse.get_index_dtype(maxval=sum(map(len, totals)))
    numbers = [np.empty(len(own), index_type) for own in totals]
    all_keys: list[Integers] = [np.zeros(0, np.int64)]
    all_totals = all_keys.copy()
    done = [0] * len(keys)
    for of_round in zip(*keys, strict=True):
        shards = []
        for shard, own in enumerate(of_round):
            if done[shard]:  # the heads were numbered in the round before
                heads, lasts = unpack(own, forms)
                own = pack(
                    numbers[shard].take(heads - forms).astype(np.int64) + forms, lasts, forms
                )
            part = slice(done[shard], done[shard] + len(own))
            shards.append((own, totals[shard][part], numbers[shard][part]))
            done[shard] = part.stop
        _merge_round(shards, all_keys, all_totals)
    return np.concatenate(all_keys), np.concatenate(all_totals), numbers


def _merge_round(
    shards: list[tuple[Integers, Integers, Integers]],
    all_keys: list[Integers],
    all_totals: list[Integers],
) -> None:
    """Add the shards' keys and totals, a range of keys at a time, and fill in their numbers."""
    sample = np.sort(np.concatenate([keys[::_SAMPLED] for keys, _, _ in shards]))
    step = _KEYS_IN_RANGE // _SAMPLED
    pivots: Integers = np.r_[0, sample[step::step], np.iinfo(np.int64).max]
    cuts = [keys.searchsorted(pivots).tolist() for keys, _, _ in shards]

    def merge_range(part: int) -> tuple[Integers, Integers, Integers]:
        spans = [(own, slice(*cut[part : part + 2])) for own, cut in zip(shards, cuts, strict=True)]
        keys = np.concatenate([keys[span] for (keys, _, _), span in spans])
        totals = np.concatenate([totals[span] for (_, totals, _), span in spans], dtype=float)
        keys, origins = sort_pairs(keys, np.arange(len(keys)))
        edges = run_edges(keys)
        places = np.empty(len(keys), np.intp)
        places[origins] = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        return keys.take(edges[:-1]), np.bincount(places, totals).astype(np.int64), places

    before = sum(map(len, all_keys))
    for part, (keys, totals, places) in enumerate(in_threads(merge_range, range(len(pivots) - 1))):
        for (_, _, numbers), cut in zip(shards, cuts, strict=True):
            start, stop = cut[part : part + 2]
            numbers[start:stop], places = places[: stop - start] + before, places[stop - start :]
        all_keys.append(keys)
        all_totals.append(totals)
        before += len(keys)
