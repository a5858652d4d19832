"""A readable spelling for each term: the one that the documents use most."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, distinct, look_up, ranges, run_edges, sort_pairs
from termsieve.progress import progress
from termsieve.terms.occurrences import Reader
from termsieve.terms.tallies import Candidates
from termsieve.threads import in_threads

_TERMS_AT_ONCE = 16_000  # their spellings fit in the processor's cache

Uses = tuple[Integers, pa.Array, Integers]  # ascending terms, spellings, and how often each is used


class Speller:
    """Spells terms when they are first asked for, since that takes a pass over the stream."""

    def __init__(self, reader: Reader, candidates: Candidates) -> None:
        self._reader, self._candidates = reader, candidates
        phrases = {
            key: phrase.written for phrase, key in reader.lexicon.phrases.items() if key is not None
        }
        self._spellings = pa.array(phrases.values(), TEXT)
        self._places = np.full(len(candidates.keys), -1, np.int32)  # in _spellings, by candidate
        protected = look_up(np.array(list(phrases), np.int64), candidates.keys)
        self._places[protected[protected >= 0]] = np.flatnonzero(protected >= 0)

    def spell(self, candidates: Integers) -> pa.Array:
        wanted = np.zeros(len(self._places), dtype=bool)
        wanted[candidates] = True
        missing = np.flatnonzero(wanted & (self._places < 0))
        if len(missing):
            spellings = pa.concat_arrays([self._spellings, *self._find(missing)])
            self._places[missing] = np.arange(len(self._spellings), len(spellings))
            self._spellings = spellings
        return self._spellings.take(self._places.take(candidates))

    def _find(self, candidates: Integers) -> list[pa.Array]:
        terms = np.full(len(self._places), -1, np.int32)
        terms[candidates] = np.arange(len(candidates))

        def in_shard(number: int) -> list[Uses]:
            own = terms.take(self._candidates.numbers[number])
            return _uses(self._reader, number, own) if (own >= 0).any() else []

        shards = progress(range(len(self._candidates.numbers)), "Spelling terms", unit="shard")
        uses = [part for parts in in_threads(in_shard, shards) for part in parts]
        firsts = range(0, len(candidates), _TERMS_AT_ONCE)
        return list(in_threads(partial(_commonest, uses), firsts))


def _uses(reader: Reader, number: int, terms_of_shard: Integers) -> list[Uses]:
    """The unigrams' and bigrams' spellings in a shard. A term of -1 is not wanted."""
    found, words = reader.read(number), reader.stream.word_numbers(number)
    strings, kept_words = reader.stream.words, found.kept >> 1

    # A unigram's use is told by its word, so that equal ones add up, and a bigram's by its place.
    singles = words.take(kept_words.take(found.places[: found.singles])) + len(kept_words)
    keys, details = sort_pairs(found.keys, np.append(singles, found.places[found.singles :]))
    runs = run_edges(keys, details)
    terms: Integers = np.repeat(terms_of_shard, np.diff(run_edges(keys.take(runs[:-1]))))
    details, counts = details.take(runs[:-1]), np.diff(runs).astype(np.int32)
    single = np.flatnonzero((terms >= 0) & (details >= len(kept_words)))
    pair = np.flatnonzero((terms >= 0) & (details < len(kept_words)))

    # A bigram is spelled with the stop words that it bridges.
    starts = kept_words.take(details.take(pair))
    lengths = kept_words.take(details.take(pair) + 1) - starts + 1
    spans = strings.take(words.take(ranges(starts, lengths)))
    phrases = pa.LargeListArray.from_arrays(np.append(0, np.cumsum(lengths)), spans)
    return [
        (terms[single], strings.take(details[single] - len(kept_words)), counts[single]),
        (terms[pair], pc.binary_join(phrases, pa.scalar(" ", TEXT)), counts[pair]),
    ]


def _commonest(uses: list[Uses], first: int) -> pa.Array:
    """The spellings of a range of terms. Ties go to the first in the alphabet."""
    bounds = np.array([first, first + _TERMS_AT_ONCE], np.int32)
    spans = [slice(*terms.searchsorted(bounds).tolist()) for terms, _, _ in uses]
    owners, strings, times = (
        [part[span] for part, span in zip(column, spans, strict=True)]
        for column in zip(*uses, strict=True)
    )
    spellings, numbers = distinct(pa.concat_arrays(strings))
    pairs: Integers = np.concatenate(owners, dtype=np.int64) * len(spellings) + numbers
    pairs, counts = sort_pairs(pairs, np.concatenate(times))
    runs = run_edges(pairs)[:-1]
    totals = np.add.reduceat(counts, runs, dtype=np.int64)
    terms, numbers = np.divmod(pairs.take(runs), len(spellings))
    edges = run_edges(terms)
    leading = totals == np.repeat(np.maximum.reduceat(totals, edges[:-1]), np.diff(edges))
    leaders = pa.table({"term": terms[leading], "spelling": spellings.take(numbers[leading])})
    ordered = leaders.sort_by([("term", "ascending"), ("spelling", "ascending")])["spelling"]
    return ordered.take(run_edges(terms[leading])[:-1]).combine_chunks()
