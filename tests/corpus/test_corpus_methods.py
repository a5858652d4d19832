"""Looking at a Corpus, changing it, and saving it."""

import datetime
import subprocess
import sys

import pandas as pd
import pytest

import termsieve as ts
from termsieve.corpus import storage


@pytest.fixture(scope="module")
def corpus(sample):
    return ts.read_corpus(sample)


def assert_same(one, other):
    pd.testing.assert_frame_equal(one.documents, other.documents)
    pd.testing.assert_frame_equal(one.report, other.report)
    assert repr(one) == repr(other)


def test_by_language(corpus):
    parts = corpus.by_language()
    assert {language: len(part) for language, part in parts.items()} == {"en": 7, "es": 6, "pt": 6}
    for language, part in parts.items():
        assert set(part.documents["language"]) == {language}
        assert part.report["source"].tolist() == part.documents.index.tolist()


def test_a_language_can_be_overruled(corpus):
    changed = corpus.with_language("French", "health/sleep")
    assert changed.by_language()["fr"].documents.index.tolist() == ["health/sleep"]
    assert corpus.documents.loc["health/sleep", "language"] == "en"
    assert list(corpus.with_language("pt").by_language()) == ["pt"]
    with pytest.raises(ValueError, match="Klingon"):
        corpus.with_language("Klingon")


def test_drop(corpus):
    rest = corpus.drop(["health/sleep"], "off topic")
    assert (len(corpus), len(rest)) == (19, 18)
    row = rest.report.set_index("source").loc["health/sleep"]
    assert row.tolist() == ["discarded", "dropped: off topic"]
    assert set(corpus.drop(corpus.labels != "energy").labels) == {"energy"}
    assert "0 documents" in repr(corpus.drop(corpus.documents.index))
    assert_same(corpus.drop([]), corpus)
    with pytest.raises(ValueError, match="No document has the id 'sleep'"):
        corpus.drop("sleep")


def test_add_finds_copies_of_what_is_there_and_keeps_earlier_choices(corpus, sample, folder):
    soil = (sample / "agriculture/soil.txt").read_bytes()
    more = folder({"again.txt": soil, "health/sleep": "The nurses of the ward sleep by day."})
    grown = corpus.with_language("fr", "energy/grid.txt").add(more)
    assert grown.documents.index[19:].tolist() == ["health/sleep (2)"]
    assert grown.documents.loc["health/sleep (2)", ["label", "language"]].tolist() == [
        "health",
        "en",
    ]
    assert grown.documents.loc["energy/grid.txt", "language"] == "fr"
    assert grown.report["reason"].tolist()[31:] == ["duplicate: a copy of agriculture/soil.txt", ""]


def test_added_rows_are_numbered_on(corpus):
    grown = ts.read_corpus(["soil", "rain"]).drop(1).add(["bees", "soil"])
    assert grown.documents["text"].to_dict() == {0: "soil", 2: "bees", 3: "soil"}
    assert grown.documents.loc[3, "duplicate_of"] == 0
    assert grown.add(corpus).documents.index[:4].tolist() == ["0", "2", "3", "agriculture/MAIZ.TXT"]
    assert corpus.add(["The bees"]).documents.index[-1] == "0"


def test_title_and_author_enter_the_text_only_on_request(corpus):
    texts, inserted = corpus.documents["text"], corpus.with_metadata_in_text()
    heading = "Solar panels at home\n\nEnergy Advice Team\n\n"
    assert "Advice Team" not in texts["energy/solar.pdf"]
    assert inserted.documents.loc["energy/solar.pdf", "text"] == heading + texts["energy/solar.pdf"]
    assert inserted.documents.loc["health/sleep", "text"] == texts["health/sleep"]
    assert_same(inserted.with_metadata_in_text(), inserted)


def test_the_summary(corpus):
    for shown in (repr(corpus), corpus._repr_html_()):
        for fact in ["19 documents", "8 discarded", "sub-folders", "median 87", "needs a password"]:
            assert fact in shown


