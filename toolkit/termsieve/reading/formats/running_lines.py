"""Find the headers and footers that run through a document's pages."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise, takewhile
from statistics import median
from typing import NamedTuple

MOST_LINES = 4  # in one header or footer
HEIGHT_STEP = 4  # points; the lines of a scan wander a little
NUMBER = re.compile(r"\d{1,9}")
ROMAN_PAGE_NUMBER = re.compile(r"[ivxl]+")


class Line(NamedTuple):
    text: str
    height: float  # of its baseline on the page, in points


def without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """Remove the outermost lines that come back at the same height on other pages.

    Three pages are enough, since a book's header changes with the chapter. So are two in a short
    paper, whose left and right pages differ, or if the line counts the pages.
    """

    def enough(form: Hashable) -> int:
        return 2 if len(pages) <= 6 or isinstance(form, tuple) else 3

    pages_with = Counter(
        sighting
        for number, lines in enumerate(pages)
        for sighting in {
            (form, _level(line) + slack)
            for edge in _from_both_edges(lines)
            for line in edge[: MOST_LINES + 1]
            for form in _forms(line, number)
            for slack in (-1, 0, 1)
        }
    )

    def body(number: int, lines: list[Line]) -> list[Line]:
        def recurs(line: Line) -> bool:
            forms = _forms(line, number)
            return any(pages_with[form, _level(line)] >= enough(form) for form in forms)

        running: set[Line] = set()
        for edge in _from_both_edges(lines):
            repeated = list(takewhile(recurs, edge[: MOST_LINES + 1]))
            running.update(repeated if len(repeated) <= MOST_LINES else _set_apart(edge))
        return [line for line in lines if line not in running]

    return [body(number, lines) for number, lines in enumerate(pages)]


def _from_both_edges(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    upwards = sorted(lines, key=lambda line: line.height)
    return upwards, upwards[::-1]


def _level(line: Line) -> int:
    return round(line.height / HEIGHT_STEP)


def _forms(line: Line, page: int) -> Iterator[Hashable]:
    """What stays the same from page to page: the text, or all but a number that counts along."""
    text = "".join(line.text.split())
    yield "i" if ROMAN_PAGE_NUMBER.fullmatch(text) else text
    wording = NUMBER.sub("", text)
    for number in NUMBER.findall(line.text):
        yield wording, int(number) - page


def _set_apart(edge: list[Line]) -> list[Line]:
    """Where the body repeats as well, as in forms, only a gap shows where the header ends."""
    gaps = [abs(outer.height - inner.height) for outer, inner in pairwise(edge)]
    widest = max(gaps[:MOST_LINES])
    return edge[: gaps.index(widest) + 1] if widest > 1.4 * median(gaps) else []
