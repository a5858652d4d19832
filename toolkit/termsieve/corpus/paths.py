"""Tell what a path holds, by its content where that can, and hand it to the right reader."""

import io
import os
from pathlib import Path
from typing import BinaryIO, NamedTuple

import anydoc
import pandas as pd

from termsieve.corpus import limits, storage
from termsieve.corpus.archives import ARCHIVE_SUFFIXES, ZIP_SIGNATURES, is_archive, open_archive
from termsieve.corpus.batch import Batch
from termsieve.corpus.columns import TEXT_NAMES, Label, read_rows
from termsieve.corpus.conversion import JSON_SUFFIXES, TABLE_SUFFIXES, WORKBOOK_FORMATS
from termsieve.corpus.document import Unusable
from termsieve.corpus.files import content, read_files
from termsieve.corpus.folders import describe_file, list_folder
from termsieve.corpus.headers import column_key
from termsieve.corpus.listing import File, standard_path
from termsieve.corpus.tables import begins_like_table, read_text_table, read_workbook
from termsieve.saving import PathLike

MOST_WRAPPINGS = 3  # archives, each the only file in the one around it
OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/container.xml"}
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # XLS, and any workbook under a password


class Choices(NamedTuple):
    text: str | None
    label: Label
    sheet: str | None


def read_path(source: PathLike, choices: Choices) -> Batch:
    path = Path(source).expanduser()
    if source == "" or not os.path.exists(path):  # noqa: PTH110  Path's fails on a long text
        raise FileNotFoundError(
            f"There is no file or folder {os.fspath(source)[:200]!r}."
            " Check the path; to read texts themselves, put them in a list."
        )
    file = describe_file(path, standard_path(path.name))
    if file is None:
        return _read_listed(list_folder(path), choices, MOST_WRAPPINGS)
    if file.ignored:
        raise ValueError(f"{path} is {file.ignored}. Save its content to a file first.")
    with path.open("rb") as stream:
        return _read_file(file, stream, choices, MOST_WRAPPINGS)


def _read_listed(files: list[File], choices: Choices, wrappings: int) -> Batch:
    """Read a folder's or an archive's files. A lone table or archive in it is the real source."""
    inputs = [file for file in files if not file.ignored]
    if wrappings and len(inputs) == 1 and inputs[0].suffix in TABLE_SUFFIXES | ARCHIVE_SUFFIXES:
        return _read_file(inputs[0], io.BytesIO(_whole(inputs[0])), choices, wrappings - 1)
    return _read_documents(files, choices)


def _read_file(file: File, stream: BinaryIO, choices: Choices, wrappings: int) -> Batch:
    if stream.read(4) == b"PAR1":
        saved = storage.load(stream, file.path)
        return saved if isinstance(saved, Batch) else read_rows(saved, choices.text, choices.label)
    if is_archive(stream) and anydoc.format_from_extension(file.suffix) is None:
        with open_archive(stream, file.path) as files:
            if not any(member.path in OFFICE_PARTS for member in files):
                return _read_listed(files, choices, wrappings)
    if file.suffix in TABLE_SUFFIXES or any(choices) or _holds_table(file):
        return _read_table(file, choices)
    return _read_documents([file], choices)


def _read_documents(files: list[File], choices: Choices) -> Batch:
    if any(choices):
        raise ValueError(
            "text=, label= and sheet= name parts of a table, and this source holds documents."
            " Leave them out: sub-folders give the labels, unless label=False."
        )
    return read_files(files, labelled=choices.label is not False)


def _holds_table(file: File) -> bool:
    data = content(file, limits.DOCUMENT_BYTES)
    if isinstance(data, Unusable):
        return False
    is_workbook = anydoc.format_from_bytes(data) in WORKBOOK_FORMATS
    return is_workbook or begins_like_table(data[:1000])


def _read_table(file: File, choices: Choices) -> Batch:
    data = _whole(file)
    names = TEXT_NAMES if choices.text is None else {column_key(choices.text)}
    unread: list[str] = []
    if data.startswith(ZIP_SIGNATURES):
        with open_archive(io.BytesIO(data), file.path) as parts:  # a workbook is a zip archive
            _check_size(file.path, sum(part.size for part in parts))
    if data.startswith((*ZIP_SIGNATURES, OLE_SIGNATURE)):
        frame, unread = read_workbook(data, file.path, names, choices.sheet)
    else:
        frame = read_text_table(data, file.path, names, is_json=file.suffix in JSON_SUFFIXES)
    batch = read_rows(frame, choices.text, choices.label)
    if not unread:
        return batch
    sheets = {"source": unread, "outcome": "ignored", "reason": "another sheet: sheet= reads it"}
    return batch._replace(report=pd.concat([batch.report, pd.DataFrame(sheets)], ignore_index=True))


def _whole(file: File) -> bytes:
    _check_size(file.path, file.size)
    data = content(file, limits.TABLE_BYTES)
    if isinstance(data, Unusable):
        raise ValueError(f"{file.path} cannot be read ({data}). Get a copy that opens.")
    return data


def _check_size(name: str, size: int) -> None:
    if size > limits.TABLE_BYTES:
        raise ValueError(
            f"{name} is past the limit of {limits.megabytes(limits.TABLE_BYTES)} for a table or an"
            " inner archive. Split it, or load it yourself and give the DataFrame."
        )
