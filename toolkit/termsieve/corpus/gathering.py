"""Hand whatever the user has to its reader."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from termsieve.corpus import storage
from termsieve.language.codes import language_code
from termsieve.reading.batch import Batch, Choices
from termsieve.reading.collection import read_files
from termsieve.reading.sources.files import File
from termsieve.reading.sources.paths import open_files
from termsieve.reading.tables.roles import read_rows, relabel


def gather(source: Any, *, language: str | None = None, **options: Any) -> Batch:
    """The documents of a source, as yet without detected languages or marks."""
    code = None if language is None else language_code(language)
    choices = Choices(**options)
    if isinstance(source, str | os.PathLike):
        with open_files(source) as files:
            lone, *others = [file for file in files if not file.ignored] or [File("")]
            saved = None if others else storage.load(lone.read(), lone.path)
            batch = saved or read_files(files, choices)
    elif isinstance(source, Batch):
        batch = source
    else:
        batch = read_rows(_as_frame(source), choices.text, choices.label)
    if batch.is_complete:
        batch = relabel(batch, choices.text, choices.label)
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
