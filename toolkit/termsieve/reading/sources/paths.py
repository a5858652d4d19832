"""List what a path holds. A lone archive stands for the files in it."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from termsieve.reading.file_types import ARCHIVE_SUFFIXES, OFFICE_PARTS, is_archive
from termsieve.reading.sources.archives import open_archive
from termsieve.reading.sources.files import File, describe_file, list_folder, standard_path, whole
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

        def unpacked(file: File, stream: BinaryIO) -> list[File]:
            if not is_archive(stream.read(262), file.suffix):
                return [file]
            members = stack.enter_context(open_archive(stream, file.path))
            return [file] if any(member.path in OFFICE_PARTS for member in members) else members

        files = unpacked(file, stack.enter_context(path.open("rb"))) if file else list_folder(path)
        for _ in range(MOST_WRAPPINGS):
            inputs = [file for file in files if not file.ignored]
            if len(inputs) == 1 and inputs[0].suffix in ARCHIVE_SUFFIXES:
                files = unpacked(inputs[0], io.BytesIO(whole(inputs[0])))
        yield files
