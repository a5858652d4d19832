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
        self._keys: Integers = np.array(sorted(phrases), np.int64)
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
    rows = np.flatnonzero(counts == most.take(terms))
    winners = np.empty(len(keys), np.intp)
    winners[terms.take(rows)] = rows
    tied = rows[np.bincount(terms.take(rows)).take(terms.take(rows)) > 1]
    order = pc.sort_indices(totals.take(tied), [("term", "ascending"), ("spelling", "ascending")])
    tied = tied.take(order.to_numpy())
    firsts = tied.take(run_edges(terms.take(tied))[:-1])
    winners[terms.take(firsts)] = firsts
    return totals["spelling"].cast(TEXT).take(winners).combine_chunks()


def _spellings_in(reader: Reader, keys: Integers, number: int) -> pa.Table:
    """The wanted terms' spellings in one shard, and how often each is used."""
    found, words = reader.read(number), reader.stream.word_numbers(number)
    kept_words = found.kept >> 1

    # A unigram is one word, so its uses are added up before any string is made.
    singles = words.take(kept_words.take(found.places[: found.singles]))
    own, singles = sort_pairs(found.keys[: found.singles], singles)
    runs = run_edges(own, singles)
    single_terms = look_up(own.take(runs[:-1]), keys)
    wanted = np.flatnonzero(single_terms >= 0)
    single_spellings = reader.stream.words.take(singles.take(runs.take(wanted)))

    # A bigram is spelled with the stop words that it bridges.
    own, places = sort_pairs(found.keys[found.singles :], found.places[found.singles :])
    pair_terms = look_up(own, keys)
    places = places[pair_terms >= 0]
    starts = kept_words.take(places)
    lengths = kept_words.take(places + 1) - starts + 1
    spans = reader.stream.words.take(words.take(ranges(starts, lengths)))
    phrases = pa.LargeListArray.from_arrays(np.append(0, np.cumsum(lengths)), spans)
    spellings = [single_spellings, pc.binary_join(phrases, pa.scalar(" ", TEXT))]
    columns = {
        "term": np.append(single_terms.take(wanted), pair_terms[pair_terms >= 0]),
        "spelling": pa.concat_arrays(spellings).cast(pa.string()),  # which groups much faster
        "uses": np.append(np.diff(runs).take(wanted), np.ones(len(places), np.int64)),
    }
    return pa.table(columns)
