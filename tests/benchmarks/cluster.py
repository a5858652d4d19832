"""Growing text on two Dask workers of 3 GB each."""

import os
import resource
import sys
import time
from itertools import islice
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
from dask.distributed import Client, LocalCluster

import termsieve as ts
from termsieve.distributed import fit_vocabulary, write_matrix
from tests.benchmarks import inputs
from tests.benchmarks.timing import apart, duration

COPIES, DOCUMENTS = 79, 19_997  # a copy is a partition of 38 MB


def write_texts(folder, copies):
    folder.mkdir(exist_ok=True)
    texts, size = inputs.growing(copies), 0
    for copy in range(copies):
        own = pd.DataFrame({"text": list(islice(texts, DOCUMENTS))})
        own.set_axis(own.index + copy * DOCUMENTS).to_parquet(folder / f"{copy:03}.parquet")
        size += own["text"].str.len().sum()
    return size


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


def main(copies=COPIES, score="tc"):
    folder = Path(os.environ["BENCHMARK_FOLDER"], f"cluster-{copies}")
    size = apart(write_texts, folder, int(copies))
    texts = dd.from_map(lambda file: pd.read_parquet(file)["text"], sorted(folder.iterdir()))
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, memory_limit="3GB", **options) as cluster,
        Client(cluster) as own,
    ):
        workers, started = set(own.run(os.getpid).values()), time.perf_counter()
        vocabulary = fit_vocabulary(texts, selections=[ts.TopTerms(score, 30_000)])
        fitted = time.perf_counter()
        write_matrix(texts, vocabulary, folder.with_name(f"matrix-{copies}"))
        times = duration(fitted - started), duration(time.perf_counter() - fitted)
        restarted = len(set(own.run(os.getpid).values()) - workers)
        peaks = f"{max(own.run(peak).values()):.1f}", f"{peak():.1f}"
    print("| text | fit | write | a worker's peak GB | the caller's | workers restarted |")
    print("|---|" + "--:|" * 5)
    print("|", " | ".join([f"{size / 1e9:.1f} GB", *times, *peaks, str(restarted)]), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
