"""Where each term stands in the text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termsieve.arrays import Integers
from termsieve.terms.lexicon import BREAK, SKIP, Lexicon
from termsieve.terms.phrases import PhraseFinder
from termsieve.terms.stems import UNKNOWN
from termsieve.words.stream import Stream


@dataclass(frozen=True)
class Occurrences:
    """Every use of a term in one shard."""

    keys: Integers
    places: Integers  # of each use's first word in `kept`. A pair's second word is the next.
    kept: Integers  # the tokens that a bigram does not bridge
    singles: int  # how many of the uses are of one word. They come first.


@dataclass(frozen=True)
class Reader:
    """Reads a stream's shards as terms."""

    stream: Stream
    lexicon: Lexicon
    bigrams: bool

    def read(self, number: int) -> Occurrences:
        stems = self.lexicon.stems
        codes = self._codes(number)
        phrase_tokens, phrase_keys = self._mark_phrases(number, codes)
        # With the bridged tokens gone, a bigram is two stems side by side.
        kept = np.flatnonzero(codes != SKIP)
        codes = codes.take(kept)
        is_stem = codes >= 0
        singles = np.flatnonzero(is_stem)
        pairs = np.flatnonzero(is_stem[:-1] & is_stem[1:]) if self.bigrams else singles[:0]
        keys = (
            stems.pack(codes.take(singles)),
            stems.pack(codes.take(pairs), codes[1:].take(pairs)),
            phrase_keys,
        )
        places = singles, pairs, np.searchsorted(kept, phrase_tokens)
        return Occurrences(np.concatenate(keys), np.concatenate(places), kept, len(singles))

    def _codes(self, number: int) -> Integers:
        """Each token's code, in its document's language."""
        shard = self.stream.shards[number]
        readings, local = np.unique(
            self.lexicon.readings[self.stream.rows(number)], return_inverse=True
        )
        table: Integers = np.tile(
            np.where(shard.bridges, SKIP, BREAK).astype(np.int32), (len(readings), 1)
        )
        words = self.stream.word_of_piece[number][shard.is_word]
        for row, reading in zip(table, readings, strict=True):
            row[shard.is_word] = self.lexicon.codes[reading].take(words)
        cells = shard.tokens
        if len(readings) > 1:
            cells = np.repeat(local * table.shape[1], np.diff(shard.starts)) + cells
        return table.take(cells, mode="clip")  # "clip" is quicker than a check

    def _mark_phrases(self, number: int, codes: Integers) -> tuple[Integers, Integers]:
        """Overwrite the codes of phrases. Give the first token and key of those of two stems."""
        found: list[tuple[int, int]] = []
        for start, phrase in self._finder.find(number) if self.lexicon.phrases else ():
            key, last = self.lexicon.phrases[phrase], start + len(phrase.parts) - 1
            codes[start : last + 1] = SKIP
            if key is None:
                continue
            first, second = self.lexicon.stems.unpack(np.array(key))
            if key != UNKNOWN and second < 0:
                codes[start] = first
            else:
                codes[start] = codes[last] = BREAK
                found += [(start, key)] if key != UNKNOWN else []
        tokens, keys = np.array(found, dtype=np.int64).reshape(-1, 2).T
        return tokens, keys

    @cached_property
    def _finder(self) -> PhraseFinder:
        return PhraseFinder(list(self.lexicon.phrases), self.stream)
