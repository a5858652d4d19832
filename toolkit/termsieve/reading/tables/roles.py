"""Give a table's columns their roles: id, text, label, language, title and author."""

import re
from contextlib import suppress

import pandas as pd

from termsieve.language.codes import language_code
from termsieve.reading.batch import COLUMNS, STATED_LANGUAGE, Batch, all_kept, numbered
from termsieve.reading.choices import Choices
from termsieve.reading.tables.cells import rendered
from termsieve.reading.tables.headers import ID_NAME, column_key
from termsieve.reading.tables.text_column import guess_text_column

NAMED_ROLES = ("label", "title", "author")
SURROGATE = re.compile("[\ud800-\udfff]")


def read_rows(frame: pd.DataFrame, choices: Choices, *, from_file: bool = False) -> Batch:
    """Keep every row and column. A column whose name is needed for a role gets ``_original``.

    In a table ``from_file`` the index only says where a row is, so a column of ids is preferred.
    """
    if frame.empty:
        raise ValueError(
            "No usable document: the source has no rows. Check that it is the right one."
        )
    if any(frame.index.names) and (choices.id or not _identifies(frame.index)):
        frame = frame.reset_index(allow_duplicates=True)
    frame = frame.set_axis(numbered(map(str, frame.columns)), axis="columns")
    roles = {role: found for role in NAMED_ROLES if (found := _find(frame, role))}
    if choices.label is False:
        roles.pop("label", None)
    elif choices.label is not None:
        roles["label"] = require_column(frame, choices.label, "label")
    id_column, language_column = _id_column(frame, choices.id, from_file), _find(frame, "language")
    taken = [name for name in (*roles.values(), id_column, language_column) if name]
    text_columns = _text_columns(frame, choices, taken)

    documents = pd.DataFrame({role: frame[column] for role, column in roles.items()}, frame.index)
    parts = [map(_as_text, frame[column].tolist()) for column in text_columns]
    cells = zip(*(map(rendered, part) if from_file else part for part in parts), strict=True)
    documents["text"] = pd.array(["\n\n".join(filter(None, row)) for row in cells], "str")
    if "label" in roles:
        documents["label"] = documents["label"].mask(documents["label"].isin([""]))
    if language_column:
        documents[STATED_LANGUAGE] = _language_codes(frame[language_column])
    used = [*roles.values(), *text_columns, *([id_column] if column_key(id_column) == "id" else [])]
    others = frame.drop(columns=used)
    names = [f"{name}_original" if name in ("id", *COLUMNS) else name for name in others]
    documents = pd.concat([documents, others.set_axis(numbered(names), axis="columns")], axis=1)

    if id_column:
        documents.index = pd.Index(frame[id_column])
    elif not _identifies(documents.index):
        documents = documents.reset_index(drop=True)
    if documents.index.dtype.kind != "i":
        documents.index = documents.index.astype("str")
    guesses = {"Text": _named(text_columns)} if from_file or len(frame.columns) > 1 else {}
    if id_column or from_file:
        guesses["Ids"] = _named([id_column]) if id_column else "each one's place in its file"
    origin = _named([roles["label"]]) if "label" in roles else ""
    return Batch(documents, all_kept(documents.index), origin, guesses)


def require_column(frame: pd.DataFrame, name: str, role: str) -> str:
    if found := _find(frame, str(name)):
        return found
    raise ValueError(f"There is no column {name!r}. Give {role}= one of {_listed(frame)}.")


def _find(frame: pd.DataFrame, name: str) -> str | None:
    if name in frame:
        return name
    return next((each for each in frame if column_key(each) == column_key(name)), None)


def _id_column(frame: pd.DataFrame, chosen: str | None, from_file: bool) -> str | None:
    if chosen is not None:
        column = require_column(frame, chosen, "id")
        faulty = frame[column][frame[column].duplicated() | frame[column].isna()]
        if len(faulty):
            fault = "is blank" if pd.isna(faulty.iloc[0]) else f"repeats {faulty.iloc[0]!r}"
            raise ValueError(
                f"The column {column!r} cannot give the ids: at {faulty.index[0]} it {fault}."
                " Mend that, or leave out id=."
            )
        return column
    has_own_ids = not from_file and (frame.index.name is not None or frame.index.dtype.kind != "i")
    candidates = [_find(frame, "id"), *(filter(ID_NAME.fullmatch, frame) if from_file else [])]
    full = (name for name in candidates if name and _identifies(frame[name]))
    return None if has_own_ids else next(full, None)


def _text_columns(frame: pd.DataFrame, choices: Choices, taken: list[str]) -> list[str]:
    if choices.text:
        return list(dict.fromkeys(require_column(frame, name, "text") for name in choices.text))
    if found := _find(frame, "text") or guess_text_column(frame, taken):
        return [found]
    raise ValueError(
        f"Which column holds the text? Give text= one of {_listed(frame)}, or a list of several."
    )


def _named(columns: list[str]) -> str:
    return f"the column{'s' * (len(columns) > 1)} {' and '.join(map(repr, columns))}"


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
