import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest, chi2

import termsieve as ts

TEXTS = ["soil", "rain", "wind"]
NAMED = pd.Series(TEXTS, list("abc"))


@pytest.mark.parametrize(
    ("documents", "labels"),
    [
        (NAMED, pd.Series(list("zyx"), list("cba"))),
        (NAMED, pd.Series(list("wzyx"), list("dcba"))),
        (NAMED, {"c": "z", "a": "x", "b": "y"}),
        (NAMED, pd.Series(list("xyz"))),
        (NAMED, iter("xyz")),
        (TEXTS, pd.Series(list("xyz"), [2, 0, 1])),  # the column of a shuffled table
    ],
)
def test_labels_reach_their_documents(documents, labels):
    assert ts.generate_terms(documents).with_labels(labels).labels.tolist() == list("xyz")


@pytest.mark.parametrize(
    ("documents", "index", "message"),
    [
        (NAMED, list("cbq"), "no entry for 'a'"),
        (pd.DataFrame({"text": TEXTS}), [2, 0, 1], "another order"),
    ],
)
def test_labels_that_could_go_either_way_are_refused(documents, index, message):
    terms = ts.generate_terms(ts.read_corpus(documents))
    with pytest.raises(ValueError, match=message):
        ts.validate(terms, labels=pd.Series(list("xyz"), index))


def test_the_vectorizer_gives_labels_to_a_selector_that_needs_them():
    vectorizer = ts.TermVectorizer(bigrams=False, selector=SelectKBest(chi2, k=1))
    vectorizer.fit(["soil rain", "soil rain", "rain", "rain"], [0, 0, 1, 1])
    assert vectorizer.get_feature_names_out().tolist() == ["soil"]
