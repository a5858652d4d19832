"""Each export, loaded by the program that it is for."""

import csv
import itertools
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.io

import termsieve as ts
from termsieve.exports import export as exports

LABELS = ["=1+1", "soil science", "it's {a}, 100%\\", "?", None, "ação\nb"]
TEXTS = ["class class soil", "soil o'clock", "", "ação @home +plus", "C++ rain", "rain"]


@pytest.fixture(scope="module")
def awkward():
    terms = ts.generate_terms(TEXTS, language="en", protect=["C++", "@home", "+plus"])
    return terms.with_labels(LABELS)


@pytest.mark.parametrize("weighting", ["count", "tfidf"])
def test_weka_loads_the_arff(awkward, weka, weighting, tmp_path):
    ts.export(awkward, tmp_path / "m.ARFF", weighting)
    dense = "weka.filters.unsupervised.instance.SparseToNonSparse"
    shown = subprocess.run(
        [*weka, dense, "-i", tmp_path / "m.ARFF"], capture_output=True, check=True
    )
    header, _, data = shown.stdout.decode().partition("@data")
    rows = [line.split(",", len(awkward)) for line in data.strip().splitlines()]
    assert "@attribute class numeric" in header
    as_weka_writes = ["=1+1", "'soil science'", r"'it\'s {a}, 100\%\\'", "'?'", "?", r"'ação\nb'"]
    assert [row[-1] for row in rows] == as_weka_writes
    values = np.array([row[:-1] for row in rows], float)
    assert values == pytest.approx(ts.weigh(awkward, weighting).toarray(), abs=1e-6)


def test_an_arff_without_labels_has_no_class(tmp_path):
    ts.export(ts.generate_terms(["soil", "", "rain rain"]), tmp_path / "m.arff")
    assert (tmp_path / "m.arff").read_text().endswith("numeric\n\n@data\n{1 1}\n{}\n{0 2}\n")


@pytest.mark.parametrize("weighting", ["count", "tfidf"])
def test_scipy_and_gensim_load_matrix_market(awkward, weighting, tmp_path):
    gensim = pytest.importorskip("gensim")  # it has no wheel for Python 3.14
    ts.export(awkward, tmp_path / "m.mtx", weighting)
    expected = ts.weigh(awkward, weighting).toarray()
    assert scipy.io.mmread(tmp_path / "m.mtx").toarray() == pytest.approx(expected)
    assert (
        pytest.approx(expected)
        == gensim.matutils.corpus2dense(
            gensim.corpora.MmCorpus(str(tmp_path / "m.mtx")), len(awkward)
        ).T
    )
    assert (tmp_path / "m.terms.txt").read_text("utf-8").splitlines() == awkward.names.tolist()
    assert pd.read_csv(tmp_path / "m.documents.csv")["id"].tolist() == list(range(len(TEXTS)))


@pytest.mark.parametrize("weighting", ["count", "tfidf"])
def test_the_frame_is_sparse_and_its_gaps_are_zeros(awkward, weighting):
    frame = awkward.to_frame(weighting)
    assert {dtype.fill_value for dtype in frame.dtypes} == {0}
    assert frame.columns.equals(awkward.names)
    assert frame.to_numpy() == pytest.approx(ts.weigh(awkward, weighting).toarray())


def test_the_vocabulary_keeps_its_accents_and_holds_no_formula(awkward, tmp_path):
    ts.export(awkward, tmp_path / "v.csv")
    assert (tmp_path / "v.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    spellings = pd.read_csv(tmp_path / "v.csv")["spelling"].tolist()
    assert {"'+plus", "'@home", "ação", "C++"} <= set(spellings)


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_starts_a_formula_under_either_separator(separator, tmp_path):
    cells = ["=1+1", " -2", "a;=3", "b\n@x", 'c;"=4"']
    exports.write_csv(pd.DataFrame({"n": -1, "cell": cells}), tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        read = [cell for row in csv.reader(file, delimiter=separator) for cell in row[1:]]
    assert len(read) >= 2
    assert not any(cell.strip().startswith(("=", "+", "-", "@")) for cell in read)


@pytest.mark.parametrize(("name", "last_step"), [("m.arff", "as_list"), ("m.mtx", "write_csv")])
def test_an_interrupted_write_changes_nothing(awkward, name, last_step, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / name).write_text("earlier")
    monkeypatch.setattr(exports, last_step, interrupt)
    with pytest.raises(KeyboardInterrupt):
        ts.export(awkward, tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "earlier"}


def test_an_unknown_extension(awkward, tmp_path):
    with pytest.raises(ValueError, match=r"\.arff"):
        ts.export(awkward, tmp_path / "m.xyz")


@pytest.mark.parametrize(
    ("name", "existing"),
    [
        ("survey.csv", "survey.csv"),
        ("a.json", "a.json"),
        ("a.toml", "a.toml"),
        ("a.arff", "a.arff"),
        ("a.mtx", "a.documents.csv"),
        ("a.mtx", "a.terms.txt"),
    ],
)
def test_an_export_replaces_only_an_export_of_its_kind(awkward, name, existing, tmp_path):
    (tmp_path / existing).write_text("term,text\n1,mine")
    with pytest.raises(FileExistsError, match=existing):
        ts.export(awkward, tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        existing: "term,text\n1,mine"
    }

    (tmp_path / existing).unlink()
    ts.export(ts.generate_terms(["soil"]), tmp_path / name)
    (tmp_path / existing).chmod(0o600)
    before = (tmp_path / existing).read_bytes()
    ts.export(awkward, tmp_path / name)
    assert (tmp_path / existing).read_bytes() != before
    assert os.name != "posix" or (tmp_path / existing).stat().st_mode & 0o777 == 0o600

    (tmp_path / existing).chmod(0o400)
    with pytest.raises(PermissionError, match="read-only"):
        ts.export(awkward, tmp_path / name)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC])
def test_marked_decisions_are_not_overwritten(awkward, quoting, tmp_path):
    ts.export(awkward, path := tmp_path / "v.csv")
    marked = pd.read_csv(path).assign(decision="drop")
    marked.to_csv(path, index=False, encoding="utf-8-sig", quoting=quoting, lineterminator="\n")
    with pytest.raises(FileExistsError):
        ts.export(awkward, path)
    assert set(pd.read_csv(path)["decision"]) == {"drop"}


@pytest.mark.parametrize("failing", range(6))
def test_a_move_that_fails_leaves_the_old_set(awkward, failing, tmp_path, monkeypatch):
    ts.export(ts.generate_terms(["soil"]), tmp_path / "m.mtx")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    moves, replace = itertools.count(), Path.replace

    def locked(source, destination):
        if destination.parent == tmp_path and next(moves) == failing:
            raise PermissionError("in use")
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(PermissionError):
        ts.export(awkward, tmp_path / "m.mtx")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_documents_and_their_metadata_read_back_as_the_manual_shows(tmp_path):
    cells = ["007", "NA", "=1+1", "'=2", "a;-b", "-1", "it's"]
    frame = pd.DataFrame({"text": "soil", "label": cells, "=region": cells}, cells)
    ts.export(ts.generate_terms(ts.read_corpus(frame)), tmp_path / "m.mtx")
    read = pd.read_csv(tmp_path / "m.documents.csv", dtype=str, keep_default_na=False)
    read = read.replace(r"""(^|[;\t\r\n])'([\s"']*[-=+@])""", r"\1\2", regex=True)
    assert [read[name].tolist() for name in ("id", "label", "'=region")] == [cells] * 3
