"""Tables, DataFrames and lists keep every row and cell, however they were saved."""

import csv
import io
import json
import random

import openpyxl
import pandas as pd
import pytest

import termsieve as ts
from termsieve.reading.table_files import read_spreadsheet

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


def test_a_title_above_mostly_blank_columns(read):
    corpus = read("My survey,\nanswer,label\nThe soil is very dry,\nThe rain is very late,\n")
    assert corpus.documents["text"].tolist() == ["The soil is very dry", "The rain is very late"]


def test_tsv_may_hold_bare_quotation_marks(read):
    corpus = read('text\tlabel\n"Dry" soil\ta\n"Late rain\tb\n', "a.tsv")
    assert corpus.documents["text"].tolist() == ['"Dry" soil', '"Late rain']


def test_a_cell_may_be_long(read):
    assert len(read("text\n" + "soil " * 50_000).documents.loc["row 2", "text"].split()) == 50_000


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


def test_no_column_is_lost_to_a_role():
    columns = {"id": [1, 1], "text": "x", "label": "y", "body": "The soil", "duplicate_of": "z"}
    documents = ts.read_corpus(pd.DataFrame(columns), text="Body", label=False).documents
    originals = [f"{name}_original" for name in ("id", "text", "label", "duplicate_of")]
    assert documents.loc[0, ["text", *originals]].tolist() == ["The soil", 1, "x", "y", "z"]


def test_a_language_column_counts_unless_the_text_plainly_disagrees():
    english, portuguese = "The soil of the farm is dry.", "O solo da fazenda não está seco."
    texts = [english, english, english, "Hotel", *[portuguese] * 4]
    frame = pd.DataFrame({"text": texts, "Language": ["pt-BR", None, "C", *["pt"] * 5]})
    corpus = ts.read_corpus(frame)
    assert corpus.documents["language"].tolist() == ["en"] * 3 + ["pt"] * 5
    assert corpus.documents.loc[2, "Language"] == "C"
    assert "from the column 'language', but from the text for 1 " in repr(corpus)
    assert set(ts.read_corpus(frame, language="Spanish").documents["language"]) == {"es"}


@pytest.mark.parametrize("own", ["Spanish", "pl", "zh"])
def test_the_respondents_own_languages_do_not_split_the_answers(own):
    answers = ["The staff were kind and the room was clean.", "Great", "It was too loud", "Slow"]
    frame = pd.DataFrame({"text": answers * 2, "language": ["English"] * 4 + [own] * 4})
    assert set(ts.read_corpus(frame).documents["language"]) == {"en"}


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


@pytest.mark.parametrize("cells", [["NA"] * 3, ["ML", "Python", "Rust"]])
def test_a_cell_that_only_looks_like_a_language(read, cells):
    rows = [["text", "language"], *(["The soil of the farm is dry.", cell] for cell in cells)]
    assert set(read(delimited(rows)).documents["language"]) == {"en"}


ANSWERS = ["Very good", "Too slow", "The staff were kind", "Clean rooms", "It was far too loud"]


def texts(corpus):
    return corpus.documents["text"].tolist()


@pytest.mark.parametrize("header", [["Name", "Channel", "Feedback"], ["Who", "Via", "Says"]])
@pytest.mark.parametrize("position", range(5))
def test_a_data_cell_never_displaces_the_header(read, header, position):
    rows = [
        [name, "Mail", answer]
        for name, answer in zip(["Al", "Bo", "Cy", "Di", "Ed"], ANSWERS, strict=True)
    ]
    rows[position][1] = "Text"
    assert texts(read(delimited([header, *rows]))) == ANSWERS


@pytest.mark.parametrize(
    "header",
    [
        "id,group,Please describe your experience",
        "id,group,",
        "id,group",
        ",group,answer",
        "No,Set,",
    ],
)
def test_headers_that_are_sentences_or_have_gaps(read, header):
    rows = [f"{number},{'ab'[number % 2]},{answer}" for number, answer in enumerate(ANSWERS)]
    assert texts(read("\n".join([header, *rows]))) == ANSWERS


