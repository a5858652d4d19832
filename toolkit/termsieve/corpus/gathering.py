"""Hand whatever the user has to its reader."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from termsieve.corpus import storage
from termsieve.language.codes import language_code
from termsieve.reading import limits
from termsieve.reading.batch import Batch
from termsieve.reading.choices import Choices
from termsieve.reading.collection import read_files
from termsieve.reading.paths import open_files
from termsieve.reading.sources.files import File, content, lone_file
from termsieve.reading.tables.roles import read_rows, require_column


def gather(
    source: Any,
    *,
    text: str | Sequence[str] | None = None,
    language: str | None = None,
    **options: Any,
) -> Batch:
    """The documents of a source, as yet without detected languages or marks."""
    code = None if language is None else language_code(language)
    columns = () if text is None else text if pd.api.types.is_list_like(text) else [text]
    choices = Choices(tuple(map(str, columns)), **options)
    try:
        b"a".decode(choices.encoding or "utf-8", "replace")
    except LookupError:
        raise ValueError(
            f"Unknown encoding {choices.encoding!r}. Give one such as utf-8, cp1252 or mac-roman."
        ) from None

    if isinstance(source, str | os.PathLike):
        with open_files(source) as files:
            batch = _saved_corpus(files) or read_files(files, choices)
    elif isinstance(source, Batch):
        batch = source
    else:
        batch = read_rows(_as_frame(source), choices)
    if batch.is_complete:
        batch = _relabelled(batch, choices)
    _require_documents(batch)
    if code is None:
        return batch
    guesses = batch.guesses | {"Languages": "as given"}
    return replace(batch, documents=batch.documents.assign(language=code), guesses=guesses)


def _saved_corpus(files: list[File]) -> Batch | None:
    lone = lone_file(files)
    if lone is None:
        return None
    # Whatever could be saved must open, so only a file of another name has a limit.
    data = content(lone, lone.size if lone.suffix == ".parquet" else limits.TABLE_BYTES)
    return storage.load(data, lone.path) if isinstance(data, bytes) else None


def _relabelled(corpus: Batch, choices: Choices) -> Batch:
    """Take the labels of what is a Corpus already from another column, or from none."""
    documents = corpus.documents
    if choices.text not in ((), ("text",)) or choices.id:
        raise ValueError("A Corpus has its text and ids already. For others, read its documents.")
    if choices.label is None:
        return replace(corpus, documents=documents.copy())
    if choices.label is False:
        return replace(corpus, documents=documents.assign(label=pd.Series(dtype="str")))
    column = require_column(documents, choices.label, "label")
    labelled = documents.assign(label=documents[column])
    return replace(corpus, documents=labelled, label_source=f"the column {column!r}")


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
    report = batch.report
    lost = report[(report["outcome"] == "discarded") | report["reason"].str.startswith("results")]
    examples = "; ".join(f"{row.source!r} ({row.reason})" for row in lost[:3].itertuples())
    if examples:
        among = f"{len(lost):,} files gave none, such as " if len(lost) > 3 else ""
        raise ValueError(f"No usable document: {among}{examples}.")
    raise ValueError(
        "No usable document: the source holds no text. Check that it is the right one."
    )
