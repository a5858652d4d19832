import pickle
from dataclasses import fields

import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import termsieve as ts


def test_it_equals_count_vectorizer_where_their_rules_meet(toy):
    train, test = toy.documents["text"][:40], toy.documents["text"][40:]
    ours = ts.TermVectorizer(
        "stems", stop_words=None, stemmer=None, min_llr=None, min_bigram_count=1
    )
    theirs = CountVectorizer(ngram_range=(1, 2))
    assert (ours.fit_transform(train) != theirs.fit_transform(train)).nnz == 0
    assert (ours.transform(test) != theirs.transform(test)).nnz == 0
    assert ours.vocabulary_ == theirs.vocabulary_


def test_grid_search_in_a_pipeline(toy):
    pipeline = make_pipeline(ts.TermVectorizer(selector=ts.TopTerms("tv")), ts.MinDF(), LinearSVC())
    grid = {
        "termvectorizer__selector__k": [1, 40],
        "termvectorizer__weighting": ["count", "tfidf"],
        "termvectorizer__stemmer": ["porter", None],
    }
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise")
    search.fit(toy.documents["text"], toy.labels)
    assert search.best_params_["termvectorizer__selector__k"] == 40
    assert search.best_score_ > 0.9
    assert len(search.best_estimator_[:-1].get_feature_names_out()) <= 40


def test_clone_and_pickle(toy):
    vectorizer = ts.TermVectorizer("gaigole", "en", protect=["power grid"])
    matrix = clone(vectorizer).fit_transform(toy)
    assert (pickle.loads(pickle.dumps(vectorizer.fit(toy))).transform(toy) != matrix).nnz == 0


def test_unseen_empty_and_no_documents():
    vectorizer = ts.TermVectorizer().fit(["soil erosion. dry wind"] * 3)
    assert "soil erosion" in vectorizer.vocabulary_
    assert vectorizer.transform(["soil zebra erosion", "", None, "zebra"]).sum(1).tolist() == [
        2,
        0,
        0,
        0,
    ]
    assert vectorizer.transform([]).shape == (0, len(vectorizer.vocabulary_))


def test_it_offers_every_setting_of_a_recipe():
    settings = {field.name for field in fields(ts.Recipe)} - {"selections"}
    assert settings <= ts.TermVectorizer().get_params().keys()


def test_transform_before_fit():
    with pytest.raises(NotFittedError):
        ts.TermVectorizer().transform(["soil"])


def test_the_matrix_stays_sparse_when_scikit_learn_is_set_to_pandas(toy, terms):
    texts, vectorizer = toy.documents["text"], ts.TermVectorizer(selector=ts.MinDF(1))
    with config_context(transform_output="pandas"):
        matrices = vectorizer.fit_transform(texts), vectorizer.transform(texts)
        assert len(ts.validate(terms, folds=2)) == len(list(ts.topic_tree(terms, 2).leaves()))
    assert [(matrix != terms.counts).nnz for matrix in matrices] == [0, 0]