def test_the_summary_is_short_and_escapes_the_users_text():
    frame = pd.DataFrame({"text": "soil", "<b>": [f"<b>{n}</b>" for n in range(500)]})
    html = ts.read_corpus(frame.set_axis(frame["<b>"].tolist()), label="<b>")._repr_html_()
    assert "<b>" not in html
    assert "&lt;b&gt;0" in html
    assert html.count("<tr") < 40


def test_save_and_reopen(corpus, tmp_path):
    changed = corpus.drop("health/sleep").with_language("fr", "energy/grid.txt")
    changed.save(tmp_path / "new" / "any name")
    assert_same(ts.read_corpus(tmp_path / "new" / "any name"), changed)
    assert ts.read_corpus(tmp_path / "new" / "any name", label="language").labels.iloc[0] == "es"
    assert ts.read_corpus(changed, label=False).labels is None


def test_any_metadata_survives_saving(tmp_path):
    columns = {
        "text": ["soil", "soil", None],
        "topics": [("grain", "corn"), (), ("oil",)],
        "tags": [["a"], [], None],
        "mixed": [1, "one", {"n": 1}],
        "day": [datetime.date(2024, 3, 1)] * 3,
        "score": [0.5, None, 2],
    }
    corpus = ts.Corpus.from_frame(pd.DataFrame(columns, [5, 6, 9]))
    assert len(corpus) == 3
    corpus.save(tmp_path / "a.parquet")
    reopened = ts.read_corpus(tmp_path / "a.parquet")
    assert_same(reopened, corpus)
    assert reopened.documents["topics"].tolist() == columns["topics"]


def test_format_version_1_opens(files):
    corpus = ts.read_corpus(files / "corpus_version_1.parquet")
    assert corpus.documents["topics"].to_dict() == {"a": ("soil", "water"), "b": ()}
    assert corpus.documents.loc["b", ["label", "duplicate_of"]].tolist() == ["town", "a"]
    assert corpus.report.iloc[-1].tolist() == ["c", "discarded", "dropped: off topic"]


def test_a_newer_or_damaged_file_is_refused(corpus, tmp_path, monkeypatch):
    path = tmp_path / "a.parquet"
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT_VERSION", 2)
        corpus.save(path)
    with pytest.raises(ValueError, match="format version 2"):
        ts.read_corpus(path)
    path.write_bytes(path.read_bytes()[:-99])
    with pytest.raises(ValueError, match="damaged"):
        ts.read_corpus(path)


def test_importing_the_corpus_loads_no_converter():
    code = "import sys, termsieve.corpus.corpus; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"anydoc", "chardet", "pypdfium2", "sklearn"} & set(loaded)


def test_saving_does_not_replace_a_document(tmp_path):
    (tmp_path / "a.txt").write_text("The soil is dry.")
    with pytest.raises(FileExistsError):
        ts.read_corpus(tmp_path).save(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text() == "The soil is dry."


def test_no_flipped_bit_gives_another_corpus(tmp_path):
    corpus = ts.read_corpus(["The soil is dry.", "The rain is late."]).drop(1)
    corpus.save(path := tmp_path / "a.parquet")
    data, refused = path.read_bytes(), 0
    for position in range(0, len(data), 23):
        flipped = data[position] ^ 1 << position % 8
        path.write_bytes(data[:position] + bytes([flipped]) + data[position + 1 :])
        try:
            assert_same(ts.read_corpus(path), corpus)
        except ValueError as error:
            refused += "damaged" in str(error)
    assert refused >= len(data) // 23 - 2


def test_saving_replaces_a_saved_corpus_and_no_other_table(corpus, tmp_path):
    pd.DataFrame({"text": ["soil"]}).to_parquet(tmp_path / "table.parquet")
    with pytest.raises(FileExistsError):
        ts.read_corpus(tmp_path / "table.parquet").save(tmp_path / "table.parquet")
    for each in (corpus, corpus.drop("health/sleep")):
        each.save(tmp_path / "a.parquet")
    assert len(ts.read_corpus(tmp_path / "a.parquet")) == 18
