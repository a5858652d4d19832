"""What each format calls a record's fields, and their one standard form."""

from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from termsieve.reading.batch import RECORD_FORMAT
from termsieve.reading.formats.web import render_fragment
from termsieve.reading.tables.table import Table


class Names(NamedTuple):
    """For each field, its names in a format. Of several, the first that a record fills counts."""

    id: str
    title: str
    abstract: str
    author: str
    year: str
    source: str
    doi: str
    keywords: str  # the authors' own, or else the database's


FORMATS = {
    "RIS": Names(
        id="",
        title="ti|t1|ct|bt",
        abstract="ab|n2",
        author="au|a1",
        year="py|y1|da",
        source="jf|t2|jo|ja|j2|bt",
        doi="do|di|m3|l3|ur",
        keywords="kw",
    ),
    "MEDLINE": Names(
        id="pmid",
        title="ti|bti|tt",
        abstract="ab|oab",
        author="fau|au|cn",
        year="dp",
        source="jt|ta|bti",
        doi="lid|aid",
        keywords="ot|mh",
    ),
    "Web of Science": Names(
        id="ut|ut (unique wos id)",
        title="ti|article title",
        abstract="ab|abstract",
        author="af|author full names|au|authors|ca",
        year="py|publication year|ea|pd",
        source="so|source title",
        doi="di|doi",
        keywords="de|author keywords|id|keywords plus",
    ),
    "BibTeX": Names(
        id="citation key",
        title="title",
        abstract="abstract",
        author="author|editor",
        year="year|date",
        source="journal|journaltitle|booktitle|school|institution|publisher",
        doi="doi|url",
        keywords="author_keywords|keywords|keyword|keywords-plus",
    ),
    "Scopus": Names(
        id="eid",
        title="title",
        abstract="abstract",
        author="authors",
        year="year",
        source="source title",
        doi="doi",
        keywords="author keywords|index keywords",
    ),
    "IEEE": Names(
        id="",
        title="document title",
        abstract="abstract",
        author="authors",
        year="publication year|publication_year|year",
        source="publication title",
        doi="doi",
        keywords="author keywords|ieee terms",
    ),
}

PLACEHOLDER = r"(?i)\[no (abstract|author name|title) available\]"
PARTS = {
    "doi": r"\b(10\.\d{4,9}/\S+?)[.,;]?(?:\s|$)",
    "year": r"(?<!\d)(1[5-9]\d\d|20\d\d)",
}


def as_records(table: Table, format_name: str, kept: Collection[str]) -> Table:
    """Give the fields their standard names and forms. The columns in ``kept`` stay beside them."""
    frame = table.frame
    names = FORMATS[format_name]._asdict()
    records = pd.DataFrame({field: _field(frame, field, names[field]) for field in names})
    records["year"] = pd.to_numeric(records["year"]).astype("Int64")
    for field in ("title", "source"):
        records[field] = records[field].map(render_fragment, na_action="ignore").astype("str")
    for field in ("author", "keywords"):
        records[field] = records[field].str.replace(r"\s*;\s*", "; ", regex=True).str.strip("; ")
    records[RECORD_FORMAT] = format_name
    if not records["id"].count():
        del records["id"]
    others = frame[[name for name in frame if name in kept and frame[name].count()]]
    # Scopus has its own name in a column "Source", and Web of Science has keywords in "ID".
    others = others.rename(columns={"source": "database", "id": "id_original"})
    records = records.join(others.drop(columns=records.columns, errors="ignore"))

    is_empty = records["title"].isna() & records["abstract"].isna()
    reason = "empty: the record has no title and no abstract"
    left_out = [*table.left_out, *((place, "discarded", reason) for place in frame.index[is_empty])]
    return Table(records[~is_empty], {"Records": format_name} | table.guesses, left_out)


def text_names(format_name: str) -> list[str]:
    """What a format calls the fields that become a record's text."""
    return f"{FORMATS[format_name].title}|{FORMATS[format_name].abstract}".split("|")


def _field(frame: pd.DataFrame, field: str, names: str) -> pd.Series:
    values = pd.Series(index=frame.index, dtype="str")
    for name in names.split("|"):
        if name in frame:
            cells = frame[name].astype("str")
            cells = cells.mask(cells.str.fullmatch(PLACEHOLDER))
            values = values.fillna(cells.str.extract(PARTS[field])[0] if field in PARTS else cells)
    return values
