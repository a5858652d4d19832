"""A folder of results, in which termsieve replaces only what it wrote itself."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from termsieve.saving import RECORD, replacing


@contextmanager
def output_folder(folder: Path) -> Iterator[Path]:
    """Give an empty draft to fill. Its files move in if none would replace one of the user's.

    A file that has changed since it was written is the user's. An unchanged one that this run did
    not write again is out of date, and is removed.
    """
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Give a folder to write to.")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".termsieve-") as name:
        draft = Path(name)
        yield draft
        new = {
            path.relative_to(draft).as_posix(): _digest(path)
            for path in sorted(draft.rglob("*"))
            if path.is_file()
        }
        ours = _unchanged(folder)
        for name in new.keys() - ours.keys():
            _check_free(folder, name, new[name])
        for name in ours.keys() - new.keys():
            (folder / name).unlink()
        for name in new:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(folder / name)
        with replacing(folder / RECORD) as record:
            record.write_text(json.dumps(new, indent=1), encoding="utf-8")


def _check_free(folder: Path, name: str, digest: str) -> None:
    for part in (Path(name), *Path(name).parents):
        path = folder / part
        usable = path.is_dir() if part != Path(name) else path.is_file() and _digest(path) == digest
        if (path.exists() or path.is_symlink()) and not usable:
            raise FileExistsError(
                f"{path} is not as termsieve wrote it, so nothing was written. "
                "Move it, or choose another folder."
            )


def _unchanged(folder: Path) -> dict[str, str]:
    """The files that an earlier run wrote, and that are still as it left them."""
    record = folder / RECORD
    try:
        written = dict(json.loads(record.read_bytes())) if record.exists() else {}
    except (ValueError, TypeError):
        raise ValueError(f"{record} is damaged. Delete it, or choose another folder.") from None
    return {
        name: digest
        for name, digest in written.items()
        if (folder / name).resolve().is_relative_to(folder.resolve())
        and (folder / name).is_file()
        and _digest(folder / name) == digest
    }


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
