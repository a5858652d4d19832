"""A collection after its one pass through the engine. Every Terms made from it shares this."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from termsieve.arrays import Integers, Mask, look_up
from termsieve.corpus.corpus import Corpus
from termsieve.language.codes import language_code
from termsieve.language.detection import Languages, detect
from termsieve.terms.bigrams import BigramScores, score_bigrams
from termsieve.terms.lexicon import build_lexicon
from termsieve.terms.occurrences import Reader
from termsieve.terms.recipe import Recipe
from termsieve.terms.spellings import Speller
from termsieve.terms.stems import Stems
from termsieve.terms.tallies import Candidates, count_candidates
from termsieve.words.characters import WORD_RULES
from termsieve.words.stream import scan

Documents = Corpus | Iterable[str | None]


@dataclass(frozen=True)
class Source:
    reader: Reader
    languages: Languages
    candidates: Candidates
    rows: pd.DataFrame | pd.Index  # what the input said of its documents

    @property
    def stems(self) -> Stems:
        return self.reader.lexicon.stems

    @property
    def is_bare(self) -> bool:
        """Whether the input was texts alone, in order."""
        return isinstance(self.rows, pd.RangeIndex)

    @cached_property
    def documents(self) -> pd.DataFrame:
        frame = self.rows
        if isinstance(frame, pd.Index):
            frame = pd.DataFrame({"label": pd.Series(index=frame.rename("id"), dtype="str")})
        languages = pa.array(self.languages.codes).take(self.languages.of_document)
        return frame.assign(language=pd.array(languages, dtype="str"))

    @cached_property
    def copies(self) -> Integers:
        return self.reader.stream.copies()

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.reader, self.candidates)

    @cached_property
    def protected(self) -> Integers:
        """The candidates that are protected phrases."""
        keys = [key for key in self.reader.lexicon.phrases.values() if key is not None]
        found = look_up(np.array(keys, np.int64), self.candidates.keys)
        return found[found >= 0]

    def test_bigrams(self, totals: Integers, least: int) -> tuple[Mask, BigramScores]:
        """Which candidates face the bigram test, and the scores of those seen ``least`` times."""
        first, second = self.stems.unpack(self.candidates.keys)
        tested = second >= 0
        tested[self.protected] = False
        return tested, score_bigrams(first, second, totals * tested, least)

    def names(self, candidates: Integers) -> pd.Index:
        names = self.stems.names(self.candidates.keys.take(candidates))
        return pd.Index(pd.array(names, dtype="str"), name="term")

    def spellings(self, candidates: Integers) -> pa.Array:
        return self.speller.spell(candidates)

    def find(self, names: Iterable[str]) -> Integers:
        """The candidate of each name, or -1."""
        return look_up(self.stems.keys_of(list(names)), self.candidates.keys)


def read_source(
    documents: Documents,
    recipe: Recipe,
    stems: Stems | None = None,
    among: tuple[str, ...] | None = None,
) -> Source:
    """Run the engine. A fitted vocabulary gives its ``stems`` and the languages it is ``among``."""
    _check_documents(documents)
    texts = documents.documents["text"] if isinstance(documents, Corpus) else documents
    stream = scan(texts, WORD_RULES[recipe.words])
    if isinstance(documents, Corpus):
        rows = documents.documents.drop(columns="text")
    else:
        rows = documents.index if isinstance(documents, pd.Series) else pd.RangeIndex(len(stream))
    if isinstance(documents, Corpus) and len(documents) and not recipe.language:
        languages = _stated_languages(rows["language"])
    else:
        languages = detect(stream, (recipe.language,) if recipe.language else among)
    reader = Reader(stream, build_lexicon(stream, recipe, languages, stems), recipe.bigrams)
    return Source(reader, languages, count_candidates(reader), rows)


def _stated_languages(column: pd.Series) -> Languages:
    codes = column.map({name: language_code(name) for name in column.unique()})
    commonest_first = codes.value_counts().index
    return Languages(tuple(commonest_first), commonest_first.get_indexer(codes))


def _check_documents(documents: object) -> None:
    if isinstance(documents, str | bytes | os.PathLike):
        raise TypeError(
            "Expected a list of documents, not one string or path. "
            "Put a single text in a list, and read files with read_corpus."
        )
    if isinstance(documents, pd.DataFrame):
        raise TypeError(
            "Expected documents, not a DataFrame. Pass its text column, or read_corpus."
        )
    if isinstance(documents, Mapping) or not isinstance(documents, Corpus | Iterable):
        raise TypeError(
            f"Expected a list of documents or a Corpus, not {type(documents).__name__}."
        )
