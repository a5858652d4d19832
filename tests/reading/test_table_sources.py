"""DataFrames, lists and folders of tables keep every row."""

import pandas as pd
import pytest

import termsieve as ts
from tests.reading.tables import workbook


def test_a_dataframe_keeps_its_index_and_is_not_changed():
    frame = pd.DataFrame({"text": ["soil", None], "label": [1, 2]}, index=[7, 3])
    before = frame.copy()
    assert ts.read_corpus(frame).labels.to_dict() == {7: 1, 3: 2}
    pd.testing.assert_frame_equal(frame, before)


def test_a_list_keeps_every_row():
    corpus = ts.read_corpus(iter(["soil", None, float("nan"), "SOIL", "a\ud800"]))
    assert corpus.documents["text"].tolist() == ["soil", "", "", "SOIL", "a\ufffd"]
    assert corpus.documents["duplicate_of"].dropna().to_dict() == {3: 0}
    assert set(corpus.report["outcome"]) == {"kept"}


@pytest.mark.parametrize("source", [None, 7, b"soil", [["soil", "rain"]], [__file__]])
def test_other_things_are_refused(source):
    with pytest.raises(TypeError):
        ts.read_corpus(source)


def test_a_folder_of_tables_is_one_collection(folder):
    source = folder(
        {
            "may/a.csv": "id,answer\n1,Dry soil\n2,Late rain",
            "june/b.xlsx": workbook(a=[["Answer", "ID"], ["Few bees", 1]]),
            "june/c.csv": 'id,answer\n1,"Not closed',
            "README.md": "Two waves of a survey.",
        }
    )
    corpus = ts.read_corpus(source)
    assert corpus.documents[["text", "label"]].to_dict("split")["data"] == [
        ["Few bees", "june"],
        ["Dry soil", "may"],
        ["Late rain", "may"],
    ]
    assert corpus.documents.index[1] == "may/a.csv, row 2"
    assert corpus.report.set_index("source").loc["june/c.csv", "reason"].startswith("damaged")
    assert ts.read_corpus(source, id="id").documents.index[1] == "may/a.csv, 1"
    with pytest.raises(ValueError, match="no column 'reply'"):
        ts.read_corpus(source, text="reply")


def test_tables_are_read_unless_they_are_a_few_among_documents(folder):
    contents = {"a.csv": "text\nsoil\nrain\nbees", "notes.txt": "One note."}
    assert len(ts.read_corpus(folder(contents))) == 4
    source = folder(contents | {"more.txt": "Another note."})
    assert "a table among documents; give text=" in repr(ts.read_corpus(source))
    assert len(ts.read_corpus(source, text="text")) == 5


def test_an_unclear_table_does_not_stop_a_document(folder):
    table = "ask,reply\nWhy is it dry?,It did not rain.\nWho came here today?,A few of the bees."
    report = ts.read_corpus(folder({"a.csv": table, "notes.txt": "One note."})).report
    assert report["reason"].str.split(":").str[0].tolist() == ["unclear", ""]
