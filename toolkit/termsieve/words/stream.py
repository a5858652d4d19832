"""A whole collection as a stream of words: its shards, and one dictionary over them all."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, distinct
from termsieve.progress import progress
from termsieve.threads import in_threads
from termsieve.words.characters import WordRules, standard_words
from termsieve.words.shards import Shard, batches, cut

GAP = -1


@dataclass(frozen=True)
class Stream:
    rules: WordRules
    shards: list[Shard]
    words: pa.Array  # each different word, in standard form
    word_of_piece: list[Integers]  # by shard: a piece's place in `words`, or GAP

    def __len__(self) -> int:
        return int(self.first_rows[-1])

    @cached_property
    def first_rows(self) -> Integers:
        """The row of each shard's first document, and the end."""
        return np.cumsum([0, *map(len, self.shards)])

    def rows(self, shard: int) -> slice:
        return slice(self.first_rows[shard], self.first_rows[shard + 1])

    def word_numbers(self, shard: int) -> Integers:
        """A shard's words in order, as places in `words`."""
        return self.word_of_piece[shard].take(self.shards[shard].tokens[::2])

    def has_all(self, phrases: Iterable[str]) -> bool:
        """Whether the documents have every word of these phrases, given in standard form."""
        words = {word for phrase in phrases for word in phrase.split()}
        return bool(pc.is_in(self.words, pa.array(words, TEXT)).true_count == len(words))

    def excerpt(self, row: int, words: int) -> str:
        """The middle of a document, as written."""
        number = int(np.searchsorted(self.first_rows, row, side="right")) - 1
        shard, document = self.shards[number], row - self.first_rows[number]
        start, stop = shard.starts[document : document + 2].tolist()
        middle = (start + stop) // 2
        return shard.text(max(start, middle - words), min(stop, middle + words))

    def copies(self) -> Integers:
        """For each document, the first row that has the same words in the same order."""
        first: dict[bytes, int] = {}
        rows: list[int] = []
        for number, shard in enumerate(self.shards):
            words, edges = self.word_numbers(number), (shard.starts // 2).tolist()
            for start, stop in pairwise(edges):
                row = len(rows)
                # Documents with no words are not copies of one another.
                same = first.setdefault(words[start:stop].tobytes(), row) if stop > start else row
                rows.append(same)
        return np.array(rows)


def scan(texts: Iterable[object], rules: WordRules) -> Stream:
    """Cut any iterable of texts into shards, on every core, and merge them."""
    total = len(texts) if isinstance(texts, Sized) else None
    batched = progress(batches(texts), "Reading words", total=total, unit="doc", size=len)
    return merge(list(in_threads(partial(cut, rules=rules), batched)), rules)


def merge(shards: list[Shard], rules: WordRules) -> Stream:
    """Give the shards one dictionary. Each different word is standardized once."""
    written = [shard.pieces.filter(shard.is_word) for shard in shards]
    forms, form_numbers = distinct(pa.concat_arrays([pa.array([], TEXT), *written]))
    words, word_of_form = distinct(standard_words(forms, rules))
    word_numbers = word_of_form.take(form_numbers)
    word_of_piece: list[Integers] = []
    start = 0
    for shard, own in zip(shards, written, strict=True):
        numbers = np.full(len(shard.pieces), GAP, dtype=np.int32)
        numbers[shard.is_word] = word_numbers[start : start + len(own)]
        word_of_piece.append(numbers)
        start += len(own)
    return Stream(rules, shards, words, word_of_piece)
