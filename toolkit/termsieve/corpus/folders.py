"""List a folder's files. Links are followed, and no folder is entered twice."""

import stat
from collections import deque
from pathlib import Path

from termsieve.corpus.listing import File, flag_ignored, standard_path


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
