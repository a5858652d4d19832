"""What one source gave, before languages and duplicates are looked at."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

import pandas as pd

COLUMNS = ["text", "label", "language", "title", "author", "duplicate_of", "near_duplicate_of"]
REPORT_COLUMNS = ["source", "outcome", "reason"]


Label = str | Literal[False] | None


class Choices(NamedTuple):
    text: str | None = None
    label: Label = None
    sheet: str | None = None


class Batch(NamedTuple):
    documents: pd.DataFrame
    report: pd.DataFrame
    label_source: str = ""
    are_files: bool = False  # copies of files are discarded, and copies of rows are kept
    is_complete: bool = False  # it was a Corpus already


def all_kept(ids: pd.Index) -> pd.DataFrame:
    return pd.DataFrame({"source": ids, "outcome": "kept", "reason": ""})


def numbered(names: Iterable[str]) -> list[str]:
    """Number the names that come again.

    >>> numbered(["a", "b", "a", "a (2)"])
    ['a', 'b', 'a (2)', 'a (2) (2)']
    """
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for name in names:
        free = name
        while free in taken:
            repeats[name] += 1
            free = f"{name} ({repeats[name] + 1})"
        taken[free] = None
    return list(taken)
