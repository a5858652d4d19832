"""Read whatever the user has: tell what kind of source it is, and hand it to its reader."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import pandas as pd

from termsieve.corpus.assembly import assemble
from termsieve.corpus.batch import Batch
from termsieve.corpus.columns import Label, read_rows, relabel
from termsieve.corpus.corpus import Corpus
from termsieve.corpus.paths import Choices, read_path
from termsieve.language.codes import language_code
from termsieve.saving import PathLike

Source: TypeAlias = PathLike | Corpus | pd.DataFrame | Iterable[Any]


def read_corpus(
    source: Source,
    *,
    text: str | None = None,
    label: Label = None,
    language: str | None = None,
    sheet: str | None = None,
) -> Corpus:
    """Convert documents to text, detect their languages and find the duplicates.

    ``source`` is a folder, a zip or tar archive, a document, a table (CSV, TSV, XLSX, JSON
    Lines), a DataFrame, a list of strings, or a saved Corpus. ``text`` and ``label`` name a
    table's columns, and ``sheet`` a workbook's sheet. ``label=False`` takes no labels, not even
    from folder names. ``language`` is that of every document, in place of detection.

    >>> corpus = read_corpus(["Compost feeds the soil.", "Bees visit the flowers."], language="en")
    >>> len(corpus), corpus.documents["language"].tolist()
    (2, ['en', 'en'])
    """
    batch = gather(source, text=text, label=label, language=language, sheet=sheet)
    if not batch.is_complete:
        batch = assemble(batch)
    return Corpus(batch.documents, batch.report, batch.label_source)


def gather(
    source: Source,
    *,
    text: str | None = None,
    label: Label = None,
    language: str | None = None,
    sheet: str | None = None,
) -> Batch:
    """The documents of a source, as yet without detected languages or marks."""
    code = None if language is None else language_code(language)
    if isinstance(source, str | os.PathLike):
        batch = read_path(source, Choices(text, label, sheet))
    elif isinstance(source, Corpus):
        batch = Batch(source.documents, source.report, source.label_source, is_complete=True)
    else:
        batch = read_rows(_as_frame(source), text, label)
    if batch.is_complete:
        batch = relabel(batch, text, label)
    _require_documents(batch)
    return batch._replace(documents=batch.documents.assign(language=code)) if code else batch


def _as_frame(source: Any) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return source
    if isinstance(source, pd.Series):
        return source.to_frame("text")
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise TypeError(
            f"Cannot read a {type(source).__name__}. Give a path, a DataFrame or a list of strings."
        )
    if isinstance(source, Mapping):
        return pd.Series(source, dtype=object).to_frame("text")
    items = list(source)
    if items and all(isinstance(item, Mapping) for item in items):
        return pd.DataFrame(items)
    if items and all(map(_is_path, items)):
        raise TypeError(
            "A list must hold texts, not paths. Give their folder, or add each in turn."
        )
    return pd.Series(items, dtype=object).to_frame("text")


def _is_path(item: object) -> bool:
    # os.path, because Path's own test fails on a text that is too long to be a name.
    return isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.isfile(item))  # noqa: PTH113


def _require_documents(batch: Batch) -> None:
    if "text" in batch.documents and (batch.documents["text"].str.strip() != "").any():
        return
    lost = batch.report[batch.report["outcome"] == "discarded"]
    examples = "; ".join(f"{row.source!r} ({row.reason})" for row in lost[:3].itertuples())
    if examples:
        raise ValueError(f"No usable document: {len(lost):,} discarded, such as {examples}.")
    raise ValueError(
        "No usable document: the source holds no text. Check that it is the right one."
    )
