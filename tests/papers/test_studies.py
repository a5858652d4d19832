import pytest

import termsieve as ts
from termsieve.papers import published, tables


@pytest.mark.parametrize("name", ["cbr-ilp-ir-son", "20newsgroups-sample"])
def test_table_1_is_near_the_papers_and_table_3_can_use_its_sizes(collection, name):
    terms = ts.generate_terms(collection(name), "nogueira")
    ours, theirs = tables.table1({name: terms})[["onegrams", "twograms"]].to_numpy().tolist()
    assert ours == pytest.approx(theirs, rel=0.15)
    selectors = tables._at_published_sizes(name)
    sizes = ts.validate(terms, selectors, classifiers="naive_bayes", folds=2, select_first=True)
    assert tuple(sizes["terms"][:6]) == published.SIZES[name]


def test_table_3_is_validate_by_the_papers_protocol(toy):
    terms = ts.generate_terms(toy, "nogueira")
    table = tables.table3({"scipy-manual": terms}, n_jobs=None).loc["SciPy manual"]
    alone = ts.validate(terms, {"x": ts.Salton()}, classifiers="svm", select_first=True)
    assert table.loc[("SVM", "Salton"), "our size"] == round(alone["accuracy"].item(), 2)
    assert table.columns.tolist() == ["our size", "our size std"]


def test_the_portuguese_news_is_shown_as_a_stand_in(terms):
    for table in (tables.table1({"news-pt": terms}), tables.table2({"news-pt": terms})):
        assert table.index.unique("collection").tolist() == ["Portuguese news (stand-in for IFM)"]


def test_the_study_takes_its_terms_from_the_training_documents(toy):
    documents = toy.documents.assign(split=["train"] * 45 + ["test"] * 15)
    table = ts.reuters_study(ts.Corpus(documents), n_jobs=None).loc["linear SVM"]
    training = documents["text"][:45]
    raw_words = {word for text in training for word in text.split()}
    assert table["features"].iloc[0] == len(raw_words)
    assert table["features"].iloc[-1] == len(ts.generate_terms(training, "gaigole", language="en"))
    assert table["micro-F1, all 3"].iloc[-1] > 90


@pytest.mark.parametrize(
    "written", ["; ".join, "|".join, ", ".join, str, lambda own: str(list(own))]
)
def test_topics_written_as_text_are_read_as_names(toy, written):
    topics = [(label, "even")[: 2 - number % 2] for number, label in enumerate(toy.labels)]
    split = ["Train"] * 45 + ["TEST "] * 15
    as_lists, as_text = (
        ts.reuters_study(ts.Corpus(toy.documents.assign(topics=own, split=split)), n_jobs=None)
        for own in (topics, list(map(written, topics)))
    )
    assert "micro-F1, all 4" in as_text
    assert as_text.equals(as_lists)


def test_one_topic_a_document_may_hold_a_comma_or_be_missing(toy):
    topics = toy.labels.replace("health", "health, safety").mask(lambda own: own.index < "energy/2")
    documents = toy.documents.assign(topics=topics, split=["train"] * 45 + ["test"] * 15)
    assert "micro-F1, all 3" in ts.reuters_study(ts.Corpus(documents), n_jobs=None)


def test_published_figures_keep_their_decimals(terms):
    shown = tables.readable(tables.table3({"cbr-ilp-ir-son": terms}, n_jobs=None))["published"]
    assert shown["CBR-ILP-IR-SON", "SVM", "Luhn-DF"] == "93.05 ± 3.02"
