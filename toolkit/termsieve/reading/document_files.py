"""Converted files to a batch, labelled by their folders or by a table of their metadata."""

from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from termsieve.reading.batch import PATH, Batch, all_kept
from termsieve.reading.choices import Choices
from termsieve.reading.document import Document
from termsieve.reading.tables.roles import read_rows


def read_documents(files: dict[str, list[Document]]) -> Batch:
    """A file's id is its path. The messages of a mailbox are numbered."""
    rows = {
        f"{path}, message {number}" if len(messages) > 1 else path: (*document, path)
        for path, messages in files.items()
        for number, document in enumerate(messages, start=1)
    }
    frame = pd.DataFrame(rows.values(), pd.Index(rows, dtype="str"), [*Document._fields, PATH])
    report = all_kept(frame.index).assign(reason=frame.pop("caveat").to_numpy())
    return Batch(frame.mask(frame == "").astype("str"), report, files=frame.index)


def metadata_of(paths: list[str], table: pd.DataFrame) -> pd.DataFrame | None:
    """A table's rows by the paths that they describe, if a column names half of these files."""
    spellings = pd.Series(
        [path for path in paths for _ in range(4)],
        [
            str(name).lower()
            for path in map(PurePosixPath, paths)
            for name in (path, path.name, path.with_suffix(""), path.stem)
        ],
    )
    spellings = spellings.groupby(level=0).first()[spellings.groupby(level=0).nunique() == 1]

    def described(cell: str) -> str | None:
        parts = cell.lower().replace("\\", "/").split("/")
        endings = ("/".join(parts[start:]) for start in range(len(parts)))
        return next((known[ending] for ending in endings if ending in known), None)

    known = spellings.to_dict()
    found = {
        name: column.astype("str").str[:1000].map(described, na_action="ignore")
        for name, column in table.items()
    }
    best = max(found, key=lambda name: found[name].nunique(), default=None)
    # One cell that is like one file's name is chance, unless the table has no more rows.
    if best is None or found[best].nunique() < max(len(paths) / 2, min(len(table), 2)):
        return None
    rows = table.drop(columns=best).set_axis(found[best])
    return rows[rows.index.notna() & ~rows.index.duplicated()]


def with_metadata(batch: Batch, metadata: pd.DataFrame, path: str, choices: Choices) -> Batch:
    """Add a table's columns. Its labels, titles and authors overrule the files' own."""
    documents = batch.documents
    rows = metadata.reindex(documents[PATH]).set_axis(documents.index)
    rows = rows.rename(columns={"text": "text_original"})
    described = read_rows(rows.assign(text=""), Choices(label=choices.label))
    columns = described.documents.drop(columns="text")
    for name in columns.columns.intersection(documents.columns):
        columns[name] = columns[name].fillna(documents[name])
    label_source = described.label_source and f"{described.label_source} of {path}"
    return replace(
        batch,
        documents=documents.assign(**columns),
        label_source=label_source or batch.label_source,
    )
