"""Put the labels that a user gives in the order of the rows."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from termsieve.arguments import bad_argument

BY_POSITION = "If they are in the documents' order, pass them as a list: labels.tolist()."


def in_row_order(ids: pd.Index, labels: Iterable[Any]) -> pd.Series:
    """A Series or a dict goes by the documents' ``ids``, or is refused. A list goes by position."""
    if isinstance(labels, pd.DataFrame):
        raise TypeError("Expected one label a document, not a DataFrame. Pass its column.")
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise bad_argument("labels", "one value a document", labels)
    if isinstance(labels, Mapping):
        labels = pd.Series(labels).reindex(_as_keys(ids, pd.Index(list(labels))))
    elif isinstance(labels, pd.Series) and not labels.index.equals(ids):
        labels = _by_id(labels, ids)
    given = list(labels)
    if len(given) != len(ids):
        raise ValueError(f"There are {len(given):,} labels for {len(ids):,} documents.")
    series = pd.Series(given, ids)
    return series.mask(series.isin([""]))


def _by_id(labels: pd.Series, ids: pd.Index) -> pd.Series:
    keys = _as_keys(ids, labels.index)
    if labels.index.equals(keys):
        return labels
    if not (known := keys.isin(labels.index)).all() or not labels.index.is_unique:
        trouble = "some id twice" if known.all() else f"no entry for {ids[~known].tolist()[0]!r}"
        raise ValueError(f"The labels go by id, but have {trouble}. {BY_POSITION}")
    # Numbers from 0 may be mere positions: those of a list of texts, or of a table just read.
    if _is_count(ids) or (_is_count(labels.index) and keys is not ids):
        raise ValueError(
            f"The labels are numbered in another order than the documents. {BY_POSITION}"
            " To go by number, pass labels.to_dict()."
        )
    return labels.reindex(keys)


def _as_keys(ids: pd.Index, keys: pd.Index) -> pd.Index:
    """The ids in the type of ``keys``: a file's 007 is text here, and 7 to ``pandas.read_csv``."""
    is_numeric = pd.api.types.is_numeric_dtype
    if is_numeric(ids) == is_numeric(keys):
        return ids
    return pd.to_numeric(ids, errors="coerce") if is_numeric(keys) else ids.astype("str")


def _is_count(index: pd.Index) -> bool:
    return bool(index.equals(pd.RangeIndex(len(index))))
