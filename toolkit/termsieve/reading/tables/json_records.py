"""JSON and JSON Lines, in the shapes that pandas and web services give a table."""

import json
import re
from collections.abc import Iterator
from typing import Any

from termsieve.reading.document import Unusable
from termsieve.reading.tables.headers import TEXT_NAME, column_key
from termsieve.reading.tables.table import Table, text_frame

VALUE_START = re.compile(r"[^\s,\ufeff]")

Record = dict[Any, Any]


def read_json(text: str) -> Table:
    try:
        values = list(_values(text))
        is_lines = len(values) > 1 and not any(isinstance(value, list) for value in values)
        found = values if is_lines else [item for value in values for item in _items(value)]
        records = [{column_key(key): cell for key, cell in _record(each).items()} for each in found]
        header = list(dict.fromkeys(key for record in records for key in record))
        body = {
            number: [_cell_text(record.get(key)) for key in header]
            for number, record in enumerate(records, start=1)
            if record
        }
    except RecursionError:
        raise Unusable("too large: the JSON is nested too deep to be a table") from None
    return Table(text_frame(header, body, "record"))


def _values(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(strict=False), 0
    while found := VALUE_START.search(text, position):
        try:
            value, position = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            raise Unusable(
                f'damaged: line {error.lineno}: {error.msg}; write each line as {{"text": "..."}}'
            ) from error
        yield value


def _items(value: Any) -> list[Any]:
    """The rows that one value holds."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    lists = {key: part for key, part in value.items() if _is_list_of_records(part)}
    if lists and ("data" in lists or 2 * len(str(lists)) > len(str(value))):  # in an envelope
        is_split = len(lists) > 1  # such as train and test
        return [({"part": key} if is_split else {}) | row for key in lists for row in lists[key]]

    kinds = set(map(type, value.values()))
    has_text = any(TEXT_NAME.fullmatch(column_key(key)) for key in value)
    is_by_id = not has_text and all(re.search(r"\d", key) for key in value)
    if kinds == {list} and len(set(map(len, value.values()))) == 1:  # a list for each column
        return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    if kinds == {dict}:
        inner = list(dict.fromkeys(key for part in value.values() for key in part))
        if not any(TEXT_NAME.fullmatch(column_key(key)) for key in inner) and (
            not is_by_id or all(map(str.isdigit, inner))
        ):  # by column, and then by id
            return [{"id": key} | {name: value[name].get(key) for name in value} for key in inner]
    elif not is_by_id or kinds - {str, type(None)}:
        return [value]
    return [{"id": key} | _record(part) for key, part in value.items()]


def _is_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and set(map(type, value)) == {dict}


def _record(item: Any) -> Record:
    if isinstance(item, list):
        return {f"column {number}": cell for number, cell in enumerate(item, start=1)}
    return item if isinstance(item, dict) else {"text": item}


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
