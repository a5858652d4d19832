"""Write files whole or not at all, and never over a file of the user's."""

import json
import mmap
import os
import re
import shutil
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

PathLike = str | os.PathLike[str]
RECORD = ".termsieve.json"  # in a folder of results: the files that termsieve wrote there

# How each kind of file that termsieve writes begins. A table starts with a byte order mark and
# has all its names in quotation marks, which a spreadsheet program drops when it saves the file.
_SIGNATURES = {
    "an ARFF matrix": rb"@relation termsieve\r?\n",
    "a Matrix Market matrix": rb"%%MatrixMarket ",
    "a matrix's list of documents": rb'\xef\xbb\xbf"id","label","language"(?!.*"text")',
    "a vocabulary table": rb'\xef\xbb\xbf"term"(,"[^"]*")+\n(\Z|.*,\d)',
    "a fitted vocabulary": rb'\{\s*"format": \d+,\s*"recipe": ',
    "a recipe": rb"(\xef\xbb\xbf)?(#.*\n|\s)*+format ?= ?\d+\r?\n",
    "a topic tree": rb'\{\s*"format": \d+,\s*"topics": ',
    "a table of topics": rb'\xef\xbb\xbf"id","title","number","topic","path"\n',
    "a SKOS taxonomy": rb"# A taxonomy written by termsieve\r?\n",
    "a report": rb'<!doctype html>\s*<html lang="en" data-generator="termsieve">',
    "a saved Corpus": rb"PAR1(?s:.*)termsieve\.corpus",
}
_ANY_SIGNATURE = re.compile(
    b"|".join(b"(?P<_%d>%s)" % own for own in enumerate(_SIGNATURES.values()))
)


def own_kind(data: bytes | mmap.mmap) -> str | None:
    """Which of termsieve's files this is, if any."""
    found = _ANY_SIGNATURE.match(data)
    return list(_SIGNATURES)[int(str(found.lastgroup)[1:])] if found else None


def recorded(record: bytes) -> dict[str, tuple[str, str]]:
    """For each file in a record, the command that wrote it and its digest."""
    entries = {name: str(entry).rpartition(" ") for name, entry in dict(json.loads(record)).items()}
    return {name: (command, digest) for name, (command, _, digest) in entries.items()}


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a draft to write, which takes the place of ``path`` only if the block succeeds.

    Files written beside the draft move with it, for formats that have several parts. A draft
    replaces only a file of its own kind, so every kind needs its signature above.
    """
    target = Path(path).expanduser()
    with draft_folder(target.parent) as folder:
        yield folder / target.name
        moves = {draft: target.with_name(draft.name) for draft in folder.iterdir()}
        for draft, destination in moves.items():
            if destination.is_dir():
                raise IsADirectoryError(f"{destination} is a folder. Give the name of a file.")
            if destination.is_file() and destination.stat().st_size:
                kind = _kind_at(draft)
                # A part that has no signature is known by the main file beside it.
                is_part = destination != target and target.exists()
                if not (kind == _kind_at(destination) if kind else is_part):
                    raise FileExistsError(
                        f"{destination} exists, and is not {kind or 'a file'} as termsieve wrote"
                        " it, so nothing was written. Choose another name, or delete the file."
                    )
        move_in(moves)


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder. Unlike a temporary one, it passes its parent's permissions to its files."""
    folder = parent / f".termsieve-{uuid.uuid4().hex[:12]}"
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def move_in(moves: dict[Path, Path], outdated: Collection[Path] = ()) -> None:
    """Move each draft to its destination and remove the ``outdated`` files: all of it, or none.

    Every old file is set aside before a new one comes, so even a crash never mixes the two sets.
    """
    moves = {draft: destination.resolve() for draft, destination in moves.items()}
    for draft, destination in moves.items():
        destination.parent.mkdir(parents=True, exist_ok=True)
        if destination.exists():
            if not destination.stat().st_mode & 0o200:
                raise PermissionError(f"{destination} is read-only, so nothing was written.")
            shutil.copymode(destination, draft)
    if len(moves) == 1 and not outdated:
        draft.replace(destination)
        return
    old = [*outdated, *filter(Path.exists, moves.values())]
    aside = {path: path.with_name(f".termsieve-old-{path.name}") for path in old}
    begun = []
    try:
        for source, destination in [*aside.items(), *moves.items()]:
            begun.append((source, destination))
            source.replace(destination)
    except BaseException:
        for source, destination in reversed(begun):
            if not source.exists():
                shutil.move(destination, source)
        raise
    for path in aside.values():
        path.unlink()


def _kind_at(path: Path) -> str | None:
    if not path.stat().st_size:
        return None
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return own_kind(data)
