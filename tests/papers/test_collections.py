import hashlib
import io
import os
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import termsieve as ts
from termsieve.papers import collections
from termsieve.papers.downloads import Archive, MissingCollectionError

NAME = "cbr-ilp-ir-son"


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Serve a two-document collection on localhost. Gives a function that points NAME at it."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("CBR-1.txt", "Cases in São Carlos".encode("latin-1"))
        archive.writestr("RI-1.txt", "Queries")
    (tmp_path / "c.zip").write_bytes(data.getvalue())
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    monkeypatch.setenv("TERMSIEVE_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("TERMSIEVE_OFFLINE", raising=False)

    def point(file="c.zip", sha256=hashlib.sha256(data.getvalue()).hexdigest(), sizes=None):  # noqa: B008
        archive = Archive("c.zip", f"http://127.0.0.1:{server.server_port}/{file}", sha256)
        changed = replace(
            collections.DOWNLOADED[NAME], archive=archive, sizes=sizes or {"CBR": 1, "IR": 1}
        )
        monkeypatch.setitem(collections.DOWNLOADED, NAME, changed)
        return server

    yield point
    server.shutdown()
    server.server_close()


def test_a_download_is_cached(source, tmp_path):
    source()
    assert ts.load_collection(NAME).documents["text"].tolist() == ["Cases in São Carlos", "Queries"]
    (tmp_path / "c.zip").unlink()
    assert ts.load_collection(NAME).labels.tolist() == ["CBR", "IR"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"sha256": "0" * 64}, "wrong checksum"), ({"file": "gone"}, "answered 404")],
)
def test_a_failed_download_names_the_cause_and_keeps_nothing(source, fault, cause, tmp_path):
    source(**fault)
    with pytest.raises(MissingCollectionError, match=f"{NAME} is missing.*{cause}.*cache.c.zip"):
        ts.load_collection(NAME)
    assert not list(tmp_path.glob("cache/*"))


def test_a_server_that_is_down(source):
    server = source()
    server.shutdown()
    server.server_close()
    with pytest.raises(MissingCollectionError, match="could not be reached"):
        ts.load_collection(NAME)


def test_a_file_with_other_documents_or_none_is_refused(source, tmp_path):
    source(sizes={"CBR": 2})
    with pytest.raises(MissingCollectionError, match="wrong number of documents"):
        ts.load_collection(NAME)
    (tmp_path / "cache" / "c.zip").write_text("<html>Sign in</html>")
    with pytest.raises(MissingCollectionError, match="damaged"):
        ts.load_collection(NAME)


def test_the_scipy_manual():
    manual = ts.load_collection("scipy-manual")
    assert manual.labels.nunique() == 6
    assert len(manual) > 400
    assert not manual.documents["text"].str.contains("\nExamples\n-").any()


def test_the_newsgroup_sample_has_50_bodies_a_group(collection):
    sample = collection("20newsgroups-sample")
    assert sample.labels.value_counts().tolist() == [50] * 20
    assert not sample.documents["text"].str.match("Path: |Xref: ").any()


def test_reuters_has_topics_and_no_label(collection):
    reuters = collection("reuters")
    train = reuters.documents.query("split == 'train'")
    assert reuters.labels is None
    assert train["topics"].explode().value_counts()[["earn", "acq"]].tolist() == [2877, 1650]
    assert not reuters.documents["text"].str.contains("&lt;|&#|\x03").any()


def test_the_scipy_manual_is_the_same_in_every_run():
    script = "import termsieve as ts; print(ascii(ts.load_collection().documents['text'].tolist()))"
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    )
    assert first == second
