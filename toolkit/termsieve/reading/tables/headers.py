"""Find the row that names a table's columns, below any title."""

import re
from collections.abc import Collection
from functools import cache
from itertools import islice, zip_longest
from statistics import multimode

SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 20
PROSE_WORDS = 4  # in a cell; names and categories are shorter

TEXT_NAME = re.compile(
    r"(text|texto|body|content|abstract|comment|message|review|feedback|answer|response)s?"
)
ID_NAME = re.compile(r"(.+[ _])?id|responseid|(respondent|participant)(id|[ _](number|no\.?))?")
OTHER_NAME = re.compile(r"label|class|category|title|authors?|language|name|date|year|term")

Row = list[str]
Rows = dict[int, Row]  # those that hold something, by the number that a spreadsheet shows
TABLE_HEADERS = [
    ("Web of Science", {"ti", "so", "py"}),
    ("Web of Science", {"article title", "source title"}),
    ("Scopus", {"title", "source title"}),
    ("Scopus", {"title", "eid"}),
    ("IEEE", {"document title", "publication title"}),
]


def column_key(name: object) -> str:
    """A column's name without its case and stray spaces."""
    return " ".join(str(name).split()).lower()


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row))


def has_name(row: Row, names: Collection[str]) -> bool:
    return any(column_key(cell) in names for cell in row)


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, a date, a time or a code of digits."""
    return 4 * len(re.findall(r"\d", cell[:80])) > len(cell.replace(" ", ""))


def header_signs(row: Row, below: list[Row], wanted: Collection[str]) -> int:
    """Positive if a row is plainly a header, negative if it is plainly data, and else zero.

    ``wanted`` are the names that the user gave.
    """
    for_header = for_data = 0
    for position, cell in enumerate(map(str.strip, row)):
        if not cell:
            continue
        column = [each[position].strip() for each in below if position < len(each) and each != row]
        over_figures = any(column) and all(map(is_figure, filter(None, column)))
        if column_key(cell) in wanted:
            for_header += len(row) + 1  # it outweighs all other signs
        elif over_figures and is_figure(cell) and not cell[0].isalpha():
            for_data += 1
        elif over_figures or _is_usual_name(cell):
            for_header += 1
        elif cell in column or (cell[-1] in ".!" and len(cell.split()) >= PROSE_WORDS):
            for_data += 1
    return for_header or -for_data


def header_number(rows: Rows, wanted: Collection[str]) -> int:
    """The first row that is as full as the data, unless one nearby is more plainly the header."""
    numbers, sample = list(islice(rows, SAMPLE_ROWS)), list(islice(rows.values(), SAMPLE_ROWS))
    filled = [sum(bool(cell.strip()) for cell in row) for row in sample]
    usual = max(multimode(filled[len(filled) // 2 :]))
    first_full = next(position for position, count in enumerate(filled) if count >= usual)

    @cache
    def signs(position: int) -> int:
        return header_signs(sample[position], sample[position + 1 :], wanted)

    def is_header_with_gaps(position: int) -> bool:
        row = sample[position]
        if filled[position] > 1:
            return 2 * filled[position] >= usual or signs(position) > 0
        # One cell is a title, unless it names one of two columns.
        is_name = not row[0].strip() or OTHER_NAME.fullmatch(column_key(row[0]))
        return has_name(row, wanted) or (usual == 2 and bool(is_name or signs(first_full) < 0))

    def lacks_one_name(position: int) -> bool:
        return position == first_full - 1 and filled[position] == usual - 1

    def is_header_below_title(position: int) -> bool:
        row, number = sample[position], numbers[position]
        is_set_apart = number - 1 not in rows and number + 1 in rows
        is_fuller = usual == 1 < filled[position]
        is_next = position == 1 and (is_fuller or _heads_the_text(row, sample[2:]))
        return (has_name(row, wanted) or is_set_apart or is_next) and signs(position) > 0

    above = filter(is_header_with_gaps, range(min(first_full, MOST_TITLE_ROWS)))
    best = max([*above, first_full], key=lambda each: (signs(each), lacks_one_name(each), each))
    if signs(best) <= 0:  # so no cell of the data ever displaces a plain header
        below = range(first_full + 1, min(len(sample) - 1, MOST_TITLE_ROWS))
        best = next(filter(is_header_below_title, below), best)
    return numbers[best]


def _heads_the_text(row: Row, below: list[Row]) -> bool:
    """Whether a name such as ``text`` or ``answer`` stands over the longest column."""
    lengths = [sum(map(len, cells)) for cells in zip_longest(row, *below, fillvalue="")]
    longest = max(range(len(row)), key=lengths.__getitem__)
    return bool(TEXT_NAME.fullmatch(column_key(row[longest])))


def _is_usual_name(cell: str) -> bool:
    key = column_key(cell[:80])
    is_short = len(key.split()) < PROSE_WORDS
    return is_short and any(name.fullmatch(key) for name in (TEXT_NAME, ID_NAME, OTHER_NAME))


def format_of_table(columns: Collection[str]) -> str | None:
    """The database that exports a table with these columns, if any."""
    found = (name for name, header in TABLE_HEADERS if header.issubset(columns))
    return None if "text" in columns else next(found, None)
