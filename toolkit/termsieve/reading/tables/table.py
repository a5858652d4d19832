"""A table as it was read from one file, and its making from rows of cells."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import pandas as pd

from termsieve.reading.batch import Guesses, numbered
from termsieve.reading.decoding import tidy
from termsieve.reading.tables.headers import (
    SAMPLE_ROWS,
    Row,
    Rows,
    column_key,
    header_number,
    header_signs,
    is_filled,
)

SURVEY_TOOL_CELL = re.compile(r'\{"ImportId":|Open-Ended Response$')


@dataclass
class Table:
    frame: pd.DataFrame  # its index says where each row is in the file, such as "row 2"
    guesses: Guesses = field(default_factory=dict)
    # What gave no row of the frame: its place in the file, the outcome and the reason.
    left_out: list[tuple[str, str, str]] = field(default_factory=list)


def table_from_rows(rows: Rows, wanted: Collection[str]) -> Table:
    """Find the header. Whatever is neither plainly a header nor a row of the table is reported."""
    if not rows:
        return Table(pd.DataFrame())
    first = header_number(rows, wanted)
    header, body = rows[first], {number: row for number, row in rows.items() if number > first}
    left_out = [
        (f"row {number}", "ignored", f"above the header: {quoted(row)}")
        for number, row in rows.items()
        if number < first
    ]
    signs = header_signs(header, list(islice(body.values(), SAMPLE_ROWS)), wanted)
    if signs < 0:
        guess = f"none, since row {first} reads like the rest"
        return Table(text_frame([], {first: header} | body), {"Header": guess}, left_out)
    if not signs:
        doubt = f"taken for the header: {quoted(header)}; if it is data, add a row of names above"
        left_out.append((f"row {first}", "ignored", doubt))

    guess = f"row {first}"
    headings = [header]
    if more := _further_headings(header, body):
        headings += [body.pop(number) for number in more]
        guess = f"rows {first} to {more[-1]}"
    names = [next(filter(str.strip, cells), "") for cells in zip_longest(*headings, fillvalue="")]
    # Files that are joined end to end repeat the header.
    body = {number: row for number, row in body.items() if row not in headings}
    return Table(text_frame(names, body), {"Header": f"{guess}, {quoted(header)}"}, left_out)


def _further_headings(header: Row, body: Rows) -> list[int]:
    """Survey tools put up to two more rows of headings below the names: questions, and codes."""

    def restates(name: str, cell: str) -> bool:
        return bool(cell) and name.replace(" ", "").lower() == cell.replace(" ", "").lower()

    numbers = list(islice(body, 2))
    while numbers:
        row = body[numbers[-1]]
        is_reworded = len(numbers) == 1 and row != header and sum(map(restates, header, row)) > 1
        if is_reworded or any(map(SURVEY_TOOL_CELL.match, row)):
            break
        numbers.pop()
    return numbers


def text_frame(header: Row, body: Rows, place: str = "row") -> pd.DataFrame:
    """Name the columns in lower case. A blank cell is missing, and any other stays text."""
    names, columns = [], []
    for number, (name, *cells) in enumerate(zip_longest(header, *body.values(), fillvalue=""), 1):
        if name.strip() or is_filled(cells):
            names.append(column_key(tidy(name)) or f"column {number}")
            columns.append([tidy(cell).strip() or None for cell in cells])
    places = pd.Index([f"{place} {number}" for number in body], dtype="str")
    return pd.DataFrame(dict(zip(numbered(names), columns, strict=True)), places, dtype="str")


def quoted(cells: Row) -> str:
    """The start of a row or a text, for a message."""
    text = " ".join(", ".join(filter(str.strip, cells)).split())
    return repr(text if len(text) <= 60 else f"{text[:60]}...")
