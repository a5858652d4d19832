"""A tuner's choice, with no widget. What it shows must be what the engine replays."""

import random
from contextlib import suppress

import numpy as np
import pytest

import termsieve as ts
from termsieve.widgets.model.methods import METHODS
from termsieve.widgets.model.phrase_choice import PhraseChoice
from termsieve.widgets.model.term_choice import TermChoice
from termsieve.widgets.model.term_table import VIEWS, TermTable


def shown(choice):
    """The uses and documents of each term that the table says is in."""
    listing, rows = choice.listing, np.flatnonzero(choice.stays)
    return dict(
        zip(listing.names(rows), zip(listing.tf[rows], listing.df[rows], strict=True), strict=True)
    )


def counted(terms):
    return {name: (tf, df) for name, _, tf, df in terms.table.itertuples()}


def stroke(draw, choice, table):
    """One thing that a user might do."""
    table.show(draw.choice(VIEWS))
    table.step(draw.randrange(6))
    table.step(draw.randrange(3), extend=draw.random() < 0.6)
    cutoff = draw.choice(list(choice.cutoffs))
    actions = [
        lambda: table.decide(draw.choice(["keep", "drop", "release"])),
        lambda: table.merge(draw.choice(["", "", "one", "two", "compost"])),
        lambda: choice.move(cutoff, draw.choice([1, 2, 5, 30, 170, 10**6])),
        lambda: choice.listed and choice.remove(draw.choice(choice.listed)),
        choice.undo,
    ]
    with suppress(ValueError):  # such as a merge of one row
        draw.choices(actions, [4, 3, 2, 1, 1])[0]()
    table.follow()


@pytest.mark.parametrize("seed", range(6))
def test_what_is_shown_is_the_selection_the_code_and_the_file(toy, seed, tmp_path):
    draw, file = random.Random(seed), tmp_path / "choice.toml"
    terms = ts.generate_terms(toy, ["default", "stems"][seed % 2])
    given = terms.select(ts.LuhnDF(2, None)).keep(["tractors"]) if seed > 3 else terms
    choice = TermChoice(given, file=file)
    table = TermTable(choice)
    for number in range(24):
        if number % 8 == 7:
            choice.use(draw.choice(METHODS))
            table.follow()
        stroke(draw, choice, table)
        if choice.preview.terms:
            selection = choice.selection
            assert shown(choice) == counted(selection)
            assert choice.preview.empty_documents == (selection.counts.sum(axis=1) == 0).sum()
        if choice.preview.terms and number % 4 == 3:
            assert counted(ts.generate_terms(toy, file)) == shown(choice)
            assert counted(eval(choice.code, {"ts": ts, "terms": terms})) == shown(choice)
            again = TermChoice(given, "tv", file)
            assert (shown(again), again.method) == (shown(choice), choice.method)
            assert sorted(again.listed) == sorted(choice.listed)


@pytest.mark.parametrize("seed", range(4))
def test_the_phrases_shown_are_those_of_the_selection(toy, seed, tmp_path):
    draw, file = random.Random(seed), tmp_path / "choice.toml"
    terms = ts.generate_terms(toy, ["default", "stems"][seed % 2])
    given = terms.select(ts.TopTerms("tv", 60)) if seed > 1 else terms
    choice = PhraseChoice(given, file)
    table = TermTable(choice)
    for _ in range(12):
        stroke(draw, choice, table)
        kept, listed = counted(choice.selection), shown(choice)
        assert listed.items() <= kept.items()
        assert {name for name in kept if " " in name} <= listed.keys()
    assert counted(ts.generate_terms(toy, file)) == kept
    assert counted(eval(choice.code, {"ts": ts, "terms": terms})) == kept
    assert shown(PhraseChoice(given, file)) == listed


def test_each_method_keeps_its_own_cutoffs(terms):
    choice = TermChoice(terms)
    choice.set_bounds(7, 30)
    choice.use("luhn_df")
    choice.set_bounds(2, 9)
    choice.use("tc")
    choice.set_k(40)
    choice.use("tv")
    assert choice.k == 40  # so that two rankings can be compared
    choice.set_k(10)
    for method, expected in {
        "luhn_tf": ts.LuhnTF(7, 30),
        "luhn_df": ts.LuhnDF(2, 9),
        "tc": ts.TopTerms("tc", 40),
    }.items():
        choice.use(method)
        assert choice.selection.recipe == terms.select(expected).recipe


@pytest.mark.parametrize(("text", "documents"), [("0.2", 12), ("0,2", 12), ("20 %", 12), ("9", 9)])
def test_salton_takes_a_share_or_a_count(terms, text, documents):
    choice = TermChoice(terms, "salton")
    choice.enter("upper", text)
    assert choice.bounds[1] == documents


@pytest.mark.parametrize("text", ["7.9", "6,63", "-3", "many", "", "5%"])
def test_a_count_is_never_misread(terms, text):
    with pytest.raises(ValueError, match="is not a"):
        TermChoice(terms).enter("lower", text)


def test_a_threshold_takes_decimals_or_none(terms):
    choice = PhraseChoice(terms.choose_bigrams(None))
    assert choice.selection.recipe.min_llr is None
    for text, value in {"6,63": 6.63, "7.9": 7.9, "": None}.items():
        choice.enter("threshold", text)
        assert choice.selection.recipe.min_llr == value


def test_the_code_holds_what_an_earlier_tuner_did(terms):
    strict = terms.choose_bigrams(30).select(ts.LuhnTF())
    choice = TermChoice(strict, "min_df")
    for start in (terms, strict):
        assert eval(choice.code, {"ts": ts, "terms": start}).recipe == choice.selection.recipe


def test_terms_held_by_hand_outlast_cutoffs_that_leave_nothing(toy, terms, tmp_path):
    choice = TermChoice(terms, file=tmp_path / "c.toml")
    choice.set_bounds(150, 150)
    choice.merge_words({"power": ["voltage", "cables"]})
    choice.decide("keep", ["power", "compost"])
    assert ts.generate_terms(toy, tmp_path / "c.toml").names.tolist() == ["compost", "power"]
    assert not TermChoice(terms, file=tmp_path / "c.toml").earlier


def test_a_merge_of_a_merge_loses_no_member(terms):
    choice = TermChoice(terms)
    choice.merge_words({"compost": ["seeds"]})
    choice.merge_words({"farm": ["compost", "harvest"]})
    uses = terms.table.loc[["compost", "seeds", "harvest"], "tf"].sum()
    assert choice.selection.table.loc["farm", "tf"] == uses


def test_salton_opens_with_terms_on_a_few_documents():
    choice = TermChoice(ts.generate_terms(["soil", "rain", "soil"]), "salton")
    assert (choice.bounds, choice.selection.names.tolist()) == ((1, 1), ["rain"])
