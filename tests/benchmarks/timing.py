"""Time a job in a process of its own, so that its peak memory is its own."""

import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

from joblib.externals.loky import get_reusable_executor

MOST_RUNS, PATIENCE = 5, 4  # no further run starts after so many seconds


class Timing(NamedTuple):
    first: float
    median: float
    megabytes: float  # the process's peak after the first run, with its imports and input


def apart(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def time_runs(run):
    """A run is a function, or a pair: an untimed preparation, and a function of its result."""
    prepare, work = run if isinstance(run, tuple) else (lambda: None, lambda _: run())
    times = []
    while len(times) < MOST_RUNS and sum(times) < PATIENCE:
        prepared, started = prepare(), time.perf_counter()
        work(prepared)
        times.append(time.perf_counter() - started)
        if len(times) == 1:
            peak = max(resource.getrusage(who).ru_maxrss for who in (0, resource.RUSAGE_CHILDREN))
    get_reusable_executor().shutdown(kill_workers=True)  # idle ones would keep this process alive
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Timing(times[0], statistics.median(times), megabytes)


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.{0 if seconds >= 0.01 else 1}f} ms"
