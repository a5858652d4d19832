"""A table file as a DataFrame of text: CSV, TSV, a workbook or JSON Lines."""

import io
import json
import re
from collections.abc import Collection, Iterator
from itertools import zip_longest
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from termsieve.reading.batch import numbered
from termsieve.reading.decoding import decode, tidy
from termsieve.reading.document import LOCKED_BY_OFFICE, Unusable
from termsieve.reading.file_types import JSON_START
from termsieve.reading.tables.delimited import delimited_rows
from termsieve.reading.tables.headers import (
    Row,
    column_key,
    has_name,
    header_position,
    is_filled,
)

VALUE_START = re.compile(r"[^\s,]")


def read_text_table(
    data: bytes, name: str, text_names: Collection[str], *, is_json: bool
) -> pd.DataFrame:
    try:
        text = decode(data)
    except Unusable as reason:
        raise ValueError(f"{name} is damaged, or {reason}. Save it as CSV or XLSX.") from reason
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if is_json or JSON_START.match(text):
        return _frame(_json_rows(text, name))
    return _frame(delimited_rows(text, name, text_names))


def read_workbook(
    data: bytes, name: str, text_names: Collection[str], sheet: str | None
) -> tuple[pd.DataFrame, list[str]]:
    """The sheet with the documents, and the names of the other sheets that hold something."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        cells = {
            each: workbook.get_sheet_by_name(each, load_merged_cells=False).to_python()
            for each in workbook.sheet_names
        }
    except CalamineError as error:
        if LOCKED_BY_OFFICE in data:
            raise ValueError(f"{name} needs a password. Save a copy without one.") from error
        raise ValueError(
            f"{name} does not open as a workbook ({error}). Save it as CSV."
        ) from error
    tables = {}
    for each, grid in cells.items():
        if rows := list(filter(is_filled, ([_cell_text(cell) for cell in row] for row in grid))):
            tables[each] = rows[header_position(rows, text_names) :]
    if not tables:
        return _frame([]), []
    if sheet is None:
        named = [each for each, rows in tables.items() if has_name(rows[0], text_names)]
        chosen = named or list(tables)
    else:
        chosen = [each for each in tables if column_key(each) == column_key(sheet)]
    if len(chosen) != 1:
        raise ValueError(
            f"Which sheet of {name} holds the documents? Give sheet= one of {list(tables)}."
        )
    return _frame(tables.pop(chosen[0])), list(tables)


def _cell_text(cell: object) -> str:
    """A workbook's cell as its CSV would have it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _json_rows(text: str, name: str) -> list[Row]:
    records = [
        {column_key(key): value for key, value in record.items()} for record in _records(text, name)
    ]
    header = list(dict.fromkeys(key for record in records for key in record))
    return [
        header,
        *([_json_text(record.get(key)) for key in header] for record in records if record),
    ]


def _records(text: str, name: str) -> Iterator[dict[str, Any]]:
    """The objects of JSON Lines, also where they are indented or in one array."""
    decoder, position = json.JSONDecoder(strict=False), 0
    while found := VALUE_START.search(text, position):
        try:
            value, position = decoder.raw_decode(text, found.start())
            for record in value if isinstance(value, list) else [value]:
                if not isinstance(record, dict):
                    raise json.JSONDecodeError("Expecting an object", text, found.start())
                yield record
        except json.JSONDecodeError as error:
            raise ValueError(
                f'{name}, line {error.lineno}: {error.msg}. Write each line as {{"text": "..."}}.'
            ) from error


def _json_text(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _frame(rows: list[Row]) -> pd.DataFrame:
    """Name the columns in lower case. A blank cell is missing, and any other stays text."""
    header, *body = rows or [[]]
    body = [row for row in body if row != header]  # files joined end to end repeat it
    names, columns = [], []
    for number, (name, *cells) in enumerate(zip_longest(header, *body, fillvalue=""), start=1):
        if name.strip() or is_filled(cells):
            names.append(column_key(tidy(name)) or f"column {number}")
            columns.append([tidy(cell).strip() or None for cell in cells])
    return pd.DataFrame(dict(zip(numbered(names), columns, strict=True)), dtype="str")
