"""Count every candidate term: `tally` for one shard, `merge` for all of them."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from termsieve.arrays import Integers, Mask, run_edges, sort_pairs
from termsieve.progress import progress
from termsieve.terms.occurrences import Reader
from termsieve.threads import in_threads

_KEYS_IN_RANGE = 250_000  # few enough to sort within the processor's cache
_SAMPLED = 1000  # one key in so many decides where the ranges meet


@dataclass(frozen=True)
class Tally:
    """One shard's counts."""

    keys: Integers  # sorted
    totals: Integers
    counts: sparse.csc_array  # documents by keys


def tally(reader: Reader, number: int) -> Tally:
    """One sort brings together the uses of a term, and among them those of a document."""
    shard, found = reader.stream.shards[number], reader.read(number)
    lengths = np.diff(np.searchsorted(found.kept, shard.starts))
    documents: Integers = np.repeat(np.arange(len(shard), dtype=np.int32), lengths).take(
        found.places
    )
    keys, documents = sort_pairs(found.keys, documents)
    cells = run_edges(keys, documents)
    keys = keys.take(cells[:-1])
    columns = run_edges(keys)
    counts = sparse.csc_array(
        (_narrow(np.diff(cells)), documents.take(cells[:-1]), columns.astype(np.int32)),
        shape=(len(shard), len(columns) - 1),
    )
    return Tally(keys.take(columns[:-1]), _narrow(np.diff(cells.take(columns))), counts)


def _narrow(counts: Integers) -> Integers:
    """Counts are most of a large collection's memory, and nearly all are small."""
    return counts.astype(np.min_scalar_type(counts.max(initial=0)))


@dataclass(frozen=True)
class Candidates:
    """The counts of every unigram and bigram, chosen or not. Their order is alphabetical."""

    keys: Integers
    totals: Integers
    blocks: list[sparse.csc_array]  # by shard
    numbers: list[Integers]  # by shard: the candidate in each column of its block

    def totals_in(self, rows: Mask | None) -> Integers:
        """Each candidate's occurrences in some of the documents."""
        if rows is None:
            return self.totals
        totals, start = np.zeros_like(self.totals), 0
        for block, numbers in zip(self.blocks, self.numbers, strict=True):
            totals[numbers] += rows[start : start + block.shape[0]].astype(np.int32) @ block
            start += block.shape[0]
        return totals

    def counts_of(self, chosen: Integers) -> sparse.csr_array:
        """Documents by the chosen candidates."""
        columns = np.full(len(self.keys), -1, dtype=np.int32)
        columns[chosen] = np.arange(len(chosen))
        return self.matrix(columns, len(chosen))

    def matrix(self, columns: Integers, width: int) -> sparse.csr_array:
        """Put each candidate in its column. Columns ascend, and -1 leaves a candidate out."""

        def rows(number: int) -> sparse.csr_array:
            targets = columns.take(self.numbers[number]).astype(np.int32, copy=False)
            wanted = np.flatnonzero(targets >= 0)
            block = self.blocks[number][:, wanted].tocsr()
            parts = block.data, targets.take(wanted).take(block.indices)
            return sparse.csr_array((*parts, block.indptr), shape=(block.shape[0], width))

        blocks = list(in_threads(rows, range(len(self.blocks))))
        # SciPy widens the indices if the whole needs it.
        whole = sparse.vstack(blocks or [sparse.csr_array((0, width))], "csr")
        blocks.clear()
        whole.data = whole.data.astype(np.int64)
        return whole


def merge(tallies: list[Tally]) -> Candidates:
    """Number the keys of all shards and add up their totals, a range of keys at a time."""
    nothing = np.zeros(0, np.int64)
    sample = np.sort(np.concatenate([nothing, *(tally.keys[::_SAMPLED] for tally in tallies)]))
    step = _KEYS_IN_RANGE // _SAMPLED
    pivots: Integers = np.r_[0, sample[step::step], np.iinfo(np.int64).max]
    cuts = [tally.keys.searchsorted(pivots).tolist() for tally in tallies]
    index_type = sparse.get_index_dtype(maxval=sum(len(tally.keys) for tally in tallies))
    numbers = [np.empty(len(tally.keys), index_type) for tally in tallies]

    def merge_range(part: int) -> tuple[Integers, Integers, Integers]:
        spans = [(t, slice(*cut[part : part + 2])) for t, cut in zip(tallies, cuts, strict=True)]
        keys = np.concatenate([nothing, *(tally.keys[span] for tally, span in spans)])
        totals = np.concatenate([nothing, *(tally.totals[span] for tally, span in spans)])
        keys, origins = sort_pairs(keys, np.arange(len(keys)))
        edges = run_edges(keys)
        places = np.empty(len(keys), np.intp)
        places[origins] = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        return keys.take(edges[:-1]), np.bincount(places, totals).astype(np.int64), places

    all_keys, all_totals, before = [], [], 0
    for part, (keys, totals, places) in enumerate(in_threads(merge_range, range(len(pivots) - 1))):
        for own, cut in zip(numbers, cuts, strict=True):
            start, stop = cut[part : part + 2]
            own[start:stop], places = places[: stop - start] + before, places[stop - start :]
        all_keys.append(keys)
        all_totals.append(totals)
        before += len(keys)
    blocks = [tally.counts for tally in tallies]
    return Candidates(np.concatenate(all_keys), np.concatenate(all_totals), blocks, numbers)


def count_candidates(reader: Reader) -> Candidates:
    shards = progress(range(len(reader.stream.shards)), "Counting terms", unit="shard")
    return merge(list(in_threads(partial(tally, reader), shards)))
