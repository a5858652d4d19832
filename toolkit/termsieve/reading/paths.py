"""List what a path holds. A lone archive stands for the files in it."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from termsieve.reading import limits
from termsieve.reading.file_types import ARCHIVE_SUFFIXES, is_archive
from termsieve.reading.sources.archives import open_archive
from termsieve.reading.sources.files import (
    File,
    content,
    describe_file,
    list_folder,
    lone_file,
    standard_path,
)
from termsieve.saving import PathLike

MOST_WRAPPINGS = 3  # archives, each the only file in the one around it


@contextmanager
def open_files(source: PathLike) -> Iterator[list[File]]:
    path = Path(source).expanduser()
    if source == "" or not os.path.exists(path):  # noqa: PTH110  Path's fails on a long text
        raise FileNotFoundError(
            f"There is no file or folder {os.fspath(source)[:200]!r}."
            " Check the path; to read texts themselves, put them in a list."
        )
    file = describe_file(path, standard_path(path.name))
    if file and file.ignored:
        raise ValueError(f"{path} is {file.ignored}. Save its content to a file first.")
    with ExitStack() as stack:

        def members(file: File, stream: BinaryIO) -> list[File] | None:
            is_packed = is_archive(stream, file.suffix)
            return stack.enter_context(open_archive(stream, file.path)) if is_packed else None

        if file is None:
            files = list_folder(path)
        else:
            packed = members(file, stack.enter_context(path.open("rb")))
            files = [file] if packed is None else packed
        for _ in range(MOST_WRAPPINGS):
            lone = lone_file(files)
            if lone and lone.suffix in ARCHIVE_SUFFIXES:
                data = content(lone, limits.TABLE_BYTES)
                files = (isinstance(data, bytes) and members(lone, io.BytesIO(data))) or files
        yield files
