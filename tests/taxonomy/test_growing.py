"""The tree that `topic_tree` gives: its leaves, its branches and their names."""

import random

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import normalized_mutual_info_score

import termsieve as ts
from termsieve.taxonomy import clustering


def partition(topics):
    return {frozenset(topic.documents) for topic in topics}


def classes(corpus, column):
    return {frozenset(ids) for ids in corpus.documents.groupby(column).groups.values()}


@pytest.mark.parametrize("seed", range(3))
def test_leaves_are_the_classes_and_branches_their_fields(draw_corpus, seed):
    corpus = draw_corpus(seed)
    tree = ts.topic_tree(ts.generate_terms(corpus), 6)
    assert partition(tree.leaves()) == classes(corpus, "label")
    assert partition(tree.branches) == classes(corpus, "field")


def test_a_collection_of_many_blocks(corpus, field_terms, monkeypatch):
    monkeypatch.setattr(clustering, "BLOCK", 25)
    monkeypatch.setattr(clustering, "SAMPLE", 60)
    assert partition(ts.topic_tree(field_terms, 6).leaves()) == classes(corpus, "label")


def test_unrelated_topics_stay_side_by_side(terms):
    assert [len(branch.documents) for branch in ts.topic_tree(terms, 3).branches] == [20, 20, 20]


def test_neither_labels_nor_order_play_a_part(toy, terms):
    shuffled = toy.documents["text"].sample(frac=1, random_state=0)
    again = ts.topic_tree(ts.generate_terms(shuffled, language="en"), 7)
    assert partition(again.walk()) == partition(ts.topic_tree(terms, 7).walk())


def test_a_name_is_of_words_that_only_its_topic_has(corpus, tree):
    for topic in list(tree.walk())[1:]:
        assert len(topic.terms) == 3
        for term in topic.terms:
            holds = corpus.documents["text"].str.contains(term)
            assert holds.sum() == holds[topic.documents].sum()
            assert all(holds[leaf.documents].any() for leaf in topic.leaves())


def test_a_branch_whose_parts_share_nothing_is_named_by_each(tree):
    branch = tree.group("1.1", "2.1", name="Mine")["Mine"]
    owners = [[term in leaf.top_terms(3).index for term in branch.terms] for leaf in branch]
    assert owners == [[True, False], [False, True]]


def test_a_fragment_gives_way_to_its_phrase():
    texts = [f"A neural network, {word}." for word in ("layer", "layer", "weight", "weight")]
    texts += ["Neural, layer.", *["Soil, compost."] * 4]
    topic = ts.topic_tree(ts.generate_terms(texts), 2)["1"]
    assert "neural network" in topic.terms
    assert not {"neural", "network"} & set(topic.top_terms().index)


def test_a_document_shows_by_its_title_or_its_own_first_words():
    texts = ["Soil.", "> Are you sure?\n> Quite?\n\nSoil needs rain.", "soil " * 40, ""]
    frame = pd.DataFrame({"text": texts, "title": ["On\nsoil", None, " ", None], "language": "en"})
    titles = ts.topic_tree(ts.generate_terms(ts.Corpus.from_frame(frame))).to_frame()["title"]
    assert titles.tolist() == ["On soil", "Soil needs rain", "soil " * 16 + "…", "(empty)"]


def test_the_most_typical_document_comes_first():
    texts = pd.Series(["soil, yak", "rain, gnu", "soil, rain", "soil, rain, elk"], list("abcd"))
    assert ts.topic_tree(ts.generate_terms(texts), 1).typical(2).index.tolist() == ["c", "d"]


def test_the_tree_loses_no_document_and_escapes_their_words():
    texts = ["soil <b>", "soil <b>", "rain", ""]
    tree = ts.topic_tree(ts.generate_terms(texts), 8)
    assert [leaf.heading for leaf in tree.leaves()] == [
        "1 soil (2)",
        "2 rain (1)",
        "3 no terms (1)",
    ]
    assert "<b" not in tree.rename("1", "<b>")._repr_html_()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_any_small_collection_has_a_tree(seed):
    draw, words = random.Random(seed), ["soil", "rain", "wind", "bee", "cow", "the"]
    sizes = [draw.randint(0, 4) for _ in range(draw.randint(0, 25))]
    texts = ["soil", *(", ".join(draw.choices(words[: 1 + seed % 6], k=k)) for k in sizes)]
    topics = draw.randint(1, 9)
    tree = ts.topic_tree(ts.generate_terms(texts, language="en"), topics)
    leaves = [leaf for leaf in tree.leaves() if leaf.name != "no terms"]
    assert sorted(id for leaf in tree.leaves() for id in leaf.documents) == list(range(len(texts)))
    assert 1 <= len(leaves) <= topics
    assert tree.to_frame().groupby(np.array(texts))["number"].nunique().max() == 1
    assert tree._repr_html_()


@pytest.mark.parametrize("topics", [0, 2.5, "3", True])
def test_a_bad_number_of_topics(terms, topics):
    with pytest.raises(ValueError, match="topics must be"):
        ts.topic_tree(terms, topics)


def grown(corpus):
    terms = ts.generate_terms(corpus, "stems").select(ts.TopTerms("recommended"))
    return ts.topic_tree(terms, corpus.labels.nunique())


def test_the_leaves_match_the_classes_of_real_collections(collection):
    corpora = map(collection, ("cbr-ilp-ir-son", "20newsgroups-sample", "news-pt", "scipy-manual"))
    scores = [
        normalized_mutual_info_score(c.labels, grown(c).to_frame()["number"]) for c in corpora
    ]
    assert np.mean(scores) >= 0.74


def test_the_computing_groups_sit_together_and_so_do_the_sports(collection):
    corpus = collection("20newsgroups")
    tree = grown(corpus)
    top = tree.to_frame()["number"].str.partition(".")[0]
    homes = top.groupby(corpus.labels).agg(lambda numbers: numbers.mode()[0])
    computing, sports = (set(homes.filter(like=prefix)) for prefix in ("comp.", "rec.sport."))
    assert len(computing) == len(sports) == 1
    assert computing != sports
    assert max(leaf.number.count(".") for leaf in tree.leaves()) <= 3
