"""Fixtures for what a bare clone may lack: the real collections, WEKA and a browser."""

import functools
import os
import random
import shutil
from pathlib import Path

import matplotlib
import pandas as pd
import pytest

import termsieve as ts

os.environ["TQDM_DISABLE"] = "1"
matplotlib.use("agg")  # not through the environment, which the notebooks' kernels inherit


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.option.no_skips and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


TOPICS = {
    "energy": "solar panels|wind turbines|power grid|batteries|voltage|cables|inverters",
    "farming": "soil erosion|crop rotation|compost|irrigation|harvest|seeds|tractors",
    "health": "blood pressure|heart rate|vaccines|nurses|sleep|diet|clinics",
}


@pytest.fixture(scope="session")
def toy():
    """Sixty generated documents in three classes, with a long tail of made-up words."""
    draw = random.Random(0)
    tail = ["".join(draw.choices("bcdfgklmnprtvz", k=5)) for _ in range(300)]
    rows = {}
    for number in range(60):
        label = list(TOPICS)[number % 3]
        words = draw.choices(TOPICS[label].split("|"), k=8) + ["the report", "of the"] * 3
        words += draw.choices(tail, [1 / rank for rank in range(1, 301)], k=25)
        draw.shuffle(words)
        rows[f"{label}/{number}.txt"] = {"text": " ".join(words), "label": label, "language": "en"}
    return ts.Corpus.from_frame(pd.DataFrame.from_dict(rows, orient="index"))


@pytest.fixture(scope="session")
def terms(toy):
    return ts.generate_terms(toy)


@pytest.fixture(scope="session")
def data_folder():
    """The folder of the collections' archives. Tests never download them."""
    folder = os.environ.get("TERMSIEVE_DATA")
    if not folder or not Path(folder, "20news-19997.tar.gz").exists():
        pytest.skip("TERMSIEVE_DATA does not name a folder that holds the collections")
    return Path(folder)


@pytest.fixture(scope="session")
def collection(data_folder):
    """`load_collection`, with each collection loaded once."""
    return functools.cache(ts.load_collection)


@pytest.fixture(scope="session")
def weka():
    """The command that runs a WEKA class, whose name and options follow it."""
    jar = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
    if not (jar.exists() and shutil.which("java")):
        pytest.skip("WEKA is not installed: install Debian's weka package, or set WEKA_JAR")
    return ["java", "-Dfile.encoding=UTF-8", "-cp", str(jar)]


@pytest.fixture(scope="session")
def chromium():
    """The path of the browser."""
    return shutil.which("chromium") or pytest.skip("chromium is not on PATH")


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).parents[1] / "data" / "sample"


@pytest.fixture(scope="session")
def files():
    return Path(__file__).parent / "corpus" / "files"


@pytest.fixture
def folder(tmp_path):
    """Write ``{path: text or bytes}`` into a new folder."""

    def write(contents, name="source"):
        for path, content in contents.items():
            target = tmp_path / name / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture
def read_one(folder):
    """Read a file beside a good one. Gives its row of the documents, with its ``reason``."""

    def read(name, content):
        corpus = ts.read_corpus(folder({name: content, "~ other.txt": "The other text."}))
        assert "~ other.txt" in corpus.documents.index
        return corpus.report.set_index("source").join(corpus.documents).loc[name]

    return read
