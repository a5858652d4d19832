"""Find the row that names a table's columns, below any title."""

from collections.abc import Collection
from statistics import multimode

SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 20
PROSE_WORDS = 4  # in a cell; names and categories are shorter

Row = list[str]


def column_key(name: object) -> str:
    """A column's name without its case and stray spaces."""
    return " ".join(str(name).split()).lower()


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row))


def has_name(row: Row, names: Collection[str]) -> bool:
    return any(column_key(cell) in names for cell in row)


def header_position(rows: list[Row], text_names: Collection[str]) -> int:
    """The first row that is as full as the data, unless a nearby row names the text column."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:SAMPLE_ROWS]]
    usual = max(multimode(filled[len(filled) // 2 :]))

    def is_full(position: int) -> bool:
        if filled[position] != usual - 1:
            return filled[position] >= usual
        # One name may be missing: pandas and R give the row numbers none.
        row = rows[position]
        return bool(row[-1].strip()) and (usual > 3 or not row[0].strip())

    first_full = next(filter(is_full, range(len(filled))))
    if has_name(rows[first_full], text_names):
        return first_full
    for position, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if has_name(row, text_names) and (position < first_full or could_be_names(row)):
            return position
    # Where most rows fill one cell, as a title does, the header is the fuller row just below it.
    if usual == filled[0] == 1 and len(rows) > 2 and filled[1] > 1 and could_be_names(rows[1]):
        return 1
    return first_full


def could_be_names(row: Row) -> bool:
    return all(len(cell.split()) < PROSE_WORDS and not cell.strip().isdigit() for cell in row)
