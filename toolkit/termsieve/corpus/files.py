"""Convert listed files, label them by folder, and account for each."""

import os
from collections.abc import Iterator

import pandas as pd
from joblib import Parallel, delayed

from termsieve.corpus import limits
from termsieve.corpus.batch import REPORT_COLUMNS, Batch, distinct
from termsieve.corpus.conversion import convert
from termsieve.corpus.document import Document, Unusable
from termsieve.corpus.folders import unreadable
from termsieve.corpus.listing import File
from termsieve.progress import progress

PARALLEL_FROM_BYTES = 100 * limits.MEGABYTE  # below this, starting processes costs what they save
OVERHEAD_BYTES = 15_000  # a file, however small, takes as long as so many more bytes would


def read_files(files: list[File], *, labelled: bool) -> Batch:
    inputs = [file for file in files if not file.ignored]
    wrapper = _wrapper([file.path for file in inputs])
    ids = distinct(file.path.removeprefix(wrapper) for file in inputs)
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


def content(file: File, limit: int) -> bytes | Unusable:
    if file.unusable:
        return Unusable(file.unusable)
    if file.size > limit:
        return Unusable(f"too large: the limit is {limits.megabytes(limit)} a file")
    try:
        return file.read()
    except OSError as error:
        return Unusable(unreadable(error))
    except Exception as error:  # each kind of compression fails in ways of its own
        return Unusable(f"damaged: it does not unpack ({error})")
