"""RIS, MEDLINE and Web of Science: each field is a tag and a value, which may run over lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from termsieve.reading.tables.table import Table, quoted


class Syntax(NamedTuple):
    tag: str  # a pattern for the start of a field's first line
    first: str  # the tag that starts a record
    one_a_line: set[str]  # fields in which a further line is a further value


SYNTAXES = {
    "RIS": Syntax(r" *([A-Z][A-Z0-9])  [-–](?: |$)", "TY", {"AU", "A1", "KW"}),
    "MEDLINE": Syntax(r"(?=.{4}[-–])([A-Z]{2,4}) *[-–](?: |$)", "PMID", set()),
    "Web of Science": Syntax(r"([A-Z][A-Z0-9])(?: |$)", "PT", {"AU", "AF", "CA"}),
}
LAST_TAG, FILE_TAGS = "ER", {"FN", "VR", "EF"}
PARAGRAPH_TAGS = {"AB", "N2", "OAB"}
TITLE_TAGS = {"TI", "T1"}

Record = dict[str, list[str]]


def read_tagged(text: str, format_name: str) -> Table:
    syntax = SYNTAXES[format_name]
    if format_name == "RIS" and not re.search(r"(?m)^ *TY  -", text):  # single spaces throughout
        syntax = syntax._replace(tag=syntax.tag.replace("  [", " ["))
    if format_name == "MEDLINE" and re.match(r"\s*PMC -", text):  # PubMed Central's
        syntax = syntax._replace(first="PMC")
    stray: list[str] = []
    records = list(_records(text, syntax, stray))
    rows = {
        f"record {number}": {tag.lower(): _joined(tag, values) for tag, values in record.items()}
        for number, record in enumerate(records, start=1)
    }
    table = Table(pd.DataFrame(list(rows.values()), list(rows), dtype="str"))
    if stray:
        table.left_out.append(outside_records(stray))
    if records and format_name != "MEDLINE" and LAST_TAG not in records[-1]:
        table.guesses["Cut short"] = f"the file ends inside record {len(records)}; export it again"
    return table


def outside_records(lines: list[str]) -> tuple[str, str, str]:
    return "other lines", "ignored", f"outside the records: {quoted(lines)}"


def _records(text: str, syntax: Syntax, stray: list[str]) -> Iterator[Record]:
    """Lines that belong to no record are added to ``stray``."""
    field_start = re.compile(syntax.tag)
    record: Record = {}
    tag = ""
    for line in filter(str.strip, text.split("\n")):
        if found := field_start.match(line):
            tag = found[1]
            if record and (tag == syntax.first or LAST_TAG in record):
                yield record
                record = {}
            if record or tag not in FILE_TAGS:
                record.setdefault(tag, []).append(line[found.end() :].strip())
        elif not record or LAST_TAG in record:
            stray.append(line)
        elif tag in syntax.one_a_line:
            record[tag].append(line.strip())
        else:
            record[tag][-1] += f" {line.strip()}"
    if record:
        yield record


def _joined(tag: str, values: list[str]) -> str | None:
    between = "\n\n" if tag in PARAGRAPH_TAGS else ". " if tag in TITLE_TAGS else "; "
    return between.join(dict.fromkeys(filter(None, map(str.strip, values)))) or None
