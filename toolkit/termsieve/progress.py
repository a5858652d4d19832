"""One progress bar for notebooks and terminals."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

from tqdm.auto import tqdm

Item = TypeVar("Item")


def progress(
    items: Iterable[Item],
    description: str,
    *,
    total: int | None = None,
    unit: str = "step",
    size: Callable[[Item], int] = lambda _: 1,
) -> Iterator[Item]:
    """Show a bar once the loop has run for a second. ``TQDM_DISABLE=1`` hides every bar."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    options = {
        "disable": bool(os.environ.get("TQDM_DISABLE")),  # a notebook's bar does not look itself
        "position": None if sys.stderr and sys.stderr.isatty() else 0,  # a log has no cursor
    }
    with tqdm(desc=description, total=total, unit=unit, delay=1, leave=False, **options) as bar:
        for item in items:
            yield item
            bar.update(size(item))
