"""Write a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

PathLike = str | os.PathLike[str]
RECORD = ".termsieve.json"  # in a folder of results: the files that termsieve wrote there


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a draft to write, which takes the place of ``path`` only if the block succeeds.

    Files written beside the draft move with it, for formats that have several parts.
    """
    target = Path(path).expanduser()
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".termsieve-") as folder:
        yield Path(folder, target.name)
        moves = {draft: target.with_name(draft.name) for draft in Path(folder).iterdir()}
        for destination in moves.values():
            if destination.is_dir():
                raise IsADirectoryError(f"{destination} is a folder. Give the name of a file.")
        for draft, destination in moves.items():
            draft.replace(destination)
