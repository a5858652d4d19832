"""Put the labels that a user gives in the order of the rows."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from termsieve.terms.documents import Rows


def in_row_order(source: Rows, labels: Iterable[Any]) -> pd.Series:
    """A Series or a dict goes by id, if its keys are the ids. Anything else goes by position."""
    ids = source.documents.index
    if isinstance(labels, pd.DataFrame):
        raise TypeError("Expected one label a document, not a DataFrame. Pass its column.")
    if isinstance(labels, Mapping):
        labels = pd.Series(labels).reindex(ids)
    # The numbers that a bare list of texts was given are nobody's ids.
    if isinstance(labels, pd.Series) and not source.is_bare and not labels.index.equals(ids):
        labels = _by_id(labels, ids)
    given = list(labels)
    if len(given) != len(ids):
        raise ValueError(f"There are {len(given):,} labels for {len(ids):,} documents.")
    series = pd.Series(given, ids)
    return series.mask(series.isin([""]))


def _by_id(labels: pd.Series, ids: pd.Index) -> pd.Series:
    known = ids.isin(labels.index)
    if not known.any() or (not known.all() and ids.dtype.kind == "i"):
        return labels  # numbered otherwise, as the rows left in a filtered table are
    if not known.all() or not labels.index.is_unique:
        trouble = "some id twice" if known.all() else f"no entry for {ids[~known][0]!r}"
        raise ValueError(f"The labels go by id, but have {trouble}. A list goes by position.")
    if ids.equals(pd.RangeIndex(len(ids))) and len(labels) == len(ids):
        raise ValueError(
            "The labels are numbered in another order than the documents. Pass "
            "labels.sort_index() to go by number, or labels.tolist() to go by position."
        )
    return labels.reindex(ids)
