"""What a source gave, before languages and duplicates are looked at."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

COLUMNS = ["text", "label", "language", "title", "author", "duplicate_of", "near_duplicate_of"]
REPORT_COLUMNS = ["source", "outcome", "reason"]
STATED_LANGUAGE = "_stated_language"  # what a table says, until it is checked against the text
PATH = "_path"  # of each document's file, until the folders have given their labels
RECORD_FORMAT = "record_format"  # the column that only bibliographic records fill

Guesses = dict[str, str]  # what was decided, by its topic


@dataclass(frozen=True)
class Batch:
    documents: pd.DataFrame
    report: pd.DataFrame
    label_source: str = ""
    guesses: Guesses = field(default_factory=dict)
    files: Collection[str] = ()  # their ids: copies of files are discarded, and of rows kept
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


def by_file(guesses: Mapping[str, Guesses]) -> Guesses:
    """Several files' guesses as one, saying which file where they differ.

    >>> by_file({"a": {"Encoding": "utf-8"}, "b": {"Encoding": "cp1252"}})
    {'Encoding': 'utf-8 (a); cp1252 (b)'}
    """
    topics: dict[str, dict[str, list[str]]] = {}
    for path, own in guesses.items():
        for topic, guess in own.items():
            topics.setdefault(topic, {}).setdefault(guess, []).append(path)

    def where(paths: list[str]) -> str:
        if len(paths) == len(guesses):
            return ""
        return f" ({paths[0]})" if len(paths) == 1 else f" ({len(paths):,} files)"

    return {
        topic: "; ".join(guess + where(paths) for guess, paths in made.items())
        for topic, made in topics.items()
    }


def join(old: Batch, new: Batch) -> Batch:
    """One batch after the other. New numbers follow the old, and other ids are made distinct."""
    before, after = old.report["source"], new.report["source"]
    if before.dtype.kind == after.dtype.kind == "i":
        renamed = after + (before.max() + 1 - after.min() if after.isin(before).any() else 0)
    else:
        old = _with_sources(old, before.astype("str"))
        names = numbered([*old.report["source"], *after.astype("str")])
        renamed = pd.Series(names[len(before) :], after.index, dtype="str")
    files = [*old.files, *renamed[after.isin(new.files)]]
    new = _with_sources(new, renamed)
    return Batch(
        pd.concat([old.documents, new.documents]),
        pd.concat([old.report, new.report], ignore_index=True),
        _each_once([part.label_source for part in (old, new) if _has_labels(part)], " and "),
        {
            topic: _each_once([part.guesses.get(topic, "") for part in (old, new)], "; ")
            for topic in old.guesses | new.guesses
        },
        files,
    )


def _each_once(texts: list[str], between: str) -> str:
    return between.join(dict.fromkeys(filter(None, between.join(texts).split(between))))


def _has_labels(batch: Batch) -> bool:
    return "label" in batch.documents and bool(batch.documents["label"].notna().any())


def _with_sources(batch: Batch, sources: pd.Series) -> Batch:
    kept = batch.report["outcome"] == "kept"
    new_ids = sources[kept].set_axis(batch.report.loc[kept, "source"])
    documents = batch.documents.set_axis(pd.Index(new_ids.loc[batch.documents.index], name="id"))
    return replace(batch, documents=documents, report=batch.report.assign(source=sources))
