"""The files of a folder or an archive, listed alike, before any is read."""

import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from termsieve.corpus import limits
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
