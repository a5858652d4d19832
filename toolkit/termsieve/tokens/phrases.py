"""Find a recipe's protected words and phrases, and its stop phrases, in a stream."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, among
from termsieve.words.characters import WordRules, is_word_character
from termsieve.words.stream import GAP, Stream, scan


@dataclass(frozen=True)
class Phrase:
    """Words in standard form, and any signs around and between them, as in C++ or TCP/IP."""

    written: str
    before: str
    parts: tuple[str, ...]  # words and gaps in turn; a gap that a phrase could span is " "
    after: str

    @property
    def text(self) -> str:
        return re.sub(r"\s+", " ", self.before + "".join(self.parts) + self.after)

    @property
    def is_one_word(self) -> bool:
        return self.parts == (self.text,)

    def compared_as(self, words: Mapping[str, str]) -> "Phrase":
        return replace(self, parts=tuple(words.get(part, part) for part in self.parts))


@lru_cache(maxsize=64)
def parse_phrases(entries: tuple[str, ...], rules: WordRules) -> tuple[Phrase, ...]:
    """Read entries as the text is read. One with no word in it has no parts."""

    def signs(characters: Iterable[str]) -> str:
        return "".join(takewhile(lambda c: not is_word_character(c, True), characters))

    stream = scan(entries, rules)
    phrases = []
    for number, shard in enumerate(stream.shards):
        forms = _pieces(stream, stream.words, number)
        for entry, start, stop in zip(
            entries[stream.documents_in(number)], shard.starts, shard.starts[1:], strict=False
        ):
            parts = tuple(forms[piece] for piece in shard.tokens[start:stop][:-1])
            before, after = signs(entry), signs(reversed(entry))[::-1]
            if parts:  # a technical word holds the signs of C++ itself
                before = before.removesuffix(signs(parts[0]))
                after = after.removeprefix(signs(reversed(parts[-1]))[::-1])
            # A hyphen or a space at either end is no part of a phrase: the text's are not compared.
            before, after = (gap if gap.strip("- ") else "" for gap in (before, after))
            phrases.append(Phrase(entry, before, parts, after))
    return tuple(phrases)


class PhraseFinder:
    """Python looks only at the places where a phrase's first two words stand.

    ``words`` is what each of the stream's words is compared as.
    """

    def __init__(self, phrases: Iterable[Phrase], stream: Stream, words: pa.Array) -> None:
        self._stream, self._words = stream, words
        self._phrases: dict[tuple[str, ...], list[Phrase]] = {}
        for phrase in sorted(phrases, key=lambda phrase: -len(phrase.text)):
            self._phrases.setdefault(phrase.parts, []).append(phrase)
        self._lengths = sorted({len(parts) for parts in self._phrases}, reverse=True)
        self._alone = among(words, [parts[0] for parts in self._phrases if len(parts) == 1])
        self._first = among(words, [parts[0] for parts in self._phrases if len(parts) > 1])
        self._second = among(words, [parts[2] for parts in self._phrases if len(parts) > 1])

    def find(self, number: int) -> Iterator[tuple[int, Phrase]]:
        """The first token of each match in a shard. The leftmost wins, then the longest."""
        shard, words = self._stream.shards[number], self._stream.word_numbers(number)
        possible = self._alone.take(words)
        possible[:-1] |= self._first.take(words[:-1]) & self._second.take(words[1:])
        forms = _pieces(self._stream, self._words, number) if possible.any() else []
        free = 0
        for start in (2 * np.flatnonzero(possible)).tolist():
            if start < free:
                continue
            ahead = [forms[p] for p in shard.tokens[start : start + self._lengths[0] + 1].tolist()]
            before = forms[shard.tokens[start - 1]] if start else shard.opening
            matches = (
                phrase
                for length in self._lengths
                if length < len(ahead)
                for phrase in self._phrases.get(tuple(ahead[:length]), ())
                if before.endswith(phrase.before) and ahead[length].startswith(phrase.after)
            )
            if phrase := next(matches, None):
                free = start + len(phrase.parts)
                yield start, phrase


def _pieces(stream: Stream, words: pa.Array, number: int) -> list[str]:
    """Each piece of a shard, in the form in which phrases are compared."""
    shard, numbers = stream.shards[number], stream.word_of_piece[number]
    standard = words.take(pa.array(numbers, mask=numbers == GAP))
    gaps = pc.if_else(shard.bridges, pa.scalar(" ", TEXT), shard.pieces)
    forms: list[str] = pc.coalesce(standard, gaps).to_pylist()
    return forms
