"""Ways to make sources for the tests of reading."""

from pathlib import Path

import pytest

import termsieve as ts


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).parents[2] / "data" / "sample"


@pytest.fixture(scope="session")
def files():
    return Path(__file__).parent / "files"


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
