"""XLSX, XLSB, XLS and ODS, and the web pages that some sites name .xls."""

import io
import re
import zipfile
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count, islice, product
from string import ascii_uppercase

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook
from selectolax.lexbor import LexborHTMLParser

from termsieve.reading import limits
from termsieve.reading.document import Unusable, too_large
from termsieve.reading.formats.web import read_html
from termsieve.reading.sources.archives import DAMAGE, ZIP_SIGNATURES, read_member
from termsieve.reading.tables.headers import TEXT_NAME, Rows, column_key, is_filled
from termsieve.reading.tables.table import Table, table_from_rows

FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
CELL_OR_MERGE = re.compile(rb"<(?:\w+:)?(?:c|mergeCell) [^>]*>")
CELL_NAME = re.compile(rb'(?:(?<= r=")|(?<= ref=")|(?<=\d:))([A-Z]+)(\d+)')
SPARE_CELLS = 2_000_000  # so many empty ones cost little memory
EMPTY_ODS_ROWS = re.compile(
    rb'table:number-rows-repeated="\d{5,}"(?=[^>]*>(?:<table:table-cell[^>]*/>)+</table:table-row>)'
)
MERGED_IN_ODS = re.compile(rb'number-rows-spanned="(?!1")')

Cell = tuple[int, int]


def read_workbook(data: bytes, wanted: Collection[str], sheet: str | None) -> Table:
    parts = _parts(data) if data.startswith(ZIP_SIGNATURES) else {}
    is_ods = "content.xml" in parts
    changed, numbers = (_ods_without_gaps(parts), []) if is_ods else _xlsx_without_gaps(parts)
    try:
        workbook = CalamineWorkbook.from_filelike(
            io.BytesIO(_packed(parts | changed) if changed else data)
        )
        sheets = {}
        for name in workbook.sheet_names:
            cells = workbook.get_sheet_by_name(name, load_merged_cells=not is_ods)
            sheets[name] = _rows(cells, [] if is_ods else cells.merged_cell_ranges, numbers)
    except CalamineError as error:
        raise Unusable(
            f"damaged: it does not open as a workbook ({error}); save it as CSV"
        ) from error
    table = _chosen(sheets, wanted, sheet)
    if MERGED_IN_ODS.search(parts.get("content.xml", b"")):
        table.guesses["Merged cells"] = "only the first row has the value; save the file as XLSX"
    return table


def read_html_tables(page: str, wanted: Collection[str], sheet: str | None) -> Table:
    sheets = {
        f"table {number}": _numbered(
            count(1),
            (
                [
                    read_html(cell.inner_html or "").text
                    for cell in row.iter()
                    if cell.tag in ("td", "th")
                ]
                for row in table.css("tr")
            ),
        )
        for number, table in enumerate(LexborHTMLParser(page).css("table:not(:has(table))"), 1)
    }
    return _chosen(sheets, wanted, sheet)


def _chosen(sheets: dict[str, Rows], wanted: Collection[str], sheet: str | None) -> Table:
    """The sheet with the documents. The others that hold something are reported."""
    tables = {name: table_from_rows(rows, wanted) for name, rows in sheets.items() if rows}
    if not tables:
        return table_from_rows({}, wanted)

    def has_text(name: str) -> bool:
        columns = set(tables[name].frame)
        if wanted:
            return not columns.isdisjoint(wanted)
        return any(map(TEXT_NAME.fullmatch, columns))

    if sheet is None:
        # A sheet of notes has one column, or nothing below its first row.
        grids = [name for name, table in tables.items() if min(table.frame.shape) > 1]
        chosen = list(filter(has_text, tables)) or grids or list(tables)
    else:
        chosen = [name for name in tables if column_key(name) == column_key(sheet)]
    if len(chosen) != 1:
        raise Unusable(f"unclear: which sheet is it? Give sheet= one of {list(tables)}")
    table = tables.pop(chosen[0])
    if tables:
        table.guesses = {"Sheet": repr(chosen[0])} | table.guesses
        table.left_out += [(name, "ignored", "another sheet: sheet= reads it") for name in tables]
    return table


def _rows(sheet: CalamineSheet, merged: list[tuple[Cell, Cell]], numbers: Sequence[int]) -> Rows:
    """A cell that is merged over several rows has its value in each."""
    top, left = sheet.start or (0, 0)
    grid = [[_cell_text(cell) for cell in row] for row in sheet.to_python()]
    for (first, column), (last, _) in merged:
        if top <= first < top + len(grid) and 0 <= column - left < sheet.width:
            for row in grid[first - top + 1 : last - top + 1]:
                if is_filled(row):
                    row[column - left] = grid[first - top][column - left]
    return _numbered(numbers[top:] or count(top + 1), grid)


def _numbered(numbers: Iterable[int], grid: Iterable[list[str]]) -> Rows:
    return {number: row for number, row in zip(numbers, grid, strict=False) if is_filled(row)}


def _cell_text(cell: object) -> str:
    """A workbook's cell as its CSV would have it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _parts(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if sum(part.file_size for part in package.infolist()) <= limits.TABLE_BYTES:
                return {part.filename: read_member(package, part) for part in package.infolist()}
    except (*DAMAGE, ValueError) as error:
        raise Unusable("damaged: it does not open as a workbook; get it again") from error
    raise too_large(limits.TABLE_BYTES)


def _packed(parts: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as package:
        for name, part in parts.items():
            package.writestr(name, part)
    return packed.getvalue()


# calamine takes memory for every cell between the first and a stray one far away. So wide gaps
# are closed first, by these two functions. Each gives the parts that it changed.


def _ods_without_gaps(parts: dict[str, bytes]) -> dict[str, bytes]:
    content, gaps = EMPTY_ODS_ROWS.subn(b"", parts["content.xml"])
    return {"content.xml": content} if gaps else {}


def _xlsx_without_gaps(parts: dict[str, bytes]) -> tuple[dict[str, bytes], list[int]]:
    """Also gives the numbers that the remaining rows had."""
    sheets = [name for name in parts if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    rows, columns, filled = set(), set(), 0
    for cell in chain.from_iterable(FILLED_CELL.finditer(parts[name]) for name in sheets):
        columns.add(cell[1])
        rows.add(cell[2])
        filled += 1
    names = (
        "".join(letters).encode()
        for n in (1, 2, 3)
        for letters in product(ascii_uppercase, repeat=n)
    )
    order = {name: position for position, name in enumerate(names)}
    numbers, used = sorted(map(int, rows)), sorted(map(order.__getitem__, columns))
    if not filled or numbers[-1] * (used[-1] + 1) < SPARE_CELLS + 10 * filled:
        return {}, []
    letters = list(islice(order, len(used)))

    def closer(cell: re.Match[bytes]) -> bytes:
        column = letters[max(bisect_right(used, order[cell[1]]), 1) - 1]
        return b"%b%d" % (column, max(bisect_right(numbers, int(cell[2])), 1))

    def moved(tag: re.Match[bytes]) -> bytes:
        return CELL_NAME.sub(closer, tag[0])

    return {name: CELL_OR_MERGE.sub(moved, parts[name]) for name in sheets}, numbers
