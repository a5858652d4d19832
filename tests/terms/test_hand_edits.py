"""A specialist's edits: forms, merges, separations and spreadsheets of decisions."""

import openpyxl
import pandas as pd
import pytest

import termsieve as ts

TEXTS = [
    "Case-based reasoning (CBR) uses multiple criteria. Solar batteries; Windows",
    "CBR and multicriteria methods. A battery, a window, a window",
    "Case based reasoning with multiple criteria: one criterion is solar power",
    "solar power is true",
]


@pytest.fixture(scope="module", params=["default", "stems"])
def small(request):
    return ts.generate_terms(TEXTS, request.param)


def column(terms, word):
    return terms.to_frame()[ts.explain(terms, word).term].tolist()


def test_forms(small):
    assert small.forms("Battery").to_dict() == {"batteries": 1, "battery": 1}
    assert small.spellings.groupby("column")["count"].sum().tolist() == small.table["tf"].tolist()
    with pytest.raises(ValueError, match="'zebra' is not a term"):
        small.forms("zebra")


def test_a_merge_is_followed_everywhere(small, tmp_path):
    merged = small.merge({"MCDA": ["multicriteria", "multiple criteria"]})
    assert column(merged, "multicriteria") == column(merged, "mcda") == [1, 1, 1, 0]
    assert len(merged) == len(small) - 1
    assert merged.names.is_monotonic_increasing
    assert merged.forms("MCDA").to_dict() == {"multiple criteria": 2, "multicriteria": 1}
    matches = ["multiple criteria", "multicriteria", "multiple criteria"]
    assert ts.concordance(merged, "MCDA")["match"].tolist() == matches
    assert "merged by hand" in str(ts.explain(merged, "multicriteria"))
    assert ts.score_terms(merged, "tf")["MCDA"] == 3
    assert "MCDA" not in merged.drop(["multicriteria"]).names
    assert "MCDA" in merged.keep(["MCDA"]).select(ts.MinDF(4)).names
    assert merged.fit_on([0, 2]).table.loc["MCDA", "tf"] == 3

    merged.recipe.save(tmp_path / "r.toml")
    assert ts.generate_terms(TEXTS, tmp_path / "r.toml").table.equals(merged.table)
    merged.vocabulary.save(tmp_path / "v.json")
    assert (ts.Vocabulary.load(tmp_path / "v.json").count(TEXTS) != merged.counts).nnz == 0


def test_uses_that_overlap_count_once(small):
    merged = small.merge({"sun": ["solar", "solar power", "power"]})
    assert column(merged, "sun") == [1, 0, 1, 1]
    assert merged.forms("sun").to_dict() == {"solar power": 2, "solar": 1}
    assert (merged.transform(TEXTS) != merged.counts).nnz == 0


def test_merges_add_up_and_a_name_that_is_a_term_joins(small):
    merged = small.merge({"solar": ["power"]}).merge({"energy": ["solar", "battery"]})
    assert column(merged, "power") == column(merged, "energy") == [2, 1, 2, 2]


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (["solar", "power"], "a name for each list"),
        ({"x": ["zebra"]}, "'zebra' is not a term"),
        ({"x": "solar, power"}, "must be a list"),
        ({"x": ["battery"], "y": ["batteries"]}, "cannot join both"),
    ],
)
def test_a_bad_merge(small, groups, message):
    with pytest.raises(ValueError, match=message):
        small.merge(groups)


def test_a_spelling_is_taken_out_of_its_term(small):
    apart = small.separate(["Windows"])
    assert (column(apart, "windows"), column(apart, "window")) == ([1, 0, 0, 0], [0, 2, 0, 0])
    assert ts.generate_terms(TEXTS, apart.recipe).table.equals(apart.table)
    assert (apart.transform(TEXTS) != apart.counts).nnz == 0


def test_the_base_form_itself_can_be_taken_out():
    apart = ts.generate_terms(TEXTS).separate(["window"])
    assert apart.table.loc[["window", "windows"], "tf"].tolist() == [2, 1]


def test_drop_all_that_hold_a_word(small):
    dropped = small.drop(
        holding=["criterias" if small.recipe.stemmer == "snowball" else "criterion"]
    )
    gone = set(small.table["spelling"]) - set(dropped.table["spelling"])
    assert gone == {"criteria", "multiple criteria"}
    assert eval("small" + dropped.recipe.selections[0].code).names.equals(dropped.names)
    with pytest.raises(ValueError, match="No term holds 'zebra'"):
        small.drop(holding=["zebra"])


