"""The files of a folder or an archive, listed alike, before any is read."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from termsieve.corpus.characters import decode_name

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


def flag_clutter(files: list[File]) -> list[File]:
    reason = "clutter: a hidden, system, backup or lock file"
    return [file._replace(ignored=reason) if CLUTTER.search(file.path) else file for file in files]
