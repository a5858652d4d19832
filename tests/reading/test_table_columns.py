"""Which row is a table's header, and which columns are its text, ids and languages."""

import json

import pandas as pd
import pytest

import termsieve as ts
from tests.reading.tables import ANSWERS, delimited, texts, workbook


def test_a_title_above_mostly_blank_columns(read):
    corpus = read("My survey,\nanswer,label\nThe soil is very dry,\nThe rain is very late,\n")
    assert corpus.documents["text"].tolist() == ["The soil is very dry", "The rain is very late"]


def test_the_only_column_of_prose_is_the_text(read):
    documents = read(
        "ID,Title,Answer,Stars\n007,A very long title,The soil is dry here,5"
    ).documents
    assert documents.loc["007", ["text", "title", "stars"]].tolist() == [
        "The soil is dry here",
        "A very long title",
        "5",
    ]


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


@pytest.mark.parametrize("cells", [["NA"] * 3, ["ML", "Python", "Rust"]])
def test_a_cell_that_only_looks_like_a_language(read, cells):
    rows = [["text", "language"], *(["The soil of the farm is dry.", cell] for cell in cells)]
    assert set(read(delimited(rows)).documents["language"]) == {"en"}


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


def test_a_tables_own_column_of_files_gives_no_labels(read):
    corpus = read("file,text\na/1.txt,soil\nb/2.txt,rain")
    assert corpus.labels is None
    assert corpus.documents["file"].tolist() == ["a/1.txt", "b/2.txt"]