def test_defined_acronyms_are_suggested():
    texts = [
        *TEXTS,
        "The ILP (inductive logic programming) way, in a test (USA), or the Bank of England (BoE).",
        "We use dividing rectangles (DIRECT), a direct way.",
        "Out of vocabulary (OOV) words. Each support vector machine (SVMs, say) and one SVM",
    ]
    terms = ts.generate_terms(texts)
    assert terms.suggest_merges() == {
        "case based reasoning": ["CBR"],
        "support vector machine": ["SVM"],
        "inductive logic programming": ["ILP"],
        "bank of england": ["BoE"],
    }
    assert terms.merge(terms.suggest_merges()).suggest_merges() == {}


def test_a_recipe_file_takes_words_and_lists_what_matches_nothing(small, tmp_path):
    small.recipe.save(path := tmp_path / "r.toml")
    with path.open("a") as file:
        file.write('[[selections]]\ndrop = ["batteries", "Solar", "zebra"]\n')
    with pytest.warns(UserWarning, match="zebra"):
        terms = ts.generate_terms(TEXTS, path)
    assert len(terms) == len(small) - 2
    assert terms.unmatched == ("zebra",)
    assert "zebra" in repr(terms)


def test_the_vocabulary_comes_in_order_of_rank(terms, tmp_path):
    ts.export(terms, tmp_path / "all.csv")
    table = pd.read_csv(tmp_path / "all.csv")
    assert table["term"].head(20).tolist() == ts.key_terms(terms, 20).index.tolist()
    assert table["rank"].tolist() == list(range(1, len(terms) + 1))
    assert table["decision"].isna().all()

    top = terms.select(ts.TopTerms("tv", 9)).merge({"farm": ["compost", "harvest"]})
    ts.export(top, tmp_path / "top.csv")
    table = pd.read_csv(tmp_path / "top.csv", index_col="term")
    assert table["tv"].dropna().is_monotonic_decreasing
    uses = terms.table["tf"]
    assert f"compost ({uses['compost']})" in table.loc["farm", "forms"].split(" | ")


def save_as(kind, table, path):
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in [["Checked in May"], [], list(table), *table.to_numpy().tolist()]:
            book.active.append(row)
        book.save(path)
    else:
        separator, encoding = {"excel": (";", "cp1252"), "unicode": ("\t", "utf-16")}[kind]
        table.rename(columns=str.title).to_csv(path, sep=separator, encoding=encoding, index=False)


@pytest.mark.parametrize("kind", ["excel", "unicode", "xlsx"])
def test_a_marked_vocabulary_is_read_back(small, kind, tmp_path):
    ts.export(small, tmp_path / "v.csv")
    table = pd.read_csv(tmp_path / "v.csv", dtype=str, keep_default_na=False)
    marks = {
        "true": "Drop",
        "solar": " keep ",
        "multicriteria": "merge into multiple criteria",
        "multiple criteria": "rename to Décision",
        "window": "separate: windows",
    }
    table["decision"] = table["spelling"].map(marks).fillna("")
    table["term"] = table["term"].replace("true", "TRUE")
    save_as(kind, table, path := tmp_path / f"marked.{'xlsx' if kind == 'xlsx' else 'csv'}")

    expected = small.separate("windows").merge({"Décision": ["multicriteria", "multiple criteria"]})
    assert small.review(path).recipe == expected.keep("solar").drop("true").recipe


def test_a_thesaurus(small, tmp_path):
    lines = ["label\treplace by", "cbr\tcase reasoning", "batteries\t", "zebra\thorse", "true"]
    (path := tmp_path / "thesaurus.txt").write_text("\n".join(lines))
    with pytest.warns(UserWarning, match="zebra"):
        reviewed = small.review(path)
    assert reviewed.table.loc["case reasoning", "tf"] == 2
    assert len(reviewed) == len(small) - 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,verdict\nsolar,drop", "needs the columns"),
        ("term,decision\nsolar,drpo", "'solar' is 'drpo'. Write keep"),
        ("term,decision\nsolar,keep\nsolar,drop", "two decisions on 'solar'"),
        ("label,replace by\nsolar,power\npower,solar", "merged into each other"),
    ],
)
def test_a_decision_that_is_unclear(small, content, message, tmp_path):
    (tmp_path / "d.csv").write_text(content)
    with pytest.raises(ValueError, match=message):
        small.review(tmp_path / "d.csv")
