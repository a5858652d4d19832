"""The messy sample, and the real collections read as plain folders."""

import re
import shutil
import unicodedata

import pandas as pd
import pytest

import termsieve as ts

REASONS = {"encrypted": "needs a password", "no_text": "a scan", "near_duplicate": "near duplicate"}


def words(text):
    letters = unicodedata.normalize("NFD", text.lower())
    return set(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))


@pytest.mark.parametrize("packing", ["folder", "zip", "gztar", "wrapped zip"])
def test_every_file_meets_its_expected_fate(packing, sample, files, tmp_path):
    if packing == "wrapped zip":
        sample = shutil.make_archive(tmp_path / "packed", "zip", sample.parent, sample.name)
    elif packing != "folder":
        sample = shutil.make_archive(tmp_path / "packed", packing, sample)
    corpus = ts.read_corpus(sample)
    expected = pd.read_csv(files / "sample_expected.csv", keep_default_na=False)
    report = corpus.report.set_index("source")
    assert report["outcome"].to_dict() == dict(zip(expected.path, expected.outcome, strict=True))
    assert len(corpus) == (expected.outcome == "kept").sum()
    for row in expected.itertuples():
        kind, _, details = row.reason.partition(": ")
        reason = report.loc[row.path, "reason"]
        assert kind == "ok" or reason.startswith(REASONS.get(kind, kind)), row.path
        if "duplicate" in kind:
            assert reason.endswith(details.removeprefix("of "))
        if row.outcome == "kept":
            document = corpus.documents.loc[row.path]
            assert document.label == row.path.split("/")[0]
            assert row.language in ("", document.language), row.path
            assert set(row.must_contain.split()) <= words(document.text), row.path
            assert not set(row.must_not_contain.split()) & words(document.text), row.path
            assert document[["title", "author"]].fillna("").tolist() == [row.title, row.author]


def test_the_sources_are_not_changed(sample, tmp_path):
    def state():
        paths = [path for path in tmp_path.rglob("*") if path.is_file()]
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    shutil.copytree(sample, tmp_path / "copy")
    before = state()
    ts.read_corpus(tmp_path / "copy")
    assert state() == before


@pytest.mark.parametrize(
    ("archive", "inputs", "labels"),
    [("cbr-ilp-ir-son.zip", 675, 0), ("20news-19997.tar.gz", 19_997, 20)],
)
def test_real_collections_are_english_and_lose_only_copies_and_empty_files(
    data_folder, archive, inputs, labels
):
    corpus = ts.read_corpus(data_folder / archive)
    assert list(corpus.by_language()) == ["en"]
    assert len(corpus.report) == inputs
    lost = corpus.report.query("outcome != 'kept'")["reason"]
    assert lost.str.startswith(("duplicate", "empty")).all()
    assert len(lost) < inputs / 100  # cross-posted messages stay in each of their groups
    assert corpus.documents["label"].nunique() == labels
    assert not corpus.documents["text"].str.match("Path: |Xref: ").any()
