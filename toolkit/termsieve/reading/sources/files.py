"""The files of a folder or an archive, listed alike, before any is read."""

import io
import os
import re
import stat
import unicodedata
from collections import deque
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from termsieve.reading import limits
from termsieve.reading.decoding import decode_name
from termsieve.reading.document import Unusable, too_large
from termsieve.saving import RECORD, recorded

A_RESULT = "results: termsieve wrote it"
SUFFIX = re.compile(r"(\.[^./]+)(?:\.(?:gz|bz2|xz))?$")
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
        """The extension, apart from that of a compression: ``.csv`` for ``a.CSV.gz``."""
        found = SUFFIX.search(self.path.lower())
        return found[1] if found else ""


def standard_path(raw: str) -> str:
    """Spell a path the same way whichever system stored it."""
    name = decode_name(raw.encode("utf-8", "surrogateescape"), "cp1252")
    parts = [part for part in name.split("/") if part not in ("", ".", "..")]
    return unicodedata.normalize("NFC", "/".join(parts))


def flag_ignored(files: list[File]) -> list[File]:
    """Set aside the clutter, and the results that termsieve can be known by name to have made."""
    results = {path for file in files for path in _results_shown_by(file)}

    def flagged(file: File) -> File:
        if CLUTTER.search(file.path):
            return file._replace(ignored="clutter: a hidden, system, backup or lock file")
        return file._replace(ignored=A_RESULT) if file.path in results else file

    return list(map(flagged, files))


def _results_shown_by(file: File) -> list[str]:
    """The files that a command's record lists, or the list of terms that goes with a matrix."""
    if file.path.lower().endswith(".mtx"):
        return [f"{file.path[:-4]}.terms.txt"]
    if not f"/{file.path}".endswith(f"/{RECORD}") or file.size > limits.DOCUMENT_BYTES:
        return []
    try:
        written = recorded(file.read())
    except Exception:  # a damaged record, like any bad file, must not stop the rest
        return []
    folder = file.path.removesuffix(RECORD)
    return [standard_path(folder + name) for name in written if written[name][0] != "notebooks"]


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
            children = sorted(os.scandir(folder), key=attrgetter("name"))
        except OSError as error:
            files.append(File(name, unusable=unreadable(error)))
            continue
        for child in children:
            path = standard_path(f"{name}/{child.name}")
            if file := describe_file(child, path):
                files.append(file)
            elif child.is_symlink():
                waiting.append((Path(child), path))  # last, so a folder goes by its real name
            else:
                waiting.appendleft((Path(child), path))
    return flag_ignored(files)


def describe_file(location: Path | os.DirEntry[str], path: str) -> File | None:
    """The file at ``location``, or None if that is a folder."""
    try:
        status = location.stat()
    except OSError as error:
        return File(path, unusable=unreadable(error))
    if stat.S_ISDIR(status.st_mode):
        return None
    if not stat.S_ISREG(status.st_mode):
        return File(path, ignored="not a file: a pipe, socket or device")
    return File(path, status.st_size, partial(_bytes_of, location))


def _bytes_of(location: os.PathLike[str]) -> bytes:
    with io.FileIO(location) as file:  # a buffer would only slow it
        return file.readall()


def unreadable(error: OSError) -> str:
    return f"unreadable: {error.strerror or error}"


def content(file: File, limit: int) -> bytes | Unusable:
    if file.unusable:
        return Unusable(file.unusable)
    if file.size > limit:
        return too_large(limit)
    try:
        return file.read()
    except Exception as error:  # each kind of compression fails in ways of its own
        if isinstance(error, OSError) and error.errno:
            return Unusable(unreadable(error))
        return Unusable(f"damaged: it does not unpack ({error}); get it again")


def lone_file(files: list[File]) -> File | None:
    """The only input, if there is just one."""
    inputs = [file for file in files if not file.ignored]
    return inputs[0] if len(inputs) == 1 else None
