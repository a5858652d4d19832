"""CSV and TSV: split text into rows, with whichever separator makes a table of it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from termsieve.progress import progress
from termsieve.reading.tables.headers import SAMPLE_ROWS, Row, has_name, header_position, is_filled

SEPARATORS = "\t;,|"  # of equals the first wins: a lone column often holds commas, seldom tabs
NO_SEPARATOR = "\uffff"  # in a lone column, every character is text
EXCEL_HINT = re.compile(r'\A"?sep=."?.*\n')


def delimited_rows(text: str, name: str, text_names: Collection[str]) -> list[Row]:
    """The header and the rows below it, without the empty ones."""
    csv.field_size_limit(2**31 - 1)  # a cell may hold a book
    stream = io.StringIO(EXCEL_HINT.sub("", text))

    def rows(separator: str, **options: Any) -> Iterator[Row]:
        stream.seek(0)
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, **options)
        line = 1
        try:
            for row in reader:
                if is_filled(row):
                    yield row
                line = reader.line_num + 1
        except csv.Error as error:
            raise ValueError(
                f"{name}, line {line}: a quotation mark is not closed at the end of its cell."
                ' Put the cell in quotation marks, and double those inside it ("").'
            ) from error

    samples = {each: list(islice(rows(each), SAMPLE_ROWS)) for each in SEPARATORS}
    if not all(samples.values()):
        return []
    separator = max(SEPARATORS, key=lambda each: _merit(samples[each], text_names))
    header = header_position(samples[separator], text_names)
    width = len(samples[separator][header])
    between = separator if width > 1 else NO_SEPARATOR
    try:
        table = list(progress(rows(between, strict=True), "Reading", unit="row"))[header:]
    except ValueError:
        if separator != "\t":
            raise
        table = list(rows(between, quoting=csv.QUOTE_NONE))[header:]  # as many programs write TSV
    for number, row in enumerate(table):
        if len(row) > width and is_filled(row[width:]):
            raise ValueError(
                f"{name}, row {number} below the header: {len(row)} cells for {width} columns, from"
                f" {row[0][:30]!r}. Put cells that hold {separator!r} in quotation marks."
            )
    return table


def _merit(rows: list[Row], text_names: Collection[str]) -> tuple[bool, bool, float, int]:
    position = header_position(rows, text_names)
    header, body = rows[position], rows[position:]
    fits = [min(len(header), 2) <= len(row) and not is_filled(row[len(header) :]) for row in body]
    is_table = len(header) > 1 and sum(fits) >= len(body) / 2
    return has_name(header, text_names), is_table, sum(fits) / len(rows), len(header)
