"""The documents that a user gives: their Tokens, and what the input said of each."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from termsieve.arrays import Integers
from termsieve.corpus.corpus import Corpus
from termsieve.corpus.duplicates import first_copies
from termsieve.language.codes import language_code
from termsieve.language.detection import Languages, detect
from termsieve.tokens.settings import TokenSettings
from termsieve.tokens.tokens import Tokens, scan_with_passages
from termsieve.words.stream import Stream

Documents = Corpus | Iterable[str | None]


@dataclass(frozen=True)
class Rows:
    """The rows of a matrix."""

    given: pd.DataFrame | pd.Index  # a Corpus's columns but the text, or else only ids
    stream: Stream
    languages: Languages
    report: pd.DataFrame | None = None  # a Corpus's: what became of each input

    @property
    def ids(self) -> pd.Index:
        return self.given if isinstance(self.given, pd.Index) else self.given.index

    @cached_property
    def documents(self) -> pd.DataFrame:
        frame = self.given
        if isinstance(frame, pd.Index):
            frame = pd.DataFrame(
                {"label": pd.Series(index=frame.to_flat_index().rename("id"), dtype="str")}
            )
        languages = pa.array(self.languages.codes).take(self.languages.of_document)
        return frame.assign(language=pd.array(languages, dtype="str"))

    @property
    def labels(self) -> pd.Series | None:
        labels = None if isinstance(self.given, pd.Index) else self.given.get("label")
        return labels if labels is not None and labels.notna().any() else None

    @cached_property
    def copies(self) -> Integers:
        if "duplicate_of" not in self.documents:
            return first_copies(self.stream.texts())
        marked = self.ids.get_indexer(self.documents["duplicate_of"])
        return np.where(marked < 0, np.arange(len(marked)), marked)

    def with_labels(self, labels: pd.Series) -> "Rows":
        return replace(self, given=self.documents.assign(label=labels.array))

    def tokens(self, settings: TokenSettings) -> Tokens:
        return Tokens.of_stream(self.stream, settings, self.languages, self.ids)


def read_rows(
    documents: Documents, settings: TokenSettings, among: tuple[str, ...] | None = None
) -> Rows:
    """Cut the documents into words. A fitted vocabulary gives the languages they are ``among``."""
    _check_documents(documents)
    among = (settings.language,) if settings.language else among
    if not isinstance(documents, Corpus):
        stream = scan_with_passages(documents, settings)
        ids = documents.index if isinstance(documents, pd.Series) else pd.RangeIndex(len(stream))
        return Rows(ids, stream, detect(stream, among))
    stream = scan_with_passages(documents.documents["text"], settings)
    given = documents.documents.drop(columns="text")
    if settings.language or not len(given):
        return Rows(given, stream, detect(stream, among), documents.report)
    codes = given["language"].map({n: language_code(n) for n in given["language"].unique()})
    known = pd.Index(among or codes.value_counts().index)
    places = known.get_indexer(codes)
    if (places < 0).any():  # a few words alone are often taken for another language
        places = np.where(places < 0, detect(stream, among).of_document, places)
    return Rows(given, stream, Languages(tuple(known), places), documents.report)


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
