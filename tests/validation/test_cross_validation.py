import subprocess
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

import termsieve as ts
from termsieve.validation import svm
from termsieve.validation.folds import copy_groups, deal_folds


@pytest.fixture(scope="module")
def manual():
    return ts.generate_terms(ts.load_collection("scipy-manual"))


def test_it_equals_a_pipeline_refitted_from_the_texts_in_each_fold(toy):
    labels = np.random.default_rng(0).permutation(list(toy.labels))  # hard, so that any leak shows
    terms = ts.generate_terms(toy, weighting="tfidf").select(ts.MinDF(2))
    ours = ts.validate(terms, {"top": ts.TopTerms("tv", 20)}, labels, classifiers=MultinomialNB())

    folds = PredefinedSplit(deal_folds(pd.Series(labels), np.arange(60), 10, 0))
    vectorizer = ts.TermVectorizer(terms.recipe, "en", selector=ts.TopTerms("tv", 20))
    pipeline = make_pipeline(vectorizer, MultinomialNB())
    measures = ["accuracy", "f1_macro", "balanced_accuracy"]
    theirs = cross_validate(pipeline, toy.documents["text"], labels, cv=folds, scoring=measures)
    scores = [100 * theirs[f"test_{measure}"] for measure in measures]
    expected = [figure for own in scores for figure in (own.mean(), own.std(ddof=1))]
    assert ours.iloc[0].tolist() == pytest.approx([20, *expected, 100 / 3])


class Spy(ClassifierMixin, BaseEstimator):
    seen: ClassVar = []

    def fit(self, X, y):
        self.seen.append(X)
        return self

    def predict(self, X):
        return np.zeros(len(X), int)


def test_a_word_found_only_in_a_test_fold_has_no_effect_on_it(toy):
    texts = toy.documents["text"].tolist()
    fold = deal_folds(toy.labels, np.arange(60), 10, 0)[0]
    matrices = []
    for extra in ("", " soil zebra crossing" * 200):
        Spy.seen.clear()
        terms = ts.generate_terms([texts[0] + extra, *texts[1:]], weighting="tfidf", language="en")
        ts.validate(terms.select(ts.TopTerms("tv", 30)), labels=list(toy.labels), classifiers=Spy())
        matrices.append(list(Spy.seen))
    assert [np.array_equal(*pair) for pair in zip(*matrices, strict=True)] == [
        number == fold for number in range(10)
    ]


def test_selecting_first_with_the_labels_flatters(terms):
    labels = np.random.default_rng(0).permutation(list(terms.labels))
    honest, flattered = (
        ts.validate(
            terms,
            {"chi2": SelectKBest(chi2, k=40)},
            labels,
            classifiers="naive_bayes",
            select_first=first,
        )["accuracy"].item()
        for first in (False, True)
    )
    assert flattered > honest + 15


def test_folds_are_stratified_seeded_and_keep_copies_together(toy):
    texts = toy.documents["text"].tolist()
    copies = [text.upper() + "!" for text in texts[:9]]
    near = [f"{text} zebra" for text in texts[9:12]]
    terms = ts.generate_terms(ts.read_corpus(texts + copies + near, language="en"))
    labels = pd.Series([*toy.labels, *toy.labels[:12]])
    folds, again, other = (deal_folds(labels, copy_groups(terms), 10, seed) for seed in (0, 0, 1))
    assert (folds[:12] == folds[60:]).all()
    assert (pd.crosstab(folds[:60], labels[:60]) == 2).all(axis=None)
    assert (folds == again).all()
    assert (folds != other).any()


def test_every_classifier_learns_the_toy_collection(terms):
    names = ["c45", "svm", "naive_bayes", "knn", "linear_svm", GaussianNB()]
    table = ts.validate(terms, {"tv": [ts.MinDF(5), ts.TopTerms("tv", 60)]}, classifiers=names)
    assert len(table) == 6
    assert table["accuracy"].min() > 75


def test_labels_with_ids_are_matched_by_id(terms):
    shuffled = terms.labels.sample(frac=1, random_state=0)
    assert ts.validate(terms, labels=shuffled, classifiers="naive_bayes")["accuracy"].item() > 90


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a"] * 60, "only one class, 'a'"),
        (["a"] * 57 + ["rare"] * 3, "second largest, 'rare', has 3. Pass folds=3"),
        ([("a", "b")] * 60, "one label"),
        (["a", "b"], "2 labels for 60"),
        ("topic", "No column 'topic'"),
    ],
)
def test_the_cause_is_named(terms, labels, message):
    with pytest.raises(ValueError, match=message):
        ts.validate(terms, labels=labels)


