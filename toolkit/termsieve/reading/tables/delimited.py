"""CSV and TSV: split text into rows, with whichever separator makes a table of it."""

import csv
import re
from collections.abc import Collection, Iterator
from itertools import islice

from termsieve.progress import progress
from termsieve.reading.tables.headers import (
    ID_NAME,
    SAMPLE_ROWS,
    Row,
    Rows,
    column_key,
    has_name,
    header_number,
    is_filled,
)
from termsieve.reading.tables.table import Table, quoted, table_from_rows

SEPARATORS = "\t;,|"  # of equals the first wins: a lone column often holds commas, seldom tabs
NO_SEPARATOR = "\uffff"  # in a lone column, every character is text
EXCEL_HINT = re.compile(r'\A"?sep=."?.*\n')
NOT_CLOSED = (
    "damaged: a quotation mark is not closed at the end of its cell; put the cell in quotation"
    ' marks, and double those inside it ("")'
)


def read_delimited(text: str, wanted: Collection[str]) -> Table:
    csv.field_size_limit(2**31 - 1)  # a cell may hold a book
    hint = EXCEL_HINT.match(text)
    lines = [f"{line}\n" for line in text[hint.end() if hint else 0 :].split("\n")]
    samples = {each: _sample(lines, each) for each in SEPARATORS}
    if not all(samples.values()):
        return table_from_rows({}, wanted)
    start = "".join(lines[:SAMPLE_ROWS]).lstrip()
    possible = [each for each in SEPARATORS if not _is_punctuation(each, start)]
    separator = max(possible, key=lambda each: _merit(samples[each], wanted))
    header = header_number(samples[separator], wanted)
    width = _width(samples[separator], header)

    rows, damaged = {}, []
    split = _rows(lines, separator if width > 1 else NO_SEPARATOR, width)
    for number, row in enumerate(progress(split, "Reading", unit="row"), start=1):
        if row is None:
            damaged.append((f"row {number}", "discarded", NOT_CLOSED))
        elif number > header and is_filled(row[width:]):
            reason = (
                f"damaged: {len(row)} cells for {width} columns, from {quoted(row[:1])};"
                f" put cells that hold {separator!r} in quotation marks"
            )
            damaged.append((f"row {number}", "discarded", reason))
        elif is_filled(row):
            rows[number] = row
    table = table_from_rows(rows, wanted)
    table.left_out += damaged
    return table


def _sample(lines: list[str], separator: str) -> Rows:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = ((number, row) for number, row in enumerate(reader, start=1) if is_filled(row))
    return dict(islice(rows, SAMPLE_ROWS))


def _is_punctuation(sign: str, text: str) -> bool:
    """In a lone column, commas come after the first line, and each has a space after it."""
    is_spaced = 0 < text.count(sign) == text.count(f"{sign} ") + text.count(f"{sign}\n")
    return sign in ",;" and is_spaced and sign not in text.partition("\n")[0]


def _merit(rows: Rows, wanted: Collection[str]) -> tuple[bool, bool, float, int]:
    first = header_number(rows, wanted)
    width = _width(rows, first)
    body = [row for number, row in rows.items() if number >= first]
    fits = sum(min(width, 2) <= len(row) and not is_filled(row[width:]) for row in body)
    is_table = width > 1 and fits >= len(body) / 2
    return has_name(rows[first], wanted or {"text"}), is_table, fits / len(rows), width


def _width(rows: Rows, header: int) -> int:
    """The header's, or one more if every row has a last cell that the header gives no name."""
    names = rows[header]
    body = [row for number, row in rows.items() if number > header]
    if len(names) < 2 or len(body) < 2 or any(len(row) != len(names) + 1 for row in body):
        return len(names)
    # R leaves out the name of the first column instead, in which it numbers the rows.
    is_from_r = all(row[0].isdigit() for row in body) and not ID_NAME.match(column_key(names[0]))
    return len(names) + (not is_from_r)


def _rows(lines: list[str], separator: str, width: int) -> Iterator[Row | None]:
    """Each row, or None for one whose quotation marks cannot be made sense of."""
    done = 0
    while done < len(lines):
        start, rest = done, map(lines.__getitem__, range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                end = start + reader.line_num
                if separator == "\t" and end > done + 1 and _are_rows(lines[done:end], width):
                    break
                yield row
                done = end
            else:
                return
        except csv.Error:
            pass
        yield _loose_row(lines[done].removesuffix("\n"), separator)
        done += 1


def _are_rows(lines: list[str], width: int) -> bool:
    """Many programs quote nothing in TSV. Then a stray quotation mark seems to join whole rows."""
    return all(line.count("\t") == width - 1 and line[0] != "\t" for line in lines)


def _loose_row(line: str, separator: str) -> Row | None:
    """Split a line whose writer did not double the quotation marks inside a cell."""
    if separator == "\t":
        return [re.sub(r'^"([^"]*)"$', r"\1", cell) for cell in line.split("\t")]
    sign = re.escape(separator)
    cells = re.findall(rf'(?:^|{sign}) *(?:"(.*?)"(?={sign}(?! [^"])| *$)|([^{sign}]*))', line)
    if any(bare.startswith('"') and bare.count('"') % 2 for _, bare in cells):
        return None
    return [bare or inside.replace('""', '"') for inside, bare in cells]
