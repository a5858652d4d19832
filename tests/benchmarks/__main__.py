"""`make bench` prints the tables of docs/performance.md. ONLY="tune" runs the rows that hold it."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from tests.benchmarks.rows import make_input, measure, names
from tests.benchmarks.timing import apart, duration

TABLES = {"tenfold": "tenfold", "Dask": "cluster", "J48": "c45", "YAKE": "key_terms"}


def main(only):
    print("| work | input | first call | median | peak MB | peer | its MB | ratio |")
    print("|---|---|" + "--:|" * 6)
    for number, (work, name, has_peer) in enumerate(apart(names)):
        if only != "rows" and only not in f"{work} {name}":
            continue
        apart(make_input, name)
        ours = apart(measure, number, False)
        cells = [work, name or "", *map(duration, ours[:2]), f"{ours.megabytes:,.0f}", "", "", ""]
        if has_peer:
            peer = apart(measure, number, True)
            ratio = format(peer.median / ours.median, ".1f" if peer.median > ours.median else ".1g")
            cells[-3:] = duration(peer.median), f"{peer.megabytes:,.0f}", ratio
        print("|", " | ".join(cells), "|", flush=True)
    for word, module in TABLES.items():
        if only in ("", word):
            print(flush=True)
            subprocess.run([sys.executable, "-m", f"tests.benchmarks.{module}"], check=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.setdefault("BENCHMARK_FOLDER", folder)
        os.environ["TQDM_DISABLE"] = "1"
        main(" ".join(sys.argv[1:]))
