"""A readable spelling for each term: the one that the documents use most."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, look_up, ranges, run_edges, sort_pairs
from termsieve.terms.occurrences import Reader
from termsieve.threads import in_threads


class Speller:
    """Spells terms when they are first asked for, since that takes a pass over the stream."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        phrases = {
            key: phrase.written for phrase, key in reader.lexicon.phrases.items() if key is not None
        }
        self._keys = np.array(sorted(phrases), np.int64)
        self._spellings = pa.array([phrases[key] for key in self._keys.tolist()], TEXT)

    def spell(self, keys: Integers) -> pa.Array:
        """The spellings of keys that occur in the stream."""
        missing = np.sort(keys[look_up(keys, self._keys) < 0])
        if len(missing):
            missing = missing.take(run_edges(missing)[:-1])
            known = np.append(self._keys, missing)
            spellings = pa.concat_arrays([self._spellings, _commonest(self._reader, missing)])
            order = np.argsort(known, kind="stable")
            self._keys, self._spellings = known.take(order), spellings.take(order)
        return self._spellings.take(np.searchsorted(self._keys, keys))


def _commonest(reader: Reader, keys: Integers) -> pa.Array:
    """Ties go to the first in the alphabet."""
    shards = range(len(reader.stream.shards))
    uses = pa.concat_tables(in_threads(partial(_spellings_in, reader, keys), shards))
    totals = uses.group_by(["term", "spelling"]).aggregate([("uses", "sum")])
    terms, counts = totals["term"].to_numpy(), totals["uses_sum"].to_numpy()
    most = np.zeros(len(keys), np.int64)
    np.maximum.at(most, terms, counts)
    winners = totals.filter(counts == most[terms]).group_by("term").aggregate([("spelling", "min")])
    return winners["spelling_min"].take(np.argsort(winners["term"].to_numpy())).combine_chunks()


def _spellings_in(reader: Reader, keys: Integers, number: int) -> pa.Table:
    """The wanted terms' spellings in one shard, and how often each is used."""
    found, words = reader.read(number), reader.stream.word_numbers(number)
    own, places = sort_pairs(found.keys, found.places)
    edges = run_edges(own)
    terms = np.repeat(look_up(own.take(edges[:-1]), keys), np.diff(edges))
    paired = reader.lexicon.stems.unpack(own)[1] >= 0

    # A unigram is one word, so its uses are added up before any string is made.
    singles = np.flatnonzero((terms >= 0) & ~paired)
    single_terms, single_words = sort_pairs(
        terms.take(singles), words.take(found.kept.take(places.take(singles)) // 2)
    )
    runs = run_edges(single_terms, single_words)

    # A bigram is spelled with the stop words that it bridges.
    pairs = np.flatnonzero((terms >= 0) & paired)
    starts = found.kept.take(places.take(pairs)) // 2
    lengths = found.kept.take(places.take(pairs) + 1) // 2 - starts + 1
    phrases = pa.LargeListArray.from_arrays(
        np.append(0, np.cumsum(lengths)),
        reader.stream.words.take(words.take(ranges(starts, lengths))),
    )
    spellings = [
        reader.stream.words.take(single_words.take(runs[:-1])),
        pc.binary_join(phrases, pa.scalar(" ", TEXT)),
    ]
    return pa.table(
        {
            "term": np.append(single_terms.take(runs[:-1]), terms.take(pairs)),
            "spelling": pa.concat_arrays(spellings),
            "uses": np.append(np.diff(runs), np.ones(len(pairs), np.int64)),
        }
    )