def test_what_cannot_be_tested_is_set_aside(toy, terms):
    labels = pd.Series(np.random.default_rng(0).permutation([1, 2] * 26 + [3] * 3 + [None] * 5))
    tested, top = labels.isin([1, 2]), {"top": ts.TopTerms("tc", 20)}
    without = ts.generate_terms(toy.drop((~tested).tolist()))
    for first in (False, True):
        with pytest.warns(UserWarning) as said:
            table = ts.validate(terms, top, labels.astype(float).tolist(), select_first=first)
        assert table.equals(ts.validate(without, top, labels[tested].tolist(), select_first=first))
    assert [(str(each.message), each.filename) for each in said] == [
        ("Set aside: 5 documents with no label.", __file__),
        (
            "Set aside, with fewer different documents than the 10 folds: the class '3' (3).",
            __file__,
        ),
    ]


@pytest.mark.parametrize("folds", [2, 5])
@pytest.mark.parametrize(
    "choose",
    [
        lambda terms: terms.select(ts.MinDF(40)),
        lambda terms: terms.select(ts.LuhnTF(200, None)),
        lambda terms: terms.select(ts.LuhnDF(30, 100)),
    ],
)
def test_a_count_keeps_about_as_many_terms_in_a_fold(manual, choose, folds):
    chosen = choose(manual)
    table = ts.validate(chosen, classifiers="naive_bayes", folds=folds)
    assert table["terms"].item() == pytest.approx(len(chosen), rel=0.1)


@pytest.mark.parametrize("test", [(None, 40), (500, 10)])
def test_so_does_a_phrase_test(manual, test):
    chosen = manual.choose_bigrams(*test)
    fold = chosen.fit_on(np.arange(len(manual.documents))[::2])
    whole, half = (terms.names.str.contains(" ").sum() for terms in (chosen, fold))
    assert half == pytest.approx(whole, rel=0.3)


def test_knn_on_four_documents():
    tiny = ts.generate_terms(["soil rain", "soil clay", "wind mill", "wind grid"])
    table = ts.validate(tiny, labels=list("aabb"), classifiers="knn", folds=2)
    assert table["accuracy"].item() == 100


def test_no_labels():
    with pytest.raises(ValueError, match="no labels"):
        ts.validate(ts.generate_terms(["soil", "rain"]))


@pytest.mark.parametrize("most_for_gram", [0, 100])
def test_the_svm_is_a_linear_one_on_attributes_from_0_to_1(terms, most_for_gram, monkeypatch):
    monkeypatch.setattr(svm, "_MOST_FOR_GRAM", most_for_gram)
    counts = terms.fit_on(range(30)).counts
    counts = counts[:, counts[:30].toarray().std(axis=0) > 0]
    labels = np.random.default_rng(0).permutation(list(terms.labels))[:30]
    oracle = make_pipeline(MinMaxScaler(), SVC(kernel="linear")).fit(counts[:30].toarray(), labels)
    ours = svm.ScaledSVM().fit(counts[:30], labels)
    agreement = np.mean(ours.predict(counts[30:]) == oracle.predict(counts[30:].toarray()))
    assert agreement >= (1 if most_for_gram else 0.9)  # random labels leave many near a boundary


@pytest.mark.parametrize("most_for_gram", [0, 1000])
def test_the_svm_agrees_with_wekas_smo(weka, manual, most_for_gram, tmp_path, monkeypatch):
    monkeypatch.setattr(svm, "_MOST_FOR_GRAM", most_for_gram)
    test = manual.documents.index[::3]
    kept = manual.select(ts.TopTerms("tv", 500))
    held_out = kept.documents.index.isin(test)
    ts.export(kept, tmp_path / "all.arff")
    header, _, data = (tmp_path / "all.arff").read_text("utf-8").partition("@data\n")
    for name, rows in {"train": ~held_out, "test": held_out}.items():
        lines = np.array(data.splitlines(), object)[rows]
        (tmp_path / f"{name}.arff").write_text("\n".join([header, "@data", *lines]), "utf-8")
    command = [
        *weka,
        "weka.classifiers.functions.SMO",
        "-t",
        "train.arff",
        "-T",
        "test.arff",
        "-p",
        "0",
    ]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    theirs = [int(line.split()[2].split(":")[0]) - 1 for line in shown.splitlines() if ":" in line]

    classes = pd.factorize(kept.labels, sort=True)[0]
    model = svm.ScaledSVM().fit(kept.counts[~held_out], classes[~held_out])
    assert np.mean(model.predict(kept.counts[held_out]) == theirs) >= 0.98
