"""The tree's exports, and the report."""

import shutil
from importlib.metadata import version

import pandas as pd
import pytest
import rdflib
from playwright.sync_api import sync_playwright
from rdflib.namespace import RDF, SKOS
from selectolax.lexbor import LexborHTMLParser

import termsieve as ts

MARKUP = '=1+1 <script>document.title="x"</script><img src=x> """ \\ $\\x$ é'


def sections(terms, path, **options):
    ts.export(terms, path, **options)
    page = LexborHTMLParser(path.read_text("utf-8"))
    return {section.id: section.text() for section in page.css("section")}


def test_skos_holds_the_hierarchy_and_the_names(tree, tmp_path):
    tree = tree.rename("1.2", MARKUP)
    ts.export(tree, tmp_path / "topics.ttl")
    graph = rdflib.Graph().parse(tmp_path / "topics.ttl")
    concepts = {
        str(graph.value(c, SKOS.notation)): c for c in graph.subjects(RDF.type, SKOS.Concept)
    }
    [scheme] = graph.subjects(RDF.type, SKOS.ConceptScheme)
    assert len(concepts) == 9
    assert set(graph.objects(scheme, SKOS.hasTopConcept)) == {concepts[n] for n in "123"}
    for number, concept in concepts.items():
        assert graph.value(concept, SKOS.prefLabel) == rdflib.Literal(tree[number].name, "en")
        assert graph.value(concept, SKOS.broader) == concepts.get(number[:-2])
        below = {concepts[branch.number] for branch in tree[number].branches}
        assert set(graph.objects(concept, SKOS.narrower)) == below


def test_the_table_of_topics_has_each_document_and_no_formula(tree, tmp_path):
    ts.export(tree.rename("1.2", MARKUP).rename("1", "Top"), tmp_path / "topics.csv")
    table = pd.read_csv(tmp_path / "topics.csv", index_col="id", dtype="str")
    assert table.index.tolist() == tree.documents.tolist()
    own = table.loc[tree["1.2"].documents, ["number", "topic", "path"]].drop_duplicates()
    assert own.to_numpy().tolist() == [["1.2", f"'{MARKUP}", f"Top > {MARKUP}"]]


@pytest.mark.parametrize("name", ["topics.csv", "topics.ttl", "topics.json", "report.html"])
def test_an_export_replaces_only_its_kind_and_is_no_document(field_terms, tree, folder, name):
    source = folder({"a.txt": "The soil is dry.", f"mine/{name}": "Notes of my own."})
    what = field_terms if name == "report.html" else tree
    with pytest.raises(FileExistsError):
        ts.export(what, source / "mine" / name)
    shutil.rmtree(source / "mine")
    ts.export(what, source / name)
    ts.export(what, source / name)
    assert ts.read_corpus(source).documents.index.tolist() == ["a.txt"]


def test_the_report_tells_what_was_done(corpus, tmp_path):
    terms = ts.generate_terms(corpus.drop(["sun/0"], "off topic"), add_stop_words=["week"])
    kept = terms.drop(["money"]).merge({"cereal": ["wheat", "barley"]}).select(ts.LuhnDF(3, 50))
    tree = ts.topic_tree(kept, 4).rename("1", "My own")
    shown = sections(kept, tmp_path / "report.html", tree=tree)
    expected = {
        "documents": ["119 documents", "off topic", "sun/0"],
        "key-terms": ts.key_terms(kept)["spelling"],
        "topics": [topic.heading for topic in tree.leaves()] + ["My own", tree.typical(1).iloc[0]],
        "steps": ["stop words", "LuhnDF"],
        "hand-edits": ["added: week", "Dropped: money", "barley, wheat", "My own"],
        "methods": [
            f"gave {len(terms)} terms",
            f"from 3 to 50 (Luhn, 1958), which left {len(kept)}",
            "Luhn, H. P.",
            "1 edit by hand",
            f"SciPy {version('scipy')}",
        ],
    }
    assert [part for id, parts in expected.items() for part in parts if part not in shown[id]] == []
    assert list(shown)[-1] == "methods"


@pytest.mark.parametrize(
    ("recipe", "said", "unsaid"),
    [
        ("default", "up to 4 words", "Porter"),
        ("stems", "Porter, M. F. (2001)", "reference lists"),
        ("nogueira", "SMART", "than chance"),
        ("gaigole", "at least 2 documents", "Pairs of words"),
    ],
)
def test_the_methods_follow_the_recipe(toy, recipe, said, unsaid, tmp_path):
    methods = sections(ts.generate_terms(toy, recipe), tmp_path / "report.html")["methods"]
    assert said in methods
    assert unsaid not in methods


def test_the_report_names_key_terms_that_a_selector_dropped_but_no_others(tmp_path):
    texts = [f"The turbine, the inverter and the {word}." for word in ("blade", "rotor", "tower")]
    terms = ts.generate_terms(texts).drop(["inverter"]).select(ts.NonzeroIDF())
    assert "not selected: turbine." in sections(terms, tmp_path / "r.html")["key-terms"]


def test_one_text_is_enough_for_a_report(tmp_path):
    assert "soil" in sections(ts.generate_terms(["Dry soil."]), tmp_path / "r.html")["key-terms"]


def test_in_a_browser_text_stays_text_and_nothing_is_fetched(corpus, chromium, tmp_path):
    frame = corpus.documents.assign(title=MARKUP, label=corpus.labels + MARKUP, year=range(120))
    marked = ts.Corpus.from_frame(frame.rename(lambda id: id + MARKUP))
    terms = ts.generate_terms(marked.drop(marked.documents.index[:1], MARKUP))
    terms = terms.merge({MARKUP: ["cow", "milk"]})
    ts.export(terms, tmp_path / "r.html", tree=ts.topic_tree(terms).rename("1", MARKUP))
    with sync_playwright() as playwright:
        page, requests = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "r.html").as_uri())
        assert requests == [page.url]
        assert page.locator("script").count() == 0
        assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 4
        for id in ("documents", "key-terms", "topics", "hand-edits"):
            assert MARKUP in page.locator(f"#{id}").text_content()
