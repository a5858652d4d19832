"""Whatever is passed to a public name, an error is ours, and no library's."""

import linecache
import traceback
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import termsieve as ts

TWO = {"top": ts.TopTerms("tf", 5), "all": None}
QUICK = {"folds": 2, "seed": 0, "select_first": False, "labels": None}
TEXTS = ["Dry soil cracks", "Wet soil"]

# Each call works as it stands. A capitalized string stands for an object of the fixture.
CALLS = {
    "read_corpus": dict(source=TEXTS, text=None, label=None, id=None, language="en", sheet=None, encoding=None),
    "generate_terms": dict(documents=TEXTS, recipe="stems", language="en", stemmer=None, stop_words=None, protect=[], min_llr=1, skip=[], bigrams=True, weighting="count"),
    "key_terms": dict(terms="Terms", k=5),
    "score_terms": dict(terms="Terms", score="tf"),
    "weigh": dict(terms="Terms", scheme="tfidf"),
    "explain": dict(terms="Terms", word="compost"),
    "concordance": dict(terms="Terms", word="compost", context=1, limit=1),
    "validate": dict(terms="Terms", selectors=TWO, classifiers="knn", **QUICK),
    "compare": dict(terms="Terms", selectors=TWO, baseline=None, measure="accuracy", classifiers="knn", folds=2),
    "sweep": dict(terms="Terms", scores=["tf"], sizes=[5], classifier="knn", measure="accuracy", folds=2),
    "neighbours_kept": dict(terms="Terms", neighbours=3, against=None),
    "topic_tree": dict(terms="Terms", topics=2),
    "keyness": dict(terms="Terms", by="label", k=3, count="uses"),
    "tune": dict(terms="Terms", method="tf", labels=None, file=None),
    "tune_bigrams": dict(terms="Terms", file=None),
    "edit_topics": dict(terms="Terms", topics=2, file=None),
    "export": dict(terms="Terms", path="out.arff", weighting=None, tree=None),
    "load_collection": dict(name="nothing"),
    "reuters_study": dict(corpus="Terms"),
    "Recipe.load": dict(path="nothing"),
    "Recipe.preset": dict(name="stems"),
    "Vocabulary.load": dict(path="nothing"),
    "Topic.load": dict(path="nothing"),
    "Corpus.from_frame": dict(frame=pd.DataFrame({"text": TEXTS})),
    "corpus.drop": dict(ids=[], reason=""),
    "corpus.with_language": dict(language="en", ids=None),
    "corpus.add": dict(source=TEXTS, language="en"),
    "corpus.save": dict(path="out.parquet"),
    "terms.select": dict(selector=ts.MinDF()),
    "terms.keep": dict(words=[], names=[]),
    "terms.drop": dict(words=[], holding=[]),
    "terms.merge": dict(groups={"x": ["compost"]}),
    "terms.separate": dict(words=["cables"]),
    "terms.forms": dict(word="compost"),
    "terms.review": dict(path="nothing"),
    "terms.choose_bigrams": dict(min_llr=5, min_count=2),
    "terms.fit_on": dict(rows=range(30)),
    "terms.with_labels": dict(labels=[1] * 60),
    "terms.transform": dict(documents=TEXTS),
    "terms.to_frame": dict(weighting=None),
    "terms.tokens.of": dict(id="energy/0.txt"),
    "terms.vocabulary.transform": dict(documents=TEXTS, weighting=None),
    "terms.vocabulary.save": dict(path="out.json"),
    "tree.rename": dict(topic="1", name="x"),
    "tree.split": dict(topic="1", parts=2),
    "tree.move": dict(topic="1", to=None),
    "tree.move_documents": dict(ids=["energy/0.txt"], to="1"),
    "tree.place": dict(documents=TEXTS),
    "tree.top_terms": dict(k=2),
    "tuner.keep": dict(words=["compost"]),
    "tuner.merge": dict(groups={"x": ["compost"]}),
    "plots.cutoffs": dict(terms="Terms", selector=None, ax="Axes"),
    "plots.bend": dict(terms="Terms", which="lower", ax="Axes"),
    "plots.shares": dict(terms="Terms", words=["compost"], by="label", least=1, ax="Axes"),
    "plots.topics": dict(tree="Topic", documents=1, ax="Axes"),
    **{f"plots.{name}": {first: "Terms", "ax": "Axes"} for name, first in dict(
        accuracy="table", keyness="table", overlap="subsets", sizes="counts", sweep="result",
        tracking="points", selection="terms", bigrams="terms").items()},
}  # fmt: skip
WRONG = [
    None, -1, 0, 2.5, "no such", "", b"x", [], [True, False], [-1, 2.5], [None], {"a": 1}, print,
    np.zeros((2, 2)), pd.Series([True]), pd.DataFrame({"a": [1]}), ts.LuhnTF,
    "Corpus", "Terms", "Tuner", "Topic",
]  # fmt: skip


@pytest.fixture(scope="module")
def objects(toy, terms):
    tree, tuner = ts.topic_tree(terms, 2), ts.tune(terms)
    return {"Corpus": toy, "Terms": terms, "Topic": tree, "Tuner": tuner}


def is_ours(error):
    last = traceback.extract_tb(error.__traceback__)[-1]
    statement = linecache.getline(last.filename, last.lineno).strip()
    is_raised = Path(ts.__file__).parent in Path(last.filename).parents and "raise" in statement
    return isinstance(error, OSError) or (is_raised and len(str(error)) < 400)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_gets_a_plain_message(name, objects, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {key.lower(): value for key, value in objects.items()} | {"tree": objects["Topic"]}
    function = eval(name if name.split(".")[0] in scope else f"ts.{name}", scope | {"ts": ts})
    raw, objects = [], objects | {"Axes": plt.figure().add_subplot()}
    for argument in CALLS[name]:
        for wrong in WRONG:
            if name == "reuters_study" and (wrong is None or wrong is WRONG[-4]):
                continue  # these are right, and slow
            given = (CALLS[name] | {argument: wrong}).items()
            try:
                function(**{k: objects.get(v, v) if isinstance(v, str) else v for k, v in given})
            except Exception as error:
                if not is_ours(error):
                    raw.append(f"{argument}={wrong!r:.20}: {error!r:.90}")
    plt.close("all")
    assert not raw, "\n".join(raw)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("ts.sweep(Corpus)", r"terms must be the result of generate_terms, not a Corpus \(gen"),
        ("ts.plots.bend(Tuner)", r"not the widget \(its result is tuner.selection\)"),
        ("ts.sweep(Terms, sizes=50)", "sizes must be a list .*whole number.*, not 50"),
        ("ts.concordance(Terms, 'compost', limit=-1)", "limit must be a whole number of 0 or more"),
        ("Corpus.drop([True, False])", "The mask has 2 values for 60 documents"),
        ("Terms.fit_on([True, False])", "60 documents, or a mask of that length"),
        ("ts.validate(Terms, fold=3)", "Unknown option 'fold'. Did you mean folds"),
        ("ts.sweep(Terms, measure='f1')", "'accuracy' or 'macro_f1' or 'balanced_accuracy'"),
    ],
)
def test_the_message_names_the_argument_and_the_remedy(call, message, objects):
    with pytest.raises((TypeError, ValueError), match=message):
        eval(call, objects | {"ts": ts})
