"""A whole collection as a stream of words: its shards, and one dictionary over them all."""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, distinct
from termsieve.progress import progress
from termsieve.threads import in_threads
from termsieve.words.characters import WordRules, standard_words
from termsieve.words.shards import Marker, Shard, batches, cut

GAP = -1
LONGEST_WORD = 1000  # characters. A longer one is data, and only its start is looked at.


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

    def documents_in(self, shard: int) -> slice:
        return slice(self.first_rows[shard], self.first_rows[shard + 1])

    def word_numbers(self, shard: int) -> Integers:
        """A shard's words in order, as places in `words`."""
        return self.word_of_piece[shard].take(self.shards[shard].tokens[::2])

    def locate(self, row: int) -> tuple[int, int, int]:
        """A document's shard, and the tokens at which it starts and stops."""
        number = int(np.searchsorted(self.first_rows, row, side="right")) - 1
        document = row - self.first_rows[number]
        start, stop = self.shards[number].starts[document : document + 2].tolist()
        return number, start, stop

    def excerpt(self, row: int, words: int) -> str:
        """The middle of a document, as written."""
        number, start, stop = self.locate(row)
        middle = (start + stop) // 2
        return self.shards[number].text(max(start, middle - words), min(stop, middle + words))

    def texts(self) -> Iterator[str]:
        for shard in self.shards:
            yield from shard.texts()


def scan(texts: Iterable[object], rules: WordRules, mark: Marker | None = None) -> Stream:
    """Cut any iterable of texts into shards, on every core, and merge them."""
    total = len(texts) if isinstance(texts, Sized) else None
    batched = progress(batches(texts, rules), "Reading words", total=total, unit="doc", size=len)
    return merge(list(in_threads(partial(cut, rules=rules, mark=mark), batched)), rules)


def merge(shards: list[Shard], rules: WordRules) -> Stream:
    """Give the shards one dictionary. Each different word is standardized once."""
    written = [shard.pieces.filter(shard.is_word) for shard in shards]
    forms, form_numbers = distinct(pa.concat_arrays([pa.array([], TEXT), *written]))
    if (pc.max(pc.binary_length(forms)).as_py() or 0) > LONGEST_WORD:
        forms = pc.utf8_slice_codeunits(forms, 0, 2 * LONGEST_WORD)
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
