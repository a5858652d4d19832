"""Give a table's columns their roles: id, text, label, language, title and author."""

import re
from contextlib import suppress

import pandas as pd

from termsieve.language.codes import language_code
from termsieve.reading.batch import COLUMNS, Batch, Label, all_kept, numbered
from termsieve.reading.tables.headers import PROSE_WORDS, column_key

TEXT_NAMES = {"text", "texto", "body", "content", "abstract", "comment", "message", "review"}
NAMED_ROLES = ("id", "label", "language", "title", "author")
SAMPLE_ROWS = 1000
SURROGATE = re.compile("[\ud800-\udfff]")


def read_rows(frame: pd.DataFrame, text: str | None, label: Label) -> Batch:
    """Keep every row and column. A column whose name is needed for a role gets ``_original``."""
    if frame.empty:
        raise ValueError(
            "No usable document: the source has no rows. Check that it is the right one."
        )
    if any(frame.index.names) and (not _identifies(frame.index)):
        frame = frame.reset_index(allow_duplicates=True)
    frame = frame.set_axis(numbered(map(str, frame.columns)), axis="columns")
    roles = {role: found for role in NAMED_ROLES if (found := _find(frame, role))}
    if label is False:
        roles.pop("label", None)
    elif label is not None:
        roles["label"] = _require(frame, label, "label")
    roles["text"] = _text_column(frame, roles) if text is None else _require(frame, text, "text")
    has_own_ids = frame.index.name is not None or frame.index.dtype.kind != "i"
    if "id" in roles and (has_own_ids or not _identifies(frame[roles["id"]])):
        del roles["id"]

    documents = pd.DataFrame({role: frame[column] for role, column in roles.items()})
    documents["text"] = pd.array([_as_text(cell) for cell in documents["text"].tolist()], "str")
    if "label" in roles:
        documents["label"] = documents["label"].mask(documents["label"].isin([""]))
    if "language" in roles:
        documents["language"] = _language_codes(documents["language"])
        if documents["language"].count() < frame[roles["language"]].count():
            del roles["language"]  # some are no languages, so the column is metadata as well
    others = frame.drop(columns=list(roles.values()))
    names = [f"{name}_original" if name in ("id", *COLUMNS) else name for name in others]
    documents = pd.concat([documents, others.set_axis(numbered(names), axis="columns")], axis=1)

    if "id" in roles:
        documents = documents.set_index("id")
    elif not _identifies(documents.index):
        documents = documents.reset_index(drop=True)
    if documents.index.dtype.kind != "i":
        documents.index = documents.index.astype("str")
    origin = f"the column {roles['label']!r}" if "label" in roles else ""
    return Batch(documents, all_kept(documents.index), origin)


def relabel(corpus: Batch, text: str | None, label: Label) -> Batch:
    """Take the labels of what is a Corpus already from another column, or from none."""
    documents = corpus.documents
    if text not in (None, "text"):
        raise ValueError("A Corpus has its text already. For another column, read its documents.")
    if label is None:
        return corpus._replace(documents=documents.copy())
    if label is False:
        return corpus._replace(documents=documents.assign(label=pd.Series(dtype="str")))
    column = _require(documents, label, "label")
    labelled = documents.assign(label=documents[column])
    return corpus._replace(documents=labelled, label_source=f"the column {column!r}")


def _find(frame: pd.DataFrame, name: str) -> str | None:
    if name in frame:
        return name
    return next((each for each in frame if column_key(each) == column_key(name)), None)


def _require(frame: pd.DataFrame, name: str, role: str) -> str:
    if found := _find(frame, str(name)):
        return found
    raise ValueError(f"There is no column {name!r}. Give {role}= one of {_listed(frame)}.")


def _text_column(frame: pd.DataFrame, roles: dict[str, str]) -> str:
    """The column called ``text``, or else the only one that could be it."""
    if found := _find(frame, "text"):
        return found
    free = [name for name in frame if name not in roles.values()]
    prose = [name for name in free if _mean_words(frame[name]) >= PROSE_WORDS]
    named = [name for name in free if column_key(name) in TEXT_NAMES]
    candidates: list[str] = list(dict.fromkeys(prose + named)) or list(frame)
    if len(candidates) != 1:
        raise ValueError(f"Which column holds the text? Give text= one of {_listed(frame)}.")
    is_sentence = len(candidates[0].split()) >= PROSE_WORDS and not candidates[0].endswith("?")
    sample = frame[free].head(SAMPLE_ROWS).astype("str")
    recurs = not named and any(cells.eq(name).any() for name, cells in sample.items())
    if is_sentence or recurs:
        raise ValueError(
            f"The first row reads like a document, not like names of columns: {_listed(frame)}."
            " Add a header row. If that is the header, give text= the name in full."
        )
    return candidates[0]


def _mean_words(column: pd.Series) -> float:
    cells = column.dropna().iloc[:SAMPLE_ROWS].tolist()
    return sum(len(cell.split()) for cell in cells if isinstance(cell, str)) / max(len(cells), 1)


def _listed(frame: pd.DataFrame) -> str:
    return ", ".join(repr(name if len(name) <= 80 else f"{name[:80]}...") for name in frame)


def _identifies(values: pd.Series | pd.Index) -> bool:
    return not isinstance(values, pd.MultiIndex) and values.is_unique and not values.hasnans


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell if cell.isascii() else SURROGATE.sub("\ufffd", cell)  # Arrow refuses them
    if isinstance(cell, bytes) or not pd.api.types.is_scalar(cell):
        raise TypeError(f"A document must be a string, not {type(cell).__name__}: {cell!r:.60}")
    return "" if pd.isna(cell) else str(cell)


def _language_codes(column: pd.Series) -> pd.Series:
    """The ISO codes of the cells that name a language. The other rows are left to detection."""
    names = column.astype("str")
    codes = {}
    given = [name for name in names.dropna().unique() if name != "NA"]  # R's word for missing
    for name in given:
        with suppress(ValueError):
            codes[name] = language_code(name)
    # In a column of programming languages, ML is not Malayalam.
    return names.map(codes if 3 * len(codes) > len(given) else {}).astype("str")
