"""A table keeps every row and cell, however it was saved."""

import io
import json
import random

import openpyxl
import pandas as pd
import pytest

import termsieve as ts
from termsieve.reading.table_files import read_spreadsheet
from tests.reading.tables import ANSWERS, ROWS, delimited, records, texts, workbook

UNTIDY = [["Survey, 2024", "", ""], [], ["TEXT ", "Label", "Code"], ROWS[1], [""] * 3, *ROWS[2:]]
SAVED = {
    "clean.csv": delimited(ROWS),
    "windows.CSV": delimited(UNTIDY, ";", "\r\n").encode("cp1252"),
    "bom.csv": delimited(UNTIDY).encode("utf-8-sig"),
    "hint.csv": "sep=|\n" + delimited(ROWS, "|"),
    "preamble.csv": "Exported,Monday\nBy,Ana\n" + delimited(ROWS),
    "wide title.csv": "Exported,Monday,Ana\n" + delimited(ROWS),
    "joined.csv": delimited(ROWS[:2]) + delimited(ROWS[:1] + ROWS[2:]),
    "unicode.tsv": delimited(UNTIDY, "\t").encode("utf-16"),
    "unicode.txt": delimited(ROWS, "\t").encode("utf-16"),
    "lines without extension": "\n".join(map(json.dumps, records(ROWS))),
    "book.xlsx": workbook(data=UNTIDY),
    "indented.xlsx": workbook(data=[[None, *row] for row in UNTIDY]),
    "book without extension": workbook(data=ROWS),
    "lines.jsonl": "\n\n".join(map(json.dumps, records(ROWS))),
    "columns.json": pd.DataFrame(records(ROWS)).to_json(),
    "index.json": pd.DataFrame(records(ROWS)).to_json(orient="index"),
    "split.json": pd.DataFrame(records(ROWS)).to_json(orient="split"),
    "envelope.json": json.dumps({"message": "ok", "data": records(ROWS)}),
    "lists.json": json.dumps(pd.DataFrame(records(ROWS)).to_dict("list")),
    "page.xls": pd.DataFrame(records(ROWS)).to_html(index=False).replace("\\n", "<br>"),
    "array.json": json.dumps(records(ROWS), indent=2),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_form_gives_the_clean_corpus(read, name):
    corpus = read(SAVED[name], name)
    assert corpus.documents[ROWS[0]].to_numpy().tolist() == ROWS[1:]
    clean = ts.read_corpus(pd.DataFrame(records(ROWS)))
    assert (
        corpus.documents.astype("str").reset_index(drop=True).equals(clean.documents.astype("str"))
    )
    assert corpus.report.query("outcome == 'kept'")["source"].tolist() == list(
        corpus.documents.index
    )
    assert "discarded" not in set(corpus.report["outcome"])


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


@pytest.mark.parametrize("header", ["text", "Feedback", "How was it?"])
def test_a_lone_column_may_hold_bare_commas(read, header):
    texts = ["Dry, hard soil", "Late, cold rain", "Few, slow bees"]
    assert read("\n".join([header, *texts])).documents["text"].tolist() == texts


def test_tsv_may_hold_bare_quotation_marks(read):
    corpus = read('text\tlabel\n"Dry" soil\ta\n"Late rain\tb\n', "a.tsv")
    assert corpus.documents["text"].tolist() == ['"Dry" soil', '"Late rain']


def test_a_cell_may_be_long(read):
    assert len(read("text\n" + "soil " * 50_000).documents.loc["row 2", "text"].split()) == 50_000


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("ask,reply\nWhy is it dry?,It did not rain.", {}, "text= one of 'ask', 'reply'"),
        ("text,kind\nsoil,a", {"label": "topic"}, "no column 'topic'.*'text', 'kind'"),
        ("key,text\n1,soil\n1,rain", {"id": "key"}, "at row 3 it repeats '1'"),
        ("key,text\n1,soil\n,rain", {"id": "key"}, "at row 3 it is blank"),
        ('"text","label"\n"1","soil","a"\n"2","rain","b"', {}, "3 cells for 2 columns"),
        ('{"text":' + "[" * 2000 + "]" * 2000 + "}", {}, "nested too deep"),
        ('text,label\nsoil,a\n"rain,b\nbees,c', {}, "row 3: a quotation mark"),
        ("text,label\nsoil,a\nrain, late,b\nbees,c", {}, "row 3.*3 cells for 2 columns"),
        ('{"text": "soil"}\n{"text": rain}', {}, "line 2"),
        ("text,label\n", {}, "No usable document"),
        ("", {}, "No usable document"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_ambiguous_or_broken_is_named(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_sheets(read):
    corpus = read(workbook(notes=[["Made in May"]], data=ROWS), "a.xlsx")
    assert len(corpus) == 3
    assert corpus.report.iloc[-1].tolist()[:2] == ["notes", "ignored"]
    unnamed = workbook(notes=[["Notes"], ["Made in May"]], data=[["says", "a", "b"], *ROWS[1:]])
    assert "Sheet: 'data'" in repr(read(unnamed, "a.xlsx"))
    two = workbook(May=ROWS, June=[["text", "year"], ["The soil", 2024]])
    with pytest.raises(ValueError, match=r"sheet= one of \['May', 'June'\]"):
        read(two, "a.xlsx")
    assert read(two, "a.xlsx", sheet="june").documents["year"].tolist() == ["2024"]


def test_a_locked_workbook_needs_a_password(read, files):
    with pytest.raises(ValueError, match="needs a password"):  # Office locks all formats alike
        read((files / "locked.docx").read_bytes(), "a.xlsx")


@pytest.mark.parametrize("sign", "\t;,|")
def test_in_a_lone_column_every_separator_is_text(sign, tmp_path):
    texts = [f"row number {number}" for number in range(500)] + [f"soil{sign}rain"]
    (tmp_path / "t.csv").write_text("\n".join(["text", *texts]))
    assert ts.read_corpus(tmp_path / "t.csv").documents["text"].tolist() == texts


def test_a_label_merged_over_rows_and_spelled_in_two_ways(read):
    book = openpyxl.Workbook()
    for row in [
        [],
        ["label", "text"],
        *zip(["Pos", None, None, "pos ", "neg"], ANSWERS, strict=True),
    ]:
        book.active.append(row)
    book.active.merge_cells("A3:A5")
    book.save(stream := io.BytesIO())
    corpus = read(stream.getvalue(), "a.xlsx")
    assert corpus.labels.tolist() == ["Pos"] * 4 + ["neg"]
    assert "'pos' is 'Pos'" in repr(corpus)


def test_a_stray_cell_in_the_far_corner_of_a_sheet(read):
    book = openpyxl.Workbook()
    for row in [["label", "text"], [], ["a", "soil"], [None, "rain"]]:
        book.active.append(row)
    book.active.merge_cells("A3:A4")
    book.active["B900000"], book.active["XFD1048576"] = "bees", " "  # 17 billion cells in all
    book.save(stream := io.BytesIO())
    corpus = read(stream.getvalue(), "a.xlsx")
    assert corpus.documents["text"].to_dict() == {
        "row 3": "soil",
        "row 4": "rain",
        "row 900000": "bees",
    }
    assert corpus.labels.tolist()[:2] == ["a", "a"]


def test_stray_quotation_marks_do_not_join_the_rows_of_a_tsv(read):
    cells = ["Dry soil", '"Late rain', "Few bees", 'A nail of 5"']
    assert texts(read("\n".join(["n\ttext", *(f"1\t{cell}" for cell in cells)]), "a.tsv")) == cells


@pytest.mark.parametrize("cell", ['Conference on "Computer as a Tool"', 'He said "no", and left'])
def test_one_badly_quoted_cell_costs_no_row(read, cell):
    good = delimited([["Dry,\nhard soil", "a"]] * 3)
    corpus = read(f'text,label\n{good}"{cell}",b\n{good}')
    assert texts(corpus) == ["Dry,\nhard soil"] * 3 + [cell] + ["Dry,\nhard soil"] * 3


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("Fish &amp; chips<br />to go", "Fish & chips\nto go"),
        ('<p class="a">CO<sub>2</sub> <laughs> a&b</p>', "CO2 <laughs> a&b"),
        (r"It didn\xe2\x80\x99t rain.\nthe end", "It didn’t rain.\nthe end"),
        (r"b'caf\xc3\xa9'", "café"),
        (r"caf\u00e9\r\n\"ok\"", 'café\n"ok"'),
        *(
            (same, same)
            for same in (
                "a < b and c > d",
                "if x<p and y>q",
                r"Saved in C:\new today",
                r"See \\server\notes\a.txt",
                r"The $\nu$ value",
                r"Both \alpha and \nu",
                "AT&T; a.org/?b=1&copy=2 <ana@example.org> <3",
            )
        ),
    ],
)
def test_cells_are_read_as_they_were_shown(read, cell, shown):
    assert texts(read(delimited([["text", "n"], [cell, 1]]))) == [shown]


@pytest.mark.parametrize(
    "rows",
    [
        ["A irrigação do feijão não é fácil", "O café está ótimo"],
        ["L’œuvre coûte très cher à Noël", "The café didn’t serve crème brûlée"],
    ],
)
def test_one_row_in_another_encoding_spoils_no_other(read, rows):
    whole = [f"{rows[number % 2]} {number}" for number in range(500)]
    content = "\n".join(["text", *whole, ""]).encode() + "Não é café".encode("cp1252")
    assert texts(read(content))[:500] == whole


@pytest.mark.parametrize("value", [ANSWERS, dict(enumerate(ANSWERS)), [[each] for each in ANSWERS]])
def test_json_of_bare_texts(read, value):
    assert texts(read(json.dumps(value), "a.json")) == ANSWERS


@pytest.mark.parametrize("name", ["a.csv", "b.csv", "c.xlsx"])
def test_any_spreadsheet_as_text(folder, name):
    rows = [["Term", "Decision"], ["ação", "keep"], ["007", ""]]
    contents = {
        "a.csv": '\ufeff"term","decision","n"\n"ação","keep",1\n"007",,2\n',
        "b.csv": delimited([["Checked", "in May"], *rows], ";").encode("cp1252"),
        "c.xlsx": workbook(notes=[["Made in May"]], terms=rows),
    }
    frame = read_spreadsheet(folder(contents) / name, ["term", "label"])
    assert frame[["term", "decision"]].fillna("").to_numpy().tolist() == rows[1:]


def test_an_ods_is_read_and_its_merged_cells_are_named(files):
    corpus = ts.read_corpus(files / "merged.ods")
    assert corpus.documents.loc["row 4", ["text", "label"]].tolist() == ["Few bees came here", "b"]
    assert "Merged cells: only the first row" in repr(corpus)


def test_a_workbook_cut_short_is_damaged(read):
    with pytest.raises(ValueError, match="damaged: it does not open as a workbook"):
        read(workbook(data=ROWS)[:-99], "a.xlsx")
