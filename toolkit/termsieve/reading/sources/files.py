"""The files of a folder or an archive, listed alike, before any is read."""

import json
import re
import stat
import unicodedata
from collections import deque
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from termsieve.reading import limits
from termsieve.reading.decoding import decode_name
from termsieve.reading.document import Unusable
from termsieve.saving import RECORD

CLUTTER = re.compile(
    r"""(^|/)(
        \.[^/]* | ~\$[^/]* | ~[^/]*\.tmp | [^/]*~ | [^/]*:Zone\.Identifier
        | (eh)?thumbs\.db | desktop\.ini | Icon\r
        | __MACOSX | __pycache__ | \$RECYCLE\.BIN | System\ Volume\ Information | @eaDir
    )(/|$)""",
    re.IGNORECASE | re.VERBOSE,
)


class File(NamedTuple):
    path: str  # relative, with forward slashes
    size: int = 0
    read: Callable[[], bytes] = bytes
    ignored: str = ""  # why it is not an input at all
    unusable: str = ""  # why it cannot be read

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()


def standard_path(raw: str) -> str:
    """Spell a path the same way whichever system stored it."""
    name = decode_name(raw.encode("utf-8", "surrogateescape"), "cp1252")
    parts = [part for part in name.split("/") if part not in ("", ".", "..")]
    return unicodedata.normalize("NFC", "/".join(parts))


def flag_ignored(files: list[File]) -> list[File]:
    """Set aside the clutter, and the results that termsieve wrote to a sub-folder."""
    results = {path for file in files if file.path.endswith(f"/{RECORD}") for path in _listed(file)}

    def flagged(file: File) -> File:
        if CLUTTER.search(file.path):
            return file._replace(ignored="clutter: a hidden, system, backup or lock file")
        if file.path in results:
            return file._replace(ignored="results: termsieve wrote it")
        return file

    return list(map(flagged, files))


def _listed(record: File) -> list[str]:
    try:
        names = json.loads(record.read()) if record.size <= limits.DOCUMENT_BYTES else []
        return [standard_path(record.path.removesuffix(RECORD) + name) for name in names]
    except Exception:  # a damaged record, like any bad file, must not stop the rest
        return []


def list_folder(root: Path) -> list[File]:
    files: list[File] = []
    entered = set(root.resolve().parents)  # a link that leads up would bring in the neighbours
    waiting = deque([(root, "")])
    while waiting:
        folder, name = waiting.popleft()
        if (real := folder.resolve()) in entered:
            files.append(File(name, ignored="a link: it leads back to a folder already seen"))
            continue
        entered.add(real)
        try:
            children = sorted(folder.iterdir())
        except OSError as error:
            files.append(File(name, unusable=unreadable(error)))
            continue
        for child in children:
            path = standard_path(f"{name}/{child.name}")
            if file := describe_file(child, path):
                files.append(file)
            elif child.is_symlink():
                waiting.append((child, path))  # last, so that a folder goes by its real name
            else:
                waiting.appendleft((child, path))
    return flag_ignored(files)


def describe_file(location: Path, path: str) -> File | None:
    """The file at ``location``, or None if that is a folder."""
    try:
        status = location.stat()
    except OSError as error:
        return File(path, unusable=unreadable(error))
    if stat.S_ISDIR(status.st_mode):
        return None
    if not stat.S_ISREG(status.st_mode):
        return File(path, ignored="not a file: a pipe, socket or device")
    return File(path, status.st_size, location.read_bytes)


def unreadable(error: OSError) -> str:
    return f"unreadable: {error.strerror or error}"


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


def whole(file: File) -> bytes:
    check_size(file.path, file.size)
    data = content(file, limits.TABLE_BYTES)
    if isinstance(data, Unusable):
        raise ValueError(f"{file.path} cannot be read ({data}). Get a copy that opens.")
    return data


def check_size(name: str, size: int) -> None:
    if size > limits.TABLE_BYTES:
        raise ValueError(
            f"{name} is past the limit of {limits.megabytes(limits.TABLE_BYTES)} for a table or an"
            " inner archive. Split it, or load it yourself and give the DataFrame."
        )
