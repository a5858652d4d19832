"""The table's model, held against pandas."""

import pytest

import termsieve as ts
from termsieve.widgets.model.term_choice import TermChoice
from termsieve.widgets.model.term_table import NEAR, PAGE, TermTable


@pytest.fixture
def table(terms):
    choice = TermChoice(terms)
    choice.set_bounds(4, 20)
    return TermTable(choice)


def paged(table):
    """Every row, as a user would find them by turning the pages."""
    rows = table.page()["rows"]
    while len(rows) < table.page()["total"]:
        table.turn(1)
        rows += table.page()["rows"]
    return rows


def listed(table):
    return [row["term"] for row in paged(table)]


def test_each_row_has_its_counts_and_its_reason(table, terms):
    rows = paged(table)
    expected = terms.table.sort_values("tf", ascending=False, kind="stable")
    assert [[r["term"], int(r["tf"]), int(r["df"])] for r in rows] == expected.values.tolist()
    for row, tf in zip(rows, expected["tf"], strict=True):
        assert row["stays"] == (4 <= tf <= 20)
        assert row["why"].startswith("below" if tf < 4 else "above" if tf > 20 else "within")


@pytest.mark.parametrize(
    ("view", "query"),
    [
        ("kept", "4 <= tf <= 20"),
        ("left out", "tf < 4 or tf > 20"),
        ("phrases", "spelling.str.contains(' ')"),
    ],
)
def test_a_view_with_a_filter(table, terms, view, query):
    table.show(view)
    table.filter("R")
    assert sorted(listed(table)) == [name for name in terms.table.query(query).index if "r" in name]


def test_sorting_and_reversing(table, terms):
    table.sort("term")
    assert listed(table) == sorted(terms.names)
    table.sort("df")
    table.sort("df")
    assert [int(row["df"]) for row in paged(table)] == sorted(terms.table["df"])


def test_near_a_cutoff_follows_the_cutoff(terms):
    table = TermTable(TermChoice(terms, "tv"))
    table.show("near a cutoff")
    table.choice.set_k(100)
    table.follow()
    assert table.page()["total"] == 2 * NEAR
    assert [row["stays"] for row in table.page()["rows"]] == [True] * (PAGE // 2) + [False] * (
        PAGE // 2
    )


@pytest.mark.parametrize("view", ["all", "kept"])
def test_a_run_of_keys_skips_no_row(table, view):
    table.show(view)
    first = listed(table)[: PAGE + 3]
    table.show(view)
    for _ in first:
        table.decide("drop")
    assert table.choice.listed == [f"drop “{name}”" for name in first]


def test_marks_outlast_the_filter_and_merge_under_the_commonest(table, terms):
    for word in ("seeds", "report"):
        table.filter(word)
        table.mark()
    table.merge()
    details = table.details()
    seeds, report = terms.table.loc[["seeds", "report"], "tf"]
    assert details["forms"] == [f"report ({report})", f"seeds ({seeds})"]
    table.undo()
    assert not table.choice.edits


def test_a_range_of_marks_can_shrink(table):
    table.step(2)
    table.step(5, extend=True)
    table.step(-3, extend=True)
    assert [place for place, row in enumerate(table.page()["rows"]) if row["marked"]] == [2, 3, 4]


def test_the_typed_term_comes_first_whatever_its_accents():
    texts = ["cafeteria cafeteria cafeteria café"]
    table = TermTable(TermChoice(ts.generate_terms(texts, language="pt", bigrams=False)))
    table.filter("CAFE")
    assert listed(table) == ["café", "cafeteria"]


def test_contexts_come_from_different_documents(table, toy):
    table.filter("compost")
    contexts = table.details()["contexts"]
    assert len({document for document, *_ in contexts}) == len(contexts) > 1
    for document, *line in contexts:
        assert " ".join(line).strip() in toy.documents.loc[document, "text"]


def test_a_word_with_no_row_is_explained_and_can_be_kept(table, terms):
    table.filter("although")
    assert "stop word" in table.details()["absence"]
    failed = terms.bigrams.query("not chosen").index[0]
    table.filter(failed)
    table.decide("keep")
    assert listed(table) == [failed]
    assert failed in table.choice.selection.names


def test_another_form_of_a_word_finds_its_row(table):
    table.filter("reports")
    assert listed(table)[0] == "report"
