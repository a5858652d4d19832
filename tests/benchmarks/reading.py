"""Time `read_corpus` on the 19,997 newsgroup files, and on a quarter and a half of them.

Run `python -m tests.benchmarks.reading`, with TERMSIEVE_DATA naming the folder that holds
20news-19997.tar.gz. It fails if the whole takes over 15 seconds, or time grows faster than size.
"""

import os
import sys
import tarfile
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import termsieve as ts

MOST_SECONDS = 15
MOST_GROWTH = 1.5  # of the CPU time for a file, from a quarter of the files to all


def messages(archive):
    with tarfile.open(archive) as tar:
        return [(Path(each.name), tar.extractfile(each).read()) for each in tar if each.isfile()]


def measure(files):
    with TemporaryDirectory() as folder:
        for path, content in files:
            target = Path(folder, path.parent.name, path.name)
            target.parent.mkdir(exist_ok=True)
            target.write_bytes(content)
        started, cpu_started = time.perf_counter(), time.process_time()
        corpus = ts.read_corpus(folder)
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
    languages = ", ".join(corpus.by_language())
    print(f"| {len(files):,} | {len(corpus):,} | {languages} | {seconds:.1f} | {cpu:.1f} |")
    return seconds, cpu


def main():
    archive = Path(os.environ.get("TERMSIEVE_DATA", ""), "20news-19997.tar.gz")
    if not archive.exists():
        sys.exit("Set TERMSIEVE_DATA to the folder that holds 20news-19997.tar.gz.")
    files = messages(archive)
    ts.read_corpus(["The imports are not timed."])
    print("| files | kept | languages | seconds | CPU seconds |\n|---|---|---|---|---|")
    (_, quarter_cpu), _, (seconds, cpu) = (measure(files[::step]) for step in (4, 2, 1))
    growth = cpu / (4 * quarter_cpu)
    print(f"\nA file among all takes {growth:.2f} times as long as among a quarter.")
    if seconds > MOST_SECONDS or growth > MOST_GROWTH:
        sys.exit(f"Missed: the targets are {MOST_SECONDS} seconds and {MOST_GROWTH} times.")


if __name__ == "__main__":
    main()
