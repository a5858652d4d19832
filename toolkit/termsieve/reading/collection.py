"""A source's files to one batch, with an account of each."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import chain, pairwise

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from termsieve.arrays import run_edges
from termsieve.progress import progress
from termsieve.reading import limits
from termsieve.reading.batch import (
    PATH,
    RECORD_FORMAT,
    REPORT_COLUMNS,
    Batch,
    by_file,
    join,
    numbered,
)
from termsieve.reading.choices import Choices
from termsieve.reading.conversion import Converted, convert_each
from termsieve.reading.document import Document, Unusable
from termsieve.reading.document_files import metadata_of, read_documents, with_metadata
from termsieve.reading.file_types import RECORD_SUFFIXES, TABLE_SUFFIXES
from termsieve.reading.sources.files import File, content
from termsieve.reading.table_files import read_alike
from termsieve.reading.tables.table import Table

PARALLEL_FROM_BYTES = 100 * limits.MEGABYTE  # below this, starting processes costs what they save
OVERHEAD_BYTES = 15_000  # a file, however small, takes as long as so many more bytes would
BYTES_AT_ONCE = 3 * limits.MEGABYTE  # for a process, with their overhead

ABOUT = re.compile(r"(?i)(read[ _-]?me|licen[cs]e|copying|citation)(\.\w+)?")
ABOUT_THE_COLLECTION = "about the collection: to count it as a document, add it by itself"
A_TABLE = "unsupported: a table among documents; give text=, or read or add it by itself"

Account = dict[str, tuple[str, str]]  # the outcome and reason of each file that gave no rows


def read_files(files: list[File], choices: Choices) -> Batch:
    inputs = [file for file in files if not file.ignored]
    wrapper = _wrapper([file.path for file in inputs])
    paths = numbered(file.path.removeprefix(wrapper) for file in inputs)
    results = dict(sorted(zip(paths, _convert_all(inputs, choices), strict=True)))
    account = {path: result.failure for path, result in results.items() if result.failure}
    documents = {path: result.documents for path, result in results.items() if result.documents}
    tables = {path: result.table for path, result in results.items() if result.table}

    for path in _about_the_collection(list(documents), list(tables)):
        del documents[path]
        account[path] = "ignored", ABOUT_THE_COLLECTION
    batches = _batches(documents, tables, choices, account)
    batch = reduce(join, batches) if batches else read_documents({})
    if choices.label is None:
        content_paths = [path for path in paths if account.get(path, ("",))[0] != "ignored"]
        batch = _labelled_by_folder(batch, wrapper, _above_classes(content_paths))
    frame = batch.documents
    if tables and frame[PATH].nunique() > 1:  # a row's id need not show its file
        frame = frame.rename(columns={"file": "file_original", PATH: "file"})

    rows = [(path, *fate) for path, fate in account.items()]
    rows += [
        (file.path.removeprefix(wrapper), "ignored", file.ignored) for file in files if file.ignored
    ]
    report = batch.report
    if rows:
        report = pd.concat([report, pd.DataFrame(rows, columns=REPORT_COLUMNS)], ignore_index=True)
    if not tables:
        report = report.astype("str").sort_values("source", kind="stable", ignore_index=True)
    of_tables = by_file({path: table.guesses for path, table in tables.items()})
    encodings = {
        path: {"Encoding": result.encoding}
        for path, result in results.items()
        if result.encoding and path not in account
    }
    guesses = of_tables | batch.guesses | by_file(encodings)
    frame = frame.drop(columns=PATH, errors="ignore")
    return replace(batch, documents=frame, report=report, guesses=guesses)


def _batches(
    documents: dict[str, list[Document]],
    tables: dict[str, Table],
    choices: Choices,
    account: Account,
) -> list[Batch]:
    """The documents, and each kind of table. Tables that give no rows move to the ``account``."""
    batches = [read_documents(documents)] if documents else []
    plain = [path for path, table in tables.items() if RECORD_FORMAT not in table.frame]
    rows = sum(len(tables[path].frame) for path in plain)
    are_stray = len(plain) < len(documents) or rows <= len(documents)
    is_described = False
    for path in plain if documents and not choices.text else []:
        if (metadata := metadata_of(list(documents), tables[path].frame)) is not None:
            batches[0], is_described = with_metadata(batches[0], metadata, path, choices), True
            share = f"{len(metadata):,} of its {len(tables.pop(path).frame):,} rows"
            account[path] = "ignored", f"metadata: {share} describe documents"
        elif are_stray:
            del tables[path]
            account[path] = "discarded", A_TABLE

    alike: dict[tuple[str, ...], dict[str, Table]] = {}
    for path, table in tables.items():
        alike.setdefault(tuple(sorted(map(str, table.frame))), {})[path] = table
    errors = []
    for group in alike.values():
        try:
            batches.append(read_alike(group, choices, name_files=len(tables) + len(documents) > 1))
        except ValueError as error:  # one kind of table does not stop the others
            errors.append(f"{next(iter(group))}: {error}")
            for path in group:
                del tables[path]
                account[path] = "discarded", f"unclear: {error}"
    if errors and not tables and (choices.columns or not documents):
        raise ValueError(errors[0])
    if (choices.columns or choices.sheet) and documents and not (tables or is_described):
        raise ValueError(
            "text=, label=, id= and sheet= name parts of a table, and this source holds documents."
            " Leave them out: sub-folders give the labels, unless label=False."
        )
    return batches


def _about_the_collection(documents: list[str], tables: list[str]) -> list[str]:
    """A README and its like, where they lie above the documents or beside tables."""
    about = list(filter(ABOUT.fullmatch, documents))
    others = [path for path in documents if path not in about]
    return about if (others or tables) and all("/" in path for path in others) else []


def _above_classes(paths: list[str]) -> str:
    """The folder whose sub-folders are the classes. Loose files beside it do not count."""
    nested = [path for path in paths if "/" in path]
    shared = _wrapper(nested)
    is_one_class = len(nested) < len(paths) and any(
        "/" not in path[len(shared) :] for path in nested
    )
    return _wrapper([shared[:-1]]) if is_one_class else shared


def _labelled_by_folder(batch: Batch, wrapper: str, shared: str) -> Batch:
    """Where no column gave labels, take them from the folders."""
    if batch.label_source:
        return batch
    below = (path.removeprefix(shared) for path in batch.documents[PATH].tolist())
    labels = pd.array([path.split("/")[0] if "/" in path else None for path in below], "str")
    origin = f"the sub-folders of {wrapper}{shared}"
    return replace(
        batch,
        documents=batch.documents.assign(label=labels),
        label_source=origin if wrapper or shared else "the first level of sub-folders",
    )


def _wrapper(paths: list[str]) -> str:
    """The folders that hold everything, and so tell no documents apart."""
    shared = os.path.commonprefix(paths)  # noqa: RUF071  it is cut at a slash below
    return shared[: shared.rfind("/") + 1]


def _convert_all(files: list[File], choices: Choices) -> Iterator[Converted]:
    def loaded(file: File) -> tuple[bytes | Unusable, str, int]:
        suffix = file.suffix
        is_table = choices.text or suffix in TABLE_SUFFIXES or suffix in RECORD_SUFFIXES
        limit = limits.TABLE_BYTES if is_table else limits.DOCUMENT_BYTES
        return content(file, limit), suffix, limit

    work = np.cumsum([file.size + OVERHEAD_BYTES for file in files], dtype=np.int64)
    groups = (files[slice(*own)] for own in pairwise(run_edges(work // BYTES_AT_ONCE)))
    is_lone = len(files) == 1
    jobs = (delayed(convert_each)(list(map(loaded, own)), choices, is_lone) for own in groups)
    # joblib's processes need no `if __name__ == "__main__"` guard in the user's script.
    heavy = len(files) > 1 and work[-1] > PARALLEL_FROM_BYTES
    parallel = Parallel(-1 if heavy else 1, backend="loky", return_as="generator", batch_size=1)
    converted = chain.from_iterable(parallel(jobs))
    yield from progress(converted, "Reading", total=len(files), unit="file")
