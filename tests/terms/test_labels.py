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
        (pd.Series(TEXTS, [9, 8, 7]), pd.Series(list("zyx"), [7, 8, 9])),
        (pd.Series(TEXTS, ["007", "102", "101"]), pd.Series(list("xzy"), [7, 101, 102])),
        (pd.Series(TEXTS, [7, 102, 101]), {"101": "z", "102": "y", "7": "x"}),
        (pd.Series(TEXTS[::-1]).iloc[::-1], pd.Series(list("zyx"))),
        (TEXTS, pd.Series(list("xyz"))),
        (NAMED, iter("xyz")),
    ],
)
def test_labels_reach_their_documents(documents, labels):
    assert ts.generate_terms(documents).with_labels(labels).labels.tolist() == list("xyz")


@pytest.mark.parametrize(
    ("documents", "index", "message"),
    [
        (NAMED, list("cbq"), "no entry for 'a'"),
        (pd.DataFrame({"text": TEXTS}), [2, 0, 1], "another order"),
        (TEXTS, [2, 0, 1], "another order"),
        (NAMED, [0, 1, 2], "no entry for 'a'"),
        (pd.Series(TEXTS, [1, 2, 3]), [0, 1, 2], "no entry for 3"),
        (pd.Series(TEXTS, list("201")), [0, 1, 2], "another order"),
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
