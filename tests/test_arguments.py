"""Whatever is passed to a public name, an error is ours, and no library's."""

import ast
import linecache
import traceback
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import termsieve as ts

TWO = {"top": ts.TopTerms("tf", 5), "all": None}
TEXTS = ["Dry soil cracks", "Wet soil"]

# Each argument of each call is replaced in turn.
CALLS = ast.parse("""
ts.read_corpus(source=TEXTS, text=None, label=None, id=None, language="en", sheet=None,
    encoding=None)
ts.generate_terms(documents=TEXTS, recipe="stems", language="en", stemmer=None, stop_words=None,
    protect=[], min_llr=1, skip=[], bigrams=True, weighting="count")
ts.key_terms(terms=terms, k=5)
ts.score_terms(terms=terms, score="tf")
ts.weigh(terms=terms, scheme="tfidf")
ts.explain(terms=terms, word="compost")
ts.concordance(terms=terms, word="compost", context=1, limit=1)
ts.validate(terms=terms, selectors=TWO, classifiers="knn", labels=None, folds=2,
    seed=0, select_first=False)
ts.compare(terms=terms, selectors=TWO, baseline=None, measure="accuracy", classifiers="knn",
    folds=2)
ts.sweep(terms=terms, scores=["tf"], sizes=[5], classifier="knn", measure="accuracy", folds=2)
ts.neighbours_kept(terms=terms, neighbours=3, against=None)
ts.topic_tree(terms=terms, topics=2)
ts.keyness(terms=terms, by="label", k=3, count="uses")
ts.tune(terms=terms, method="tf", labels=None, file=None)
ts.tune_bigrams(terms=terms, file=None)
ts.edit_topics(terms=terms, topics=2, file=None)
ts.export(terms=terms, path="out.arff", weighting=None, tree=None)
ts.load_collection(name="nothing")
ts.Recipe.load(path="nothing")
ts.Recipe.preset(name="stems")
ts.Vocabulary.load(path="nothing")
ts.Topic.load(path="nothing")
ts.Corpus.from_frame(frame=pd.DataFrame({"text": TEXTS}))
corpus.drop(ids=[], reason="")
corpus.with_language(language="en", ids=None)
corpus.add(source=TEXTS, language="en")
corpus.save(path="out.parquet")
terms.select(selector=ts.MinDF())
terms.keep(words=[], names=[])
terms.drop(words=[], holding=[])
terms.merge(groups={"x": ["compost"]})
terms.separate(words=["cables"])
terms.forms(word="compost")
terms.review(path="nothing")
terms.choose_bigrams(min_llr=5, min_count=2)
terms.fit_on(rows=range(30))
terms.with_labels(labels=[1] * 60)
terms.transform(documents=TEXTS)
terms.to_frame(weighting=None)
terms.tokens.of(id="energy/0.txt")
terms.vocabulary.transform(documents=TEXTS, weighting=None)
terms.vocabulary.save(path="out.json")
tree.rename(topic="1", name="x")
tree.split(topic="1", parts=2)
tree.move(topic="1", to=None)
tree.move_documents(ids=["energy/0.txt"], to="1")
tree.place(documents=TEXTS)
tree.top_terms(k=2)
tuner.keep(words=["compost"])
tuner.merge(groups={"x": ["compost"]})
ts.plots.cutoffs(terms=terms, selector=None, ax=ax)
ts.plots.bend(terms=terms, which="lower", ax=ax)
ts.plots.shares(terms=terms, words=["compost"], by="label", least=1, ax=ax)
ts.plots.topics(tree=tree, documents=1, ax=ax)
ts.plots.accuracy(table=terms, ax=ax)
ts.plots.keyness(table=terms, ax=ax)
ts.plots.overlap(subsets=terms, ax=ax)
ts.plots.sizes(counts=terms, ax=ax)
ts.plots.sweep(result=terms, ax=ax)
ts.plots.tracking(points=terms, ax=ax)
ts.plots.selection(terms=terms, ax=ax)
ts.plots.bigrams(terms=terms, ax=ax)
""").body
WRONG = ast.parse("""(
None, -1, 0, 2.5, "no such", "", b"x", [], [True, False], [-1, 2.5], [None], {"a": 1}, print,
np.zeros((2, 2)), pd.Series([True]), pd.DataFrame({"a": [1]}), ts.LuhnTF, corpus, terms, tuner, tree
)""", mode="eval").body.elts  # fmt: skip


@pytest.fixture(scope="module")
def objects(toy, terms):
    made = {"corpus": toy, "terms": terms, "tree": ts.topic_tree(terms, 2), "tuner": ts.tune(terms)}
    return made | {"ts": ts, "np": np, "pd": pd, "TEXTS": TEXTS, "TWO": TWO}


def is_ours(error):
    last = traceback.extract_tb(error.__traceback__)[-1]
    statement = linecache.getline(last.filename, last.lineno).strip()
    is_raised = Path(ts.__file__).parent in Path(last.filename).parents and "raise" in statement
    return isinstance(error, OSError) or (is_raised and len(str(error)) < 400)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("call", CALLS, ids=lambda call: ast.unparse(call.value.func))
def test_a_wrong_argument_gets_a_plain_message(call, objects, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    raw, scope = [], objects | {"ax": plt.figure().add_subplot()}
    for argument in call.value.keywords:
        right = argument.value
        for argument.value in WRONG:
            try:
                eval(ast.unparse(call), scope)
            except Exception as error:
                raw += [] if is_ours(error) else [f"{ast.unparse(argument)}: {error!r}"]
        argument.value = right
    plt.close("all")
    assert raw == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("ts.sweep(corpus)", r"terms must be the result of generate_terms, not a Corpus \(gen"),
        ("ts.plots.bend(tuner)", r"not the widget \(its result is tuner.selection\)"),
        (
            "ts.reuters_study(terms)",
            "the result of read_corpus or None, not a Terms",
        ),
        ("ts.sweep(terms, sizes=50)", "sizes must be a list .*whole number.*, not 50"),
        ("ts.concordance(terms, 'compost', limit=-1)", "limit must be a whole number of 0 or more"),
        ("corpus.drop([True, False])", "The mask has 2 values for 60 documents"),
        ("terms.fit_on([True, False])", "60 documents, or a mask of that length"),
        ("ts.validate(terms, fold=3)", "Unknown option 'fold'. Did you mean folds"),
        ("ts.sweep(terms, measure='f1')", "'accuracy' or 'macro_f1' or 'balanced_accuracy'"),
    ],
)
def test_the_message_names_the_argument_and_the_remedy(call, message, objects):
    with pytest.raises((TypeError, ValueError), match=message):
        eval(call, objects)