@pytest.mark.parametrize("first", [["pos", "neg", "pos", "neg", "neg"], [1, 2, 3, 4, 5]])
def test_a_table_without_a_header_loses_no_row(read, first):
    corpus = read(delimited(zip(first, ANSWERS, strict=True)))
    assert texts(corpus) == ANSWERS
    assert "Header: none" in repr(corpus)


def test_a_doubtful_header_is_reported(read):
    corpus = read("\n".join(ANSWERS))
    assert texts(corpus) == ANSWERS[1:]
    assert "taken for the header: 'Very good'" in corpus.report.iloc[-1]["reason"]


@pytest.mark.parametrize("count", [5, 60])
def test_ratings_timestamps_and_names_are_not_the_text(read, count):
    scale = ["very satisfied", "quite satisfied", "not so sure", "not satisfied", "very unhappy"]
    words = ["slow", "kind", "clean", "loud", "cheap", "late", "warm", "small", "fresh", "dark"]
    answers = [f"{words[n % 10]} {words[(n + 5 + n // 10) % 10]}" for n in range(count)]
    rows = [
        [
            f"2024/05/01 10:{n:02}:00 AM GMT+1",
            f"Ana {words[n % 10].title()}",
            f"I am {scale[n % 5]}",
            answer,
        ]
        for n, answer in enumerate(answers)
    ]
    corpus = read(delimited([["Timestamp", "Who", "Rating", "Why?"], *rows]))
    assert texts(corpus) == answers
    assert "Text: the column 'why?'" in repr(corpus)


QUALTRICS = [
    ["StartDate", "ResponseId", "Q1", "Q2"],
    ["Start Date", "Response ID", "Which group are you in?", "What did you think of the stay?"],
    [json.dumps({"ImportId": name}) for name in ("startDate", "_recordId", "QID1", "QID2_TEXT")],
]
SURVEY_MONKEY = [
    ["Start Date", "Respondent ID", "Q1", "What did you think of the stay?"],
    ["", "", "Response", "Open-Ended Response"],
]


@pytest.mark.parametrize("headings", [QUALTRICS, QUALTRICS[:2], SURVEY_MONKEY])
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_survey_tools_export_gives_only_the_answers(read, headings, name):
    rows = [["2024-05-01 10:00", f"R_{n}", "ab"[n % 2], answer] for n, answer in enumerate(ANSWERS)]
    table = [*headings, *rows]
    corpus = read(delimited(table) if name == "a.csv" else workbook(a=table), name, label="q1")
    assert corpus.documents["text"].to_dict() == {row[1]: row[3] for row in rows}
    assert set(corpus.labels) == {"a", "b"}


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_an_id_finds_its_answer_in_the_sheet(read, name):
    def ids(table):
        content = delimited(table) if name == "a.csv" else workbook(a=table)
        return read(content, name).documents.index.tolist()

    assert ids([[], ["Survey"], ["text", "n"], ["a\nb", 1], [], ["c", 2]]) == ["row 4", "row 6"]
    assert ids([["Respondent", "text"], [17, "soil"], [12, "rain"]]) == ["17", "12"]


def test_several_text_columns_and_chosen_ids(read):
    table = "Key,Likes,Dislikes\nk1,warm soil,cold rain\nk2,,late frost\n"
    documents = read(table, text=["likes", "DISLIKES"], id="key").documents
    assert documents["text"].to_dict() == {"k1": "warm soil\n\ncold rain", "k2": "late frost"}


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


def test_a_tables_own_column_of_files_gives_no_labels(read):
    corpus = read("file,text\na/1.txt,soil\nb/2.txt,rain")
    assert corpus.labels is None
    assert corpus.documents["file"].tolist() == ["a/1.txt", "b/2.txt"]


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


def test_an_unclear_table_does_not_stop_a_document(folder):
    table = "ask,reply\nWhy is it dry?,It did not rain.\nWho came here today?,A few of the bees."
    report = ts.read_corpus(folder({"a.csv": table, "notes.txt": "One note."})).report
    assert report["reason"].str.split(":").str[0].tolist() == ["unclear", ""]


def test_a_workbook_cut_short_is_damaged(read):
    with pytest.raises(ValueError, match="damaged: it does not open as a workbook"):
        read(workbook(data=ROWS)[:-99], "a.xlsx")
