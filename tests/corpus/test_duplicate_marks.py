"""Copies and near duplicates, against the plain statement of each."""

import random
import string
from itertools import combinations

import pytest

import termsieve as ts
from termsieve.corpus import duplicates

RNG = random.Random(0)
WORDS = ["".join(RNG.choices(string.ascii_lowercase, k=RNG.randint(2, 9))) for _ in range(3000)]


def similarity(one, other):
    left, right = (
        {letters[start : start + 12] for start in range(len(letters) - 11)}
        for letters in (one.replace(" ", ""), other.replace(" ", ""))
    )
    return len(left & right) / len(left | right)


def marks(texts, column="near_duplicate_of"):
    return ts.read_corpus(texts, language="en").documents[column].dropna().to_dict()


def test_copies_are_discarded_within_a_label_and_marked_across_labels(folder):
    text = "The soil is dry."
    names = ["a/1", "a/2", "b/1", "b/2", "loose"]
    corpus = ts.read_corpus(folder(dict.fromkeys(names, text) | {"a/2": " THE SOIL\nIS DRY."}))
    assert corpus.documents["duplicate_of"].fillna("").to_dict() == {"a/1": "", "b/1": "a/1"}
    assert corpus.report["reason"].tolist() == ["", *["duplicate: a copy of a/1"] * 4]


def test_typography_makes_no_difference_and_meaning_does():
    texts = ["• It's well-known", "- it’s wellknown", "5 °C", "-5 °C", "1.5", "15", "C++", "C"]
    assert marks(texts, "duplicate_of") == {1: 0}


@pytest.mark.parametrize("length", [12, 80, 300])
def test_near_duplicates_agree_with_comparing_every_pair(length):
    rng, texts = random.Random(length), []
    for _ in range(30):
        words = rng.choices(WORDS, k=length)
        texts.append(" ".join(words))
        for place in rng.sample(range(length), rng.randint(0, length // 12)):
            words[place] = rng.choice(WORDS)
        texts.append(" ".join([*words, "x"]))
    rng.shuffle(texts)
    expected = {
        j: i for i, j in combinations(range(60), 2) if similarity(texts[i], texts[j]) >= 0.8
    }
    assert 3 < len(expected) < 27
    assert marks(texts) == expected


def test_thousands_of_texts_from_one_template_are_one_group():
    template = " ".join(WORDS[:100])
    assert marks([f"{template} {n}" for n in range(3000)]) == dict.fromkeys(range(1, 3000), 0)


def test_a_shared_preamble_is_not_enough():
    rng = random.Random(1)
    assert not marks([" ".join(WORDS[:100] + rng.choices(WORDS, k=20)) for _ in range(500)])


def test_marks_follow_when_the_first_of_a_group_is_dropped():
    text = " ".join(WORDS[:100])
    corpus = ts.read_corpus([text, f"{text} more", f"{text} MORE", f"{text} less", "soil"])
    assert corpus.documents["near_duplicate_of"].dropna().to_dict() == {1: 0, 2: 0, 3: 0}
    rest = corpus.drop(0)
    assert rest.documents["near_duplicate_of"].dropna().to_dict() == {3: 1}
    assert rest.report["reason"].tolist()[1:3] == ["", "duplicate: a copy of 1"]
    assert corpus.drop_duplicates().documents.index.tolist() == [0, 1, 3, 4]
    thinned = corpus.drop_duplicates(near=True)
    assert thinned.documents.index.tolist() == [0, 4]
    assert thinned.report.loc[3].tolist() == [3, "discarded", "near duplicate: much like 0"]


def test_the_quick_ways_to_an_essence_agree_with_the_plain_one(monkeypatch):
    rng = random.Random(0)
    texts = ["".join(rng.choices([*map(chr, range(128)), *"-- 5"], k=40)) for _ in range(300)]
    monkeypatch.setattr(duplicates, "PIECE_CHARACTERS", 5)
    with_bullets = [f"•{text}" for text in texts]  # which are not ASCII
    assert duplicates.first_copies(texts + with_bullets).tolist() == list(range(300)) * 2
