"""The files of a folder or an archive, listed alike, before any is read."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from termsieve.corpus.characters import decode_name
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
    """Set aside the clutter, and sub-folders of termsieve's own results."""
    results = tuple(f.path.removesuffix(RECORD) for f in files if f.path.endswith(f"/{RECORD}"))
    # If there is nothing else, the results are what the user wants read.
    results = () if all(file.path.startswith(results) for file in files) else results

    def flagged(file: File) -> File:
        if CLUTTER.search(file.path):
            return file._replace(ignored="clutter: a hidden, system, backup or lock file")
        if file.path.startswith(results):
            return file._replace(ignored="results: it is in a folder that termsieve wrote")
        return file

    return list(map(flagged, files))
