"""BibTeX and BibLaTeX, with their LaTeX turned into text."""

import logging
import re
from contextlib import suppress

import pandas as pd
from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry, ImplicitComment, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from termsieve.reading.bibliography.tagged import outside_records
from termsieve.reading.decoding import tidy
from termsieve.reading.tables.table import Table, quoted

# Databases leave these bare, and LaTeX would drop them or the rest of the line.
BARE_SIGN = re.compile(r"(?<!\\)([%&#])")
BETWEEN_NAMES = re.compile(r"\s+and\s+(?![^{]*\})")
VALUE_PART = re.compile(r'"(?:\\.|\{[^{}]*\}|[^"])*+"|\{.*\}|[^\s#]+', re.DOTALL)
NO_KEY = re.compile(r"(?m)^(\s*@(?!string)\w+\s*\{)(?=\s*[\w-]+\s*=)", re.IGNORECASE)

for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())  # the report says what failed


def read_bibtex(text: str) -> Table:
    library = parse_string(NO_KEY.sub(r"\1,", text), parse_stack=[])
    strings = {string.key.lower(): _value(string.value, {}) for string in library.strings}
    rows: dict[str, dict[str, str | None]] = {}
    left_out: list[tuple[str, str, str]] = []
    stray = []
    for block in library.blocks:
        place = f"record {len(rows) + len(left_out) + 1}"
        # An entry that repeats a field or another's key is set aside, but is whole.
        while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, Entry):
            rows[place] = _fields(block, strings)
        elif isinstance(block, ParsingFailedBlock):
            start = quoted([(block.raw or "").partition("\n")[0]])
            reason = f"damaged: {start} does not parse; check its braces and commas"
            left_out.append((place, "discarded", reason))
        elif isinstance(block, ImplicitComment):
            stray += re.findall(r"(?m)^\s*([^%\s].*)", block.comment)
    if stray:
        left_out.append(outside_records(stray))
    return Table(pd.DataFrame(list(rows.values()), list(rows), dtype="str"), left_out=left_out)


def _fields(entry: Entry, strings: dict[str, str]) -> dict[str, str | None]:
    fields = {"citation key": entry.key.strip() or None}
    for field in entry.fields:
        name, value = field.key.lower(), _value(field.value, strings)
        if name in ("author", "editor"):
            value = BETWEEN_NAMES.sub("; ", value)
        elif name.startswith("keyword") and ";" not in value:
            value = value.replace(",", ";")
        fields[name] = fields.get(name) or _plain(value) or None
    return fields


def _value(source: str, strings: dict[str, str]) -> str:
    """A value is made of parts in braces or quotation marks, and of abbreviations."""
    parts = [source] if source.startswith("{") else VALUE_PART.findall(source)
    return "".join(
        part[1:-1] if part[:1] in '{"' else strings.get(part.lower(), part) for part in parts
    )


def _plain(latex: str) -> str:
    if "\\" in latex:
        with suppress(Exception):  # LaTeX that does not parse is still text
            latex = tidy(LatexNodes2Text().latex_to_text(BARE_SIGN.sub(r"\\\1", latex)))
    return " ".join(re.sub("[{}]", "", latex).replace("~", " ").split())
