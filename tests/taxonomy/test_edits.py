"""Edits to a tree, its file, and new documents under it."""

import json
import random
from pathlib import Path

import pandas as pd
import pytest

import termsieve as ts

SAVED = Path(__file__).parent / "saved" / "tree-1.json"


def ids(*topics):
    return {id for topic in topics for id in topic.documents}


def test_a_name_outlasts_later_edits_and_the_old_tree_stays(tree):
    before = repr(tree)
    edited = tree.rename("1.1", " My\ntopic ").move("My topic", "2").split("My topic")
    assert ids(edited["My topic"]) == ids(tree["1.1"])
    assert len(edited.edits) == 3
    assert (repr(tree), tree.edits) == (before, ())


def test_merge(tree):
    merged = tree.merge("1.1", "2", name="Both")
    assert ids(merged["Both"]) == ids(tree["1.1"], tree["2"])
    assert not merged["Both"].branches
    assert len(list(merged.leaves())) == 4
    assert repr(tree.merge([tree["1.1"], tree["2"]], name="Both")) == repr(merged)


def test_split_finds_again_what_merge_joined(tree):
    again = tree.merge("1").split("1")
    assert sorted(map(sorted, map(ids, again["1"]))) == sorted(map(sorted, map(ids, tree["1"])))


def test_move(tree):
    moved = tree.move("1.1", "3")
    assert ids(moved[tree["3"]]) == ids(tree["3"], tree["1.1"])
    assert moved[tree["1.2"]].number == "1"  # an only child takes its parent's place
    assert tree.move("2.2")[tree["2.2"]].number == "4"
    under_a_leaf = tree.move("1.1", "3.1")["3.1"]
    assert list(map(ids, under_a_leaf.branches)) == [ids(tree["3.1"]), ids(tree["1.1"])]


def test_group(tree):
    grouped = tree.group("1", "3.2", name="Mine")["Mine"]
    assert list(map(ids, grouped.branches)) == [ids(tree["1"]), ids(tree["3.2"])]


def test_a_moved_document_stays_where_it_was_put(corpus, tree):
    id = tree["1.1"].documents[0]
    moved = tree.move_documents(id, "2.1")
    assert ids(moved["2.1"]) == ids(tree["2.1"]) | {id}
    assert moved.place(corpus).loc[id, "number"] == "2.1"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda tree: tree.rename("9", "x"), "No topic"),
        (lambda tree: tree.rename("1", " "), "name must be"),
        (lambda tree: tree.rename("1", "x").rename("2", "x").split("x"), "Several topics"),
        (lambda tree: tree.merge("1.1"), "two topics"),
        (lambda tree: tree.merge("1", "1.1"), "holds it"),
        (lambda tree: tree.merge(tree, "1"), "under the root"),
        (lambda tree: tree.split("1"), "has branches"),
        (lambda tree: tree.split("1.1", 1), "parts must be"),
        (lambda tree: tree.move("1", "1.1"), "under itself"),
        (lambda tree: tree.move_documents(["nobody"], "1.1"), "nobody"),
    ],
)
def test_a_mistaken_edit(tree, edit, message):
    with pytest.raises(ValueError, match=message):
        edit(tree)


@pytest.mark.parametrize("seed", range(10))
def test_any_edits_keep_each_document_once_and_save_whole(corpus, tree, seed, tmp_path):
    draw = random.Random(seed)
    while len(tree.edits) < 10:
        a, b = draw.choices([topic.number for topic in tree.walk()], k=2)
        edit, arguments, options = draw.choice(
            [
                (tree.rename, (a, f"näme {len(tree.edits)}"), {}),
                (tree.merge, (a, b), {}),
                (tree.group, (a, b), {"name": "group"}),
                (tree.split, (a, 3), {}),
                (tree.move, (a, b), {}),
                (tree.move_documents, (tree[a].documents[:25], b), {}),
            ]
        )
        try:
            tree = edit(*arguments, **options)
        except ValueError:
            continue
        held = [id for leaf in tree.leaves() for id in leaf.documents]
        assert sorted(held) == sorted(corpus.documents.index)
        for topic in tree.walk():
            assert ids(topic) == ids(*topic.leaves()) != set()
            assert not any(set(topic.terms) & set(t.terms) for t in list(topic.walk())[1:])
    tree.save(tmp_path / "tree.json")
    opened = ts.Topic.load(tmp_path / "tree.json")
    assert (opened._repr_html_(), opened.edits) == (tree._repr_html_(), tree.edits)
    pd.testing.assert_frame_equal(opened.to_frame(), tree.to_frame())
    largest = max(tree.leaves(), key=lambda leaf: len(leaf.documents)).number
    assert repr(opened.split(largest)) == repr(tree.split(largest))


def test_new_documents_join_their_class_whatever_comes_with_them(corpus, draw_corpus, tree):
    new = draw_corpus(1, each=3)
    placed = tree.place(new)
    leaf_of = tree.to_frame().groupby(corpus.labels)["number"].first()
    assert placed["number"].tolist() == leaf_of[new.labels].tolist()
    alone = [tree.place([text])["number"][0] for text in new.documents["text"]]
    assert alone == placed["number"].tolist()
    assert tree.place(["Unheard of.", ""])["topic"].isna().all()


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(3),
        pd.Index(["007", "7", "7"], name="key"),
        pd.date_range("2020", periods=3),
        pd.Index([("a", 1), ("a", 2), ("b", 1)], tupleize_cols=False),
    ],
)
def test_ids_keep_their_type(index, tmp_path):
    terms = ts.generate_terms(pd.Series(["soil", "soil, rain", "wind"], index))
    by_own_score = terms.select(ts.TopTerms(lambda counts: counts.sum(axis=0), 3))
    ts.topic_tree(by_own_score).save(tmp_path / "t")
    assert ts.Topic.load(tmp_path / "t").documents.tolist() == index.tolist()


def test_a_tree_of_format_1_opens_whole():
    tree = ts.Topic.load(SAVED)
    assert [(leaf.name, leaf.documents.tolist()) for leaf in tree.leaves()] == [
        ("Farming", ["a", "b", "c"]),
        ("wind turbine", ["d", "e"]),
    ]
    assert len(tree.edits) == 1
    assert tree.place(["Dry soils.", "Two wind turbines."])["number"].tolist() == ["1", "2"]
    assert len(tree.split("Farming")["Farming"].branches) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Upgrade"),
        ({"topics": {"name": "", "terms": [], "rows": [0, 0, 1, 2, 3]}}, "each document once"),
        ({"titles": []}, "differ in length"),
        ({"counts": {"data": "AAAA"}}, "damaged"),
        ({"ids": None}, "damaged"),
    ],
)
def test_a_damaged_file(change, message, tmp_path):
    (tmp_path / "t.json").write_text(json.dumps(json.loads(SAVED.read_bytes()) | change))
    with pytest.raises(ValueError, match=message):
        ts.Topic.load(tmp_path / "t.json")
