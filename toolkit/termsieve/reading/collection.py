"""A source's files to one batch: a table's rows, or documents labelled by their folders."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress

import pandas as pd
from joblib import Parallel, delayed

from termsieve.progress import progress
from termsieve.reading import file_types, limits
from termsieve.reading.batch import REPORT_COLUMNS, Batch, Choices, numbered
from termsieve.reading.document import Document, Unusable
from termsieve.reading.formats.conversion import convert
from termsieve.reading.sources.archives import open_archive
from termsieve.reading.sources.files import File, check_size, content, whole
from termsieve.reading.tables.frames import read_text_table, read_workbook
from termsieve.reading.tables.headers import column_key
from termsieve.reading.tables.roles import TEXT_NAMES, read_rows

PARALLEL_FROM_BYTES = 100 * limits.MEGABYTE  # below this, starting processes costs what they save
OVERHEAD_BYTES = 15_000  # a file, however small, takes as long as so many more bytes would


def read_files(files: list[File], choices: Choices) -> Batch:
    inputs = [file for file in files if not file.ignored]
    if len(inputs) == 1 and (any(choices) or _holds_table(inputs[0])):
        return _read_table(inputs[0], choices)
    if any(choices):
        raise ValueError(
            "text=, label= and sheet= name parts of a table, and this source holds documents."
            " Leave them out: sub-folders give the labels, unless label=False."
        )
    labelled = choices.label is not False
    wrapper = _wrapper([file.path for file in inputs])
    ids = numbered(file.path.removeprefix(wrapper) for file in inputs)
    results = dict(zip(ids, _convert_all(inputs), strict=True))

    rows = [
        (file.path.removeprefix(wrapper), "ignored", file.ignored) for file in files if file.ignored
    ]
    kept: dict[str, Document] = {}
    for path, result in sorted(results.items()):
        if isinstance(result, Document):
            kept[path] = result
            rows.append((path, "kept", result.caveat))
        else:
            rows.append((path, "discarded", str(result)))

    index = pd.Index(kept, dtype="str")
    documents = pd.DataFrame(kept.values(), index, Document._fields, "str").drop(columns="caveat")
    documents["label"] = [path.split("/")[0] if labelled and "/" in path else "" for path in kept]
    return Batch(
        documents.mask(documents == "").astype("str"),
        pd.DataFrame(sorted(rows), columns=REPORT_COLUMNS, dtype="str"),
        f"the sub-folders of {wrapper}" if wrapper else "the first level of sub-folders",
        are_files=True,
    )


def _wrapper(paths: list[str]) -> str:
    """The folders that hold everything, and so tell no documents apart."""
    shared = os.path.commonprefix(paths)  # noqa: RUF071  it is cut at a slash below
    return shared[: shared.rfind("/") + 1]


def _convert_all(files: list[File]) -> Iterator[Document | Unusable]:
    # joblib's processes need no `if __name__ == "__main__"` guard in the user's script.
    work = sum(file.size + OVERHEAD_BYTES for file in files)
    heavy = len(files) > 1 and work > PARALLEL_FROM_BYTES
    parallel = Parallel(-1 if heavy else 1, backend="loky", return_as="generator")
    results = parallel(
        delayed(convert)(content(file, limits.DOCUMENT_BYTES), file.suffix) for file in files
    )
    yield from progress(results, "Reading", total=len(files), unit="file")


def _holds_table(file: File) -> bool:
    with suppress(Unusable):
        if isinstance(data := content(file, limits.DOCUMENT_BYTES), bytes) and data:
            return file_types.file_type(data, file.suffix)[0] == "table"
    return file.suffix in file_types.TABLE_SUFFIXES


def _read_table(file: File, choices: Choices) -> Batch:
    data = whole(file)
    names = TEXT_NAMES if choices.text is None else {column_key(choices.text)}
    unread: list[str] = []
    if data.startswith(file_types.ZIP_SIGNATURES):
        with open_archive(io.BytesIO(data), file.path) as parts:  # a workbook is a zip archive
            check_size(file.path, sum(part.size for part in parts))
    if data.startswith(file_types.WORKBOOK_SIGNATURES):
        frame, unread = read_workbook(data, file.path, names, choices.sheet)
    elif data.startswith(b"PAR1"):
        frame = pd.read_parquet(io.BytesIO(data))
    else:
        is_json = file.suffix in file_types.JSON_SUFFIXES
        frame = read_text_table(data, file.path, names, is_json=is_json)
    batch = read_rows(frame, choices.text, choices.label)
    if not unread:
        return batch
    sheets = {"source": unread, "outcome": "ignored", "reason": "another sheet: sheet= reads it"}
    return batch._replace(report=pd.concat([batch.report, pd.DataFrame(sheets)], ignore_index=True))
