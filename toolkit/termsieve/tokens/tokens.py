"""The record of every word of a collection: its form, and its fate."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from termsieve.arguments import checked
from termsieve.arrays import Integers, Mask, as_list, ranges
from termsieve.language.detection import Languages
from termsieve.threads import beside, in_threads
from termsieve.tokens import context
from termsieve.tokens.fates import PASSAGES, SKIPPABLE, Fate
from termsieve.tokens.lexicon import Lexicon, build_lexicon
from termsieve.tokens.marked_text import MarkedText
from termsieve.tokens.passages import find_passages
from termsieve.tokens.settings import TokenSettings
from termsieve.tokens.verdicts import Kind
from termsieve.words.cases import Cases
from termsieve.words.characters import WORD_RULES
from termsieve.words.stream import Stream, scan

Value = TypeVar("Value", bound=np.generic)


def scan_with_passages(texts: Iterable[object], settings: TokenSettings) -> Stream:
    skipped = {SKIPPABLE[name] for name in settings.skip}.intersection(PASSAGES)
    mark = partial(find_passages, skipped) if skipped else None
    return scan(texts, WORD_RULES[settings.words], mark)


@dataclass(frozen=True)
class Record:
    """What became of one shard's words."""

    codes: Integers  # by word: its form, or minus its Fate
    kinds: Integers  # by word
    shouted: Integers  # the words that would be acronyms, but for the capitals around them
    protected: Integers  # a row for each use: its first and last word, its first and second form


