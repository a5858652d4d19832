"""One progress bar for notebooks and terminals."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm.auto import tqdm

Item = TypeVar("Item")


def progress(
    items: Iterable[Item], description: str, *, total: int | None = None, unit: str = "step"
) -> Iterable[Item]:
    """Show a bar once the loop has run for a second. ``TQDM_DISABLE=1`` hides every bar."""
    bar: Iterable[Item] = tqdm(items, description, total=total, unit=unit, delay=1, leave=False)
    return bar
