import random

import pandas as pd
import pytest

import termsieve as ts

FIELDS = {
    "sport": ("team coach league", {"hockey": "puck rink skate", "tennis": "racket serve volley"}),
    "farm": ("harvest field barn", {"dairy": "cow milk udder", "grain": "wheat barley flour"}),
    "sky": ("telescope orbit comet", {"moon": "crater lunar dust", "sun": "flare corona plasma"}),
}
EVERYWHERE = ["people", "thing", "week", "question", "place", "water", "paper", "money", "road"]


@pytest.fixture(scope="session")
def draw_corpus():
    """Documents in six classes, of which each pair shares a field's words."""

    def draw(seed, each=20):
        rows, choices = {}, random.Random(seed).choices
        for field, (shared, classes) in FIELDS.items():
            for label, own in classes.items():
                for number in range(each):
                    words = choices(shared.split(), k=4) + choices(own.split(), k=5)
                    text = ", ".join(words + choices(EVERYWHERE, k=6))
                    rows[f"{label}/{number}"] = {"text": text, "label": label, "field": field}
        frame = pd.DataFrame.from_dict(rows, orient="index").assign(language="en")
        return ts.Corpus.from_frame(frame)

    return draw


@pytest.fixture(scope="session")
def corpus(draw_corpus):
    return draw_corpus(0)


@pytest.fixture(scope="session")
def field_terms(corpus):
    return ts.generate_terms(corpus)


@pytest.fixture(scope="session")
def tree(field_terms):
    return ts.topic_tree(field_terms, 6)
