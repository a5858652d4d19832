"""Tables, DataFrames and lists keep every row and cell, however they were saved."""

import csv
import io
import json
import random

import openpyxl
import pandas as pd
import pytest

import termsieve as ts

ROWS = [
    ["text", "label", "code"],
    ["A irrigação do feijão exige manutenção, e não é fácil.", "água", "007"],
    ['The "soil" is dry; rain is rare,\nand so are the bees.', "NA", "null"],
    ["La sequía del otoño dañó los olivos de la montaña.", "água", "1.50"],
]


def delimited(rows, separator=",", line_end="\n"):
    csv.writer(stream := io.StringIO(), delimiter=separator, lineterminator=line_end).writerows(
        rows
    )
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


@pytest.fixture
def read(folder):
    def read(content, name="a.csv", **options):
        return ts.read_corpus(folder({name: content}) / name, **options)

    return read


UNTIDY = [["Survey, 2024", "", ""], [], ["TEXT ", "Label", "Code"], ROWS[1], [""] * 3, *ROWS[2:]]
SAVED = {
    "clean.csv": delimited(ROWS),
    "windows.CSV": delimited(UNTIDY, ";", "\r\n").encode("cp1252"),
    "bom.csv": delimited(UNTIDY).encode("utf-8-sig"),
    "hint.csv": "sep=|\n" + delimited(ROWS, "|"),
    "preamble.csv": "Exported,Monday\nBy,Ana\n" + delimited(ROWS),
    "joined.csv": delimited(ROWS[:2]) + delimited(ROWS[:1] + ROWS[2:]),
    "unicode.tsv": delimited(UNTIDY, "\t").encode("utf-16"),
    "unicode.txt": delimited(ROWS, "\t").encode("utf-16"),
    "lines without extension": "\n".join(map(json.dumps, records(ROWS))),
    "book.xlsx": workbook(data=UNTIDY),
    "indented.xlsx": workbook(data=[[None, *row] for row in UNTIDY]),
    "book without extension": workbook(data=ROWS),
    "lines.jsonl": "\n\n".join(map(json.dumps, records(ROWS))),
    "array.json": json.dumps(records(ROWS), indent=2),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_form_gives_the_clean_corpus(read, name):
    corpus = read(SAVED[name], name)
    assert corpus.documents[ROWS[0]].to_numpy().tolist() == ROWS[1:]
    clean = ts.read_corpus(pd.DataFrame(records(ROWS)))
    pd.testing.assert_frame_equal(corpus.documents, clean.documents)
    pd.testing.assert_frame_equal(corpus.report, clean.report)


@pytest.mark.parametrize("seed", range(60))
def test_what_the_csv_module_writes_is_read_back(read, seed):
    rng = random.Random(seed)
    pieces = ["soil", "dry,", "a;b", '"rain"', "x|y", "NA", "x\ny", "007"]
    header = rng.sample(["answer", *["who", "when", "where"][: seed % 4]], seed % 4 + 1)
    rows = [[" ".join(rng.choices(pieces, k=3)) for _ in header] for _ in range(rng.randint(1, 9))]
    title = [["Answers of May"]] * rng.randint(0, 1)
    content = delimited([*title, header, *rows], rng.choice(",;\t"))
    documents = read(content, text="answer").documents.rename(columns={"text": "answer"})
    assert documents[header].to_numpy().tolist() == rows


def test_a_lone_column_may_hold_bare_commas(read):
    texts = ["Dry, hard soil", "Late, cold rain", "Few, slow bees"]
    assert read("\n".join(["text", *texts])).documents["text"].tolist() == texts


def test_a_title_above_mostly_blank_columns(read):
    corpus = read("My survey,\nanswer,label\nThe soil is very dry,\nThe rain is very late,\n")
    assert corpus.documents["text"].tolist() == ["The soil is very dry", "The rain is very late"]


def test_tsv_may_hold_bare_quotation_marks(read):
    corpus = read('text\tlabel\n"Dry" soil\ta\n"Late rain\tb\n', "a.tsv")
    assert corpus.documents["text"].tolist() == ['"Dry" soil', '"Late rain']


def test_a_cell_may_be_long(read):
    assert len(read("text\n" + "soil " * 50_000).documents.loc[0, "text"].split()) == 50_000


def test_the_only_column_of_prose_is_the_text(read):
    documents = read(
        "ID,Title,Answer,Stars\n007,A very long title,The soil is dry here,5"
    ).documents
    assert documents.loc["007", ["text", "title", "stars"]].tolist() == [
        "The soil is dry here",
        "A very long title",
        "5",
    ]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("ask,reply\nWhy is it dry?,It did not rain.", {}, "text= one of 'ask', 'reply'"),
        ("text,kind\nsoil,a", {"label": "topic"}, "no column 'topic'.*'text', 'kind'"),
        ("The soil is dry,a\nThe rain is late,b", {}, "Add a header row"),
        ('text,label\nsoil,a\n"rain,b\nbees,c', {}, "line 3: a quotation mark"),
        ("text,label\nsoil,a\nrain, late,b\nbees,c", {}, "row 2.*3 cells for 2 columns"),
        ('{"text": "soil"}\n{"text": rain}', {}, "line 2"),
        ("text,label\n", {}, "No usable document"),
        ("", {}, "No usable document"),
    ],
)
def test_what_is_ambiguous_or_broken_is_named(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_sheets(read):
    corpus = read(workbook(notes=[["Made in May"]], data=ROWS), "a.xlsx")
    assert len(corpus) == 3
    assert corpus.report.iloc[-1].tolist()[:2] == ["notes", "ignored"]
    two = workbook(May=ROWS, June=[["text", "year"], ["The soil", 2024]])
    with pytest.raises(ValueError, match=r"sheet= one of \['May', 'June'\]"):
        read(two, "a.xlsx")
    assert read(two, "a.xlsx", sheet="june").documents["year"].tolist() == ["2024"]


def test_a_locked_workbook_needs_a_password(read, files):
    with pytest.raises(ValueError, match="needs a password"):  # Office locks all formats alike
        read((files / "locked.docx").read_bytes(), "a.xlsx")


def test_no_column_is_lost_to_a_role():
    columns = {"id": [1, 1], "text": "x", "label": "y", "body": "The soil", "duplicate_of": "z"}
    documents = ts.read_corpus(pd.DataFrame(columns), text="Body", label=False).documents
    originals = [f"{name}_original" for name in ("id", "text", "label", "duplicate_of")]
    assert documents.loc[0, ["text", *originals]].tolist() == ["The soil", 1, "x", "y", "z"]


def test_a_language_column_overrules_detection():
    frame = pd.DataFrame({"text": "The soil of the farm is dry.", "Language": ["pt-BR", None, "C"]})
    documents = ts.read_corpus(frame).documents
    assert documents["language"].tolist() == ["pt", "en", "en"]
    assert documents.loc[2, "Language"] == "C"
    assert set(ts.read_corpus(frame, language="Spanish").documents["language"]) == {"es"}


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


@pytest.mark.parametrize("sign", "\t;,|")
def test_in_a_lone_column_every_separator_is_text(sign, tmp_path):
    texts = [f"row number {number}" for number in range(500)] + [f"soil{sign}rain"]
    (tmp_path / "t.csv").write_text("\n".join(["text", *texts]))
    assert ts.read_corpus(tmp_path / "t.csv").documents["text"].tolist() == texts


def test_a_first_row_that_repeats_the_data_is_no_header(read):
    rows = [["pos", "Great"], ["neg", "It broke on the first day."], ["pos", "I use it every day."]]
    with pytest.raises(ValueError, match="Add a header row"):
        read(delimited(rows))


@pytest.mark.parametrize("cells", [["NA"] * 3, ["ML", "Python", "Rust"]])
def test_a_cell_that_only_looks_like_a_language(read, cells):
    rows = [["text", "language"], *(["The soil of the farm is dry.", cell] for cell in cells)]
    assert set(read(delimited(rows)).documents["language"]) == {"en"}
