"""Read any file of rows or bibliographic records, and make one batch of several."""

import io
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pandas.api.extensions import ExtensionArray

from termsieve.reading import limits
from termsieve.reading.batch import PATH, RECORD_FORMAT, REPORT_COLUMNS, Batch
from termsieve.reading.bibliography.bibtex import read_bibtex
from termsieve.reading.bibliography.fields import as_records, text_names
from termsieve.reading.bibliography.tagged import read_tagged
from termsieve.reading.choices import Choices
from termsieve.reading.decoding import tidy
from termsieve.reading.document import Unusable, too_large
from termsieve.reading.file_types import RECORD_TYPES, Content, identify
from termsieve.reading.tables.delimited import read_delimited
from termsieve.reading.tables.headers import column_key, format_of_table
from termsieve.reading.tables.json_records import read_json
from termsieve.reading.tables.roles import read_rows
from termsieve.reading.tables.table import Table
from termsieve.reading.tables.workbooks import read_html_tables, read_workbook
from termsieve.saving import PathLike

RECORD_TEXT = ("title", "abstract")


def read_spreadsheet(path: PathLike, names: Collection[str]) -> pd.DataFrame:
    """A CSV, TSV or workbook as text, with its columns' names in lower case.

    The header is the row that holds one of ``names``. A blank cell is missing, and the index
    says where each row is, such as ``"row 2"``.
    """
    file = Path(path).expanduser()
    try:
        if file.stat().st_size > limits.TABLE_BYTES:
            raise too_large(limits.TABLE_BYTES)
        content = identify(file.read_bytes(), ".csv")
        return read_table(content, Choices(text=tuple(names))).frame
    except ValueError as error:
        raise ValueError(f"Cannot read the table {path}: {error}") from error


def read_table(content: Content, choices: Choices) -> Table:
    """One file's table. Bibliographic records come with their fields in the standard form."""
    wanted = set(map(column_key, choices.columns))
    if content.type in RECORD_TYPES:
        text = tidy(content.text)
        table = read_bibtex(text) if content.type == "BibTeX" else read_tagged(text, content.type)
        return as_records(table, content.type, kept=wanted)
    table = _rows(content, set(map(column_key, choices.text)) or wanted, choices.sheet)
    if database := format_of_table(table.frame.columns):
        return as_records(table, database, {*table.frame} - {*text_names(database)} | wanted)
    # In a table of unknown origin one broken row puts the splitting of the others in doubt.
    for place, outcome, reason in table.left_out:
        if outcome == "discarded":
            raise Unusable(reason.replace(": ", f": {place}: ", 1))
    return table


def _rows(content: Content, wanted: set[str], sheet: str | None) -> Table:
    match content.type:
        case "workbook":
            return read_workbook(content.data, wanted, sheet)
        case "html table" | "html":
            return read_html_tables(content.text, wanted, sheet)
        case "json":
            return read_json(content.text)
        case "parquet":
            try:
                return Table(pd.read_parquet(io.BytesIO(content.data)))
            except (pa.ArrowException, OSError) as error:
                raise Unusable("damaged: it does not open as Parquet; save it again") from error
    if content.data:
        raise Unusable(f"unsupported: a {content.type.upper()} file is no table")
    return read_delimited(content.text, wanted)


def read_alike(tables: dict[str, Table], choices: Choices, *, name_files: bool) -> Batch:
    """Tables that have the same columns, by their paths, as if they were one.

    With ``name_files`` a row's place includes its file.
    """

    def place(path: str, row: object) -> object:
        return f"{path}, {row}" if name_files else row

    frames = [
        table.frame.rename(index=partial(place, path)) if name_files else table.frame
        for path, table in tables.items()
    ]
    frame = pd.concat(frames)
    paths = pd.Index(list(tables)).repeat(list(map(len, frames))).array
    are_records = RECORD_FORMAT in frame and "abstract" in frame
    if are_records:
        choices = choices._replace(text=choices.text or RECORD_TEXT)
    if name_files and choices.id:
        frame = _with_distinct_ids(frame, column_key(choices.id), paths)
    batch = read_rows(frame, choices, from_file=frame.index.dtype == "str")

    guesses = batch.guesses
    if are_records and guesses["Ids"] == "the column 'id'":
        guesses = guesses | {"Ids": "the records' own"}
    documents, report = batch.documents.assign(**{PATH: paths}), batch.report
    left_out = [
        (place(path, row), *rest) for path, table in tables.items() for row, *rest in table.left_out
    ]
    if left_out:
        rows = pd.DataFrame(left_out, columns=REPORT_COLUMNS)
        report = pd.concat([report, rows], ignore_index=True)
    return replace(batch, documents=documents, report=report, guesses=guesses)


def _with_distinct_ids(frame: pd.DataFrame, column: str, paths: ExtensionArray) -> pd.DataFrame:
    """Where the ids start again in each file, put the file before them."""
    if column not in frame or frame[column].is_unique:
        return frame
    return frame.assign(
        **{column: pd.Series(paths, frame.index) + ", " + frame[column].astype("str")}
    )
