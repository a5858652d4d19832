"""One progress bar for notebooks and terminals."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
_DELAY = 1  # second
_SHOW: ContextVar[Callable[[str], object] | None] = ContextVar("show", default=None)


class _CellLine:
    """One line of a notebook's output, which a bar rewrites and at last empties.

    A widget would be saved with the notebook, and show as an error when that is opened again.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        if show := _SHOW.get():
            show(text.strip())
            return
        line = {"text/plain": text.strip()} if text.strip() else {}
        if self._handle:
            self._handle.update(line, raw=True)
        elif line:
            self._handle = display(line, raw=True, display_id=True)

    def flush(self) -> None:
        pass


@contextmanager
def shown_by(show: Callable[[str], object]) -> Iterator[None]:
    """Hand each bar's line to a widget. What a button's handler displays goes to a hidden log."""
    token = _SHOW.set(show)
    try:
        yield
    finally:
        _SHOW.reset(token)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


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
    options: dict[str, Any] = {
        "disable": bool(os.environ.get("TQDM_DISABLE")),
        "position": None if sys.stderr and sys.stderr.isatty() else 0,  # a log has no cursor
    }
    if _in_notebook() or _SHOW.get():
        options |= {"file": _CellLine(), "position": 0, "ncols": 80}
    with tqdm(
        desc=description, total=total, unit=unit, delay=_DELAY, leave=False, **options
    ) as bar:
        for item in items:
            yield item
            bar.update(size(item))
