"""Find the row that names a table's columns, below any title."""

from collections import Counter
from collections.abc import Collection

SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 20
LONGEST_NAME = 40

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
    sample = rows[:SAMPLE_ROWS]
    filled = [sum(bool(cell.strip()) for cell in row) for row in sample]
    usual = max(Counter(filled[len(filled) // 2 :]).items(), key=lambda item: item[::-1])[0]
    # One name may be missing from a header: pandas and R leave the row numbers without one.
    first_full = next(
        position
        for position, (row, count) in enumerate(zip(sample, filled, strict=True))
        if count >= usual
        or (count == usual - 1 and (count > 2 or not row[0].strip()) and row[-1].strip())
    )
    if has_name(sample[first_full], text_names):
        return first_full
    for position, row in enumerate(sample[:MOST_TITLE_ROWS]):
        among_data = position > first_full and (
            max(map(len, row)) > LONGEST_NAME or any(cell.strip().isdigit() for cell in row)
        )
        if has_name(row, text_names) and not among_data:
            return position
    return first_full
