"""A folder of results, in which a command replaces only what it wrote itself."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from termsieve.saving import RECORD, draft_folder, move_in, recorded


@contextmanager
def output_folder(folder: Path, command: str, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Give an empty draft to fill. Its files move in if none would replace one of the user's.

    A file that has changed since it was written is the user's, and so are the command's
    ``inputs``. Any other that the same command wrote before, and not now, is removed.
    """
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Give a folder to write to.")
    with draft_folder(folder) as draft:
        yield draft
        new = {
            path.relative_to(draft).as_posix(): (command, _digest(path))
            for path in sorted(draft.rglob("*"))
            if path.is_file()
        }
        earlier = _unchanged(folder)
        inside = [
            path.resolve() for path in inputs if path.resolve().is_relative_to(folder.resolve())
        ]
        read = {
            name for name in earlier if any(map((folder / name).resolve().is_relative_to, inside))
        }
        for name, (_, digest) in new.items():
            if name in read and earlier[name][1] != digest:
                raise FileExistsError(
                    f"{folder / name} is read by this command, and would be replaced, so nothing"
                    " was written. Copy it elsewhere, or choose another folder."
                )
            if name not in earlier:
                _check_free(folder, name, digest)
        outdated = {name for name in earlier if earlier[name][0] == command} - read - new.keys()
        record = {
            name: " ".join(entry) for name, entry in (earlier | new).items() if name not in outdated
        }
        (draft / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
        moves = {draft / name: folder / name for name in [*new, RECORD]}
        move_in(moves, [folder / name for name in outdated])


def _check_free(folder: Path, name: str, digest: str) -> None:
    for part in (Path(name), *Path(name).parents):
        path = folder / part
        usable = path.is_dir() if part != Path(name) else path.is_file() and _digest(path) == digest
        if (path.exists() or path.is_symlink()) and not usable:
            raise FileExistsError(
                f"{path} is not as termsieve wrote it, so nothing was written. "
                "Move it, or choose another folder."
            )


def _unchanged(folder: Path) -> dict[str, tuple[str, str]]:
    """The command and digest of each file that was written earlier, and is still as it was left."""
    record = folder / RECORD
    try:
        written = recorded(record.read_bytes()) if record.exists() else {}
    except (ValueError, TypeError):
        raise ValueError(f"{record} is damaged. Delete it, or choose another folder.") from None
    return {
        name: (command, digest)
        for name, (command, digest) in written.items()
        if (folder / name).resolve().is_relative_to(folder.resolve())
        and (folder / name).is_file()
        and _digest(folder / name) == digest
    }


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