@dataclass(frozen=True, repr=False)
class Tokens:
    """Each word of the documents, with its form and its fate. Get one from `Terms.tokens`.

    >>> from termsieve import generate_terms
    >>> print(generate_terms(["The 2 soils", "Wet soil"]).tokens.of(0).fillna(""))
        word  form       fate
    0    The        stop word
    1      2           number
    2  soils  soil       kept
    """

    stream: Stream
    settings: TokenSettings
    languages: Languages
    cases: Cases
    lexicon: Lexicon
    ids: pd.Index
    is_typed: bool = False  # a word that the user types in capitals is meant as an acronym
    name_terms: Callable[[Integers], list[str]] | None = None  # from rows of forms

    @classmethod
    def of_stream(
        cls, stream: Stream, settings: TokenSettings, languages: Languages, ids: pd.Index
    ) -> Self:
        """Judge a ``stream``'s words under ``settings``, in its documents' ``languages``.

        ``ids`` name the documents.
        """
        cases = partial(Cases.of, stream.words, languages.codes[0])
        lexicon = partial(build_lexicon, stream, settings, languages)
        both = beside(cases, lexicon) if len(stream.shards) > 1 else (cases(), lexicon())
        return cls(stream, settings, languages, *both, ids)

    @classmethod
    def of_typed(cls, texts: tuple[str, ...], settings: TokenSettings, language: str) -> Self:
        """``texts`` that a user has typed, read under the same ``settings`` in a ``language``."""
        stream = scan(texts, WORD_RULES[settings.words])
        languages = Languages((language,), np.zeros(len(texts), np.intp))
        tokens = cls.of_stream(stream, settings, languages, pd.RangeIndex(len(texts)))
        return replace(tokens, is_typed=True)

    @checked
    def of(self, id: Hashable) -> pd.DataFrame:
        """The words of the document with this ``id``, in order: ``word``, ``form`` and ``fate``.

        The form is the name of the term that the word counts for, and is missing if there is none.
        In a notebook the table shows as the text, marked by fate.
        """
        rows = self.ids.get_indexer_for([id])
        if len(rows) != 1 or rows[0] < 0:
            count = "No" if rows[0] < 0 else "More than one"
            raise ValueError(f"{count} document has the id {id!r}. See terms.documents.index.")
        number, start, stop = self.stream.locate(rows[0])
        shard, record = self.stream.shards[number], self.record(number)
        forms = np.column_stack([record.codes, np.full_like(record.codes, -1)])
        for first, last, *own in record.protected:
            forms[first : last + 1] = own
        forms, codes = forms[start // 2 : stop // 2], record.codes[start // 2 : stop // 2]
        names = np.full(len(codes), None, dtype=object)
        if self.name_terms:
            names[forms[:, 0] >= 0] = self.name_terms(forms[forms[:, 0] >= 0])
        pieces = as_list(shard.pieces.take(shard.tokens[start:stop]))
        fates = [Fate(fate).label for fate in (-codes).clip(0).tolist()]
        table = MarkedText({"word": pieces[::2], "form": names, "fate": fates}, dtype="str")
        table.gaps = [*pieces[1:-1:2], shard.text(stop - 1, stop)][: len(table)]
        return table

    @property
    def fates(self) -> pd.Series:
        """How many words met each fate, in the whole collection."""
        uses = self.census.groupby("fate")["uses"].sum()
        labels = pd.Index([Fate(fate).label for fate in uses.index], name="fate")
        return uses.groupby(labels, sort=False).sum().rename("words")

    @cached_property
    def census(self) -> pd.DataFrame:
        """The ``uses`` of each of the stream's words, by ``fate``."""
        return self.count_fates(np.ones(len(self.stream.words), dtype=bool))

    def count_fates(self, wanted: Mask) -> pd.DataFrame:
        """`census` for the ``wanted`` words of the stream."""

        def count(number: int) -> tuple[Integers, Integers]:
            places = np.flatnonzero(self.by_word(number, wanted))
            fates = (-self.record(number).codes.take(places)).clip(0) if len(places) else places
            words = self.stream.word_numbers(number).take(places).astype(np.int64)
            return np.unique(words * len(Fate) + fates, return_counts=True)

        nothing = np.zeros((2, 0), np.int64)
        pairs, uses = np.hstack([nothing, *in_threads(count, range(len(self.stream.shards)))])
        totals = pd.Series(uses).groupby(pairs).sum()
        words, fates = np.divmod(totals.index.to_numpy(), len(Fate))
        return pd.DataFrame({"word": words, "fate": fates, "uses": totals.to_numpy()})

    def record(self, number: int) -> Record:
        """Apply the rules to shard ``number``. Counting, `of` and `explain` read the result."""
        shard, lexicon = self.stream.shards[number], self.lexicon
        codes = self.by_word(number, lexicon.codes)
        kinds = shouted = codes[:0]
        if self.stream.rules.technical or self.settings.phrases == "whole":
            kinds = self.by_word(number, lexicon.kinds)
        if self.stream.rules.technical and not self.is_typed:
            shouted = context.shouted(shard, kinds, self.by_word(number, self._has_lower_case))
            acronyms = shouted[kinds.take(shouted) == Kind.ACRONYM]
            plain = self.at(number, acronyms, lexicon.other_codes)
            codes[acronyms] = np.where(
                lexicon.is_bound[plain.clip(0)] & (plain >= 0), -Fate.STOP_WORD, plain
            )
            kinds[shouted] = Kind.OTHER
        protected = []
        for first, last, written in self._listed_phrases(number):
            forms = lexicon.protected.get(written)
            codes[first : last + 1] = -(Fate.PROTECTED if forms else Fate.STOP_PHRASE)
            protected += [(first, last, *forms, -1)[:4]] if forms else []
        starts, stops, fates = shard.marks.T
        lengths = (stops - starts) // 2
        codes[ranges(starts // 2, lengths)] = np.repeat(-fates, lengths)
        uses = np.array(protected, np.int64).reshape(-1, 4)
        return Record(codes, kinds, shouted, uses[codes.take(uses[:, 0]) == -Fate.PROTECTED])

    def _listed_phrases(self, number: int) -> Iterator[tuple[int, int, str]]:
        shard = self.stream.shards[number]
        dialects = self.lexicon.dialect_of_document[self.stream.documents_in(number)]
        for dialect in np.unique(dialects) if self.lexicon.finders else ():
            found = list(self.lexicon.finders[dialect].find(number))
            documents = shard.documents_of(np.array([start for start, _ in found], np.intp))
            for (start, phrase), own in zip(found, dialects.take(documents), strict=True):
                if own == dialect:
                    yield start // 2, (start + len(phrase.parts)) // 2, phrase.written

    def by_word(self, number: int, table: NDArray[Value]) -> NDArray[Value]:
        """Spread a ``table``, of words or of dialects by words, over shard ``number``."""
        shard, words = self.stream.shards[number], self.stream.word_of_piece[number]
        if not len(shard.tokens):
            return np.zeros(0, table.dtype)
        by_piece, cells = table.take(words, axis=-1), shard.tokens[::2]
        if table.size > len(self.stream.words):
            rows = self.lexicon.dialect_of_document[self.stream.documents_in(number)]
            cells = np.repeat(rows * len(words), np.diff(shard.starts) // 2) + cells
        return by_piece.take(cells, mode="clip")  # "clip" is quicker than a check

    def at(self, number: int, places: Integers, table: NDArray[Value]) -> NDArray[Value]:
        """`by_word` of a ``table``, for some ``places`` among the words of shard ``number``."""
        shard = self.stream.shards[number]
        rows: Integers | int = 0
        if len(table) > 1:
            dialects = self.lexicon.dialect_of_document[self.stream.documents_in(number)]
            rows = dialects.take(shard.documents_of(2 * places))
        words = self.stream.word_of_piece[number].take(shard.tokens.take(2 * places))
        found: NDArray[Value] = table[rows, words]
        return found

    @cached_property
    def identities(self) -> pa.Array:
        """The stream's words in lower case, but for the acronyms that their capitals set apart."""
        is_acronym = (self.lexicon.kinds == Kind.ACRONYM).any(axis=0)
        return pc.if_else(is_acronym, self.stream.words, self.cases.lower)

    @cached_property
    def _has_lower_case(self) -> Mask:
        """By word: it has a letter that is no capital."""
        found: Mask = ~self.cases.is_upper & (self.lexicon.codes != -Fate.NUMBER).any(axis=0)
        return found

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {fate}" for fate, count in self.fates.items())
        return f"Tokens: {self.fates.sum():,} words in {len(self.ids):,} documents: {counts}"
