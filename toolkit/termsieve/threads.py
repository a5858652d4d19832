"""Run array work on every core. NumPy, SciPy and Arrow release the interpreter's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Result = TypeVar("Result")


def beside(other: Callable[[], Item], main: Callable[[], Result]) -> tuple[Item, Result]:
    """Run array work on another thread, while Python code keeps this one busy."""
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(other)
        result = main()
        return pending.result(), result


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """An ordered ``map`` on ``pyarrow.cpu_count()`` threads.

    It reads only a few items ahead, so a long input never sits in memory, and an interrupt
    waits only for the items in hand.
    """
    remaining = iter(items)
    first = list(islice(remaining, 2))
    if len(first) < 2:
        yield from map(function, first)
        return
    pool = ThreadPoolExecutor(pa.cpu_count())
    pending: deque[Future[Result]] = deque()
    try:
        for item in chain(first, remaining):
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * pa.cpu_count():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
