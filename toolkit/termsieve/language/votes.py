"""What a document's words say of its language: its function words, or else all of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from termsieve.arrays import TEXT, Floats, Integers, not_ascii, ranges
from termsieve.language.stop_words import stop_list
from termsieve.threads import in_threads
from termsieve.words.stream import Stream

# English first. Other languages show by their accents or script, and would only blur the vote.
VOTERS = ("en", "pt", "es", "fr", "de", "it", "nl", "da", "no", "sv", "fi", "hu", "ru", "id")
PROSE = 0.15  # the share of function words that running text reaches
WORDS_READ = 100  # of each document
# Most English function words are words elsewhere too, such as "to" and "do" in Polish.
_ONLY_ENGLISH = """the and of that with this these those from have which you your they their there
    what when would should could were been it its it's don't about because he she his our"""
_IN_WORDFREQ = {"no": "nb", "hr": "sh", "bs": "sh", "sr": "sh"}


@dataclass(frozen=True)
class Votes:
    """By document, among the words read."""

    words: Floats
    accented: Floats  # the share of words that are not ASCII
    only_english: Floats
    shares: Floats  # by voter: the share that are its function words

    def share(self, code: str) -> Floats:
        if code not in VOTERS:
            return np.zeros(len(self.words))
        return self.shares[:, VOTERS.index(code)]

    @property
    def english(self) -> Any:
        english = self.share("en")
        leads = english > self.shares[:, 1:].max(axis=1)
        return leads & (english >= PROSE / 2) & (self.only_english > 0)


@cache
def _ballots() -> tuple[pa.Array, Floats]:
    """Every function word, and a row of tallies for each; then for other words, ASCII or not."""
    words = sorted({w for code in VOTERS for w in stop_list(code) if len(w) > 1})
    english = set(_ONLY_ENGLISH.split())
    rows = [
        [
            1,
            not word.isascii(),
            word in english,
            *(word in stop_list(code) for code in VOTERS),
        ]
        for word in [*words, "?", "¿"]
    ]
    return pa.array(words, TEXT), np.array(rows, dtype=np.float32)


def words_read(stream: Stream, rows: Integers) -> sparse.csr_array:
    """Some documents by words, taken at even steps, so that no abstract speaks for a paper."""

    def read(number: int) -> sparse.csr_array:
        shard = stream.shards[number]
        start, stop = rows.searchsorted(stream.first_rows[number : number + 2])
        own = rows[start:stop] - stream.first_rows[number]
        lengths = np.diff(shard.starts)[own] // 2
        taken = np.minimum(lengths, WORDS_READ)
        steps = ranges(np.zeros_like(taken), taken) * np.repeat(lengths / taken.clip(1), taken)
        tokens = shard.tokens.take(np.repeat(shard.starts[own], taken) + 2 * steps.astype(int))
        words = stream.word_of_piece[number].take(tokens)
        edges = np.append(0, np.cumsum(taken)).astype(np.int32)
        ones = np.ones(len(words), np.float32)
        return sparse.csr_array((ones, words, edges), (len(own), len(stream.words)))

    return sparse.vstack(list(in_threads(read, range(len(stream.shards)))), "csr")


def count_votes(stream: Stream, read: sparse.csr_array) -> Votes:
    function_words, ballots = _ballots()
    other = len(function_words) + not_ascii(stream.words)
    # Far cheaper than utf8_lower, and it misses only words such as "É".
    listed = pc.index_in(pc.ascii_lower(stream.words), function_words).fill_null(-1).to_numpy()
    cast = np.where(listed < 0, other, listed).astype(np.int32).take(read.indices)
    votes = sparse.csr_array((read.data, cast, read.indptr), (read.shape[0], len(ballots)))
    tallies = np.asfortranarray(votes @ ballots)
    shares = tallies[:, 1:] / tallies[:, :1].clip(1)
    return Votes(tallies[:, 0], shares[:, 0], shares[:, 1], shares[:, 2:])


def commonest_words(stream: Stream, counts: Floats) -> dict[str, float]:
    """The words that are counted most, in lower case, with their counts. Codes say nothing."""
    words: dict[str, float] = {}
    used = np.flatnonzero(counts)
    top = used[np.argsort(-counts[used], kind="stable")[: 2 * WORDS_READ]]
    for word, count in zip(stream.words.take(top).to_pylist(), counts[top].tolist(), strict=True):
        is_code = any(map(str.isdigit, word)) or (word.isascii() and len(word) < 3)
        if not is_code:
            words[word.lower()] = words.get(word.lower(), 0) + count
    return words


def commonness(words: dict[str, float], codes: Iterable[str]) -> dict[str, tuple[float, float]]:
    """By language: how common the words are in it, and the share that are everyday words there.

    Commonness is the mean of log10(uses in 100 million words), and 0 for a word that is rarer
    than one in a million. A language that wordfreq lacks is left out.
    """
    import wordfreq

    found = {}
    available = wordfreq.available_languages("small")
    for code in codes if words else ():
        if (name := _IN_WORDFREQ.get(code, code)) in available:
            table = wordfreq.get_frequency_dict(name, "small")
            logs = np.log10([table.get(word.casefold(), 1e-8) for word in words]) + 8
            mean, known = np.average([logs, logs > 1], axis=1, weights=list(words.values()))
            found[code] = (float(mean), float(known))
    return found
