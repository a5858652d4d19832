"""Text that is not the author's. The cases are model-labelled."""
# ruff: noqa: E501

import pytest

import termsieve as ts

LIST = "Poe, A. et al. (2001). Clay. In Proceedings of Mud, pp. 1-2.\n[2] Roe B. Sand. 1999;12:3."


def own_words(text, **settings):
    """The words that no passage took, in a collection where a neighbour follows."""
    tokens = ts.generate_terms([text, "next document"], language="en", **settings).tokens
    assert tokens.of(1)["fate"].tolist() == ["kept", "kept"]
    words = tokens.of(0).query("fate not in ['reference', 'copyright', 'quote', 'signature']")
    return " ".join(words["word"])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fire burns. © 2019 Elsevier Ltd. All rights reserved.", "Fire burns"),
        ("© 2019 Elsevier B.V. All rights reserved. Fire burns.", "Fire burns"),
        ("Fire burns. © 2020 by the authors. Licensee MDPI, Basel.", "Fire burns"),
        ("Fire burns. Copyright (c) 2001 by J. Poe.\nRain falls", "Fire burns Rain falls"),
        ("Fire burns. ©Springer-Verlag Berlin 2007.", "Fire burns"),
        ("Fire burns. copyright © 2009 acme ltd.", "Fire burns"),
        ("Fire burns. Published by Elsevier B.V.", "Fire burns"),
        ("Fire burns. (PsycInfo Database Record (c) 2020 APA, all rights reserved).", "Fire burns"),
        ("[No abstract available]", ""),
        (f"Fire burns.\nReferences\n{LIST}", "Fire burns"),
        (f"Fire burns.\n\n7. REFERÊNCIAS BIBLIOGRÁFICAS\n\n{LIST}\n", "Fire burns"),
        (f"Fire\n## Bibliography\n{LIST}\nAppendix A\nRain in 2003", "Fire Appendix A Rain in 2003"),
        (f"Referencias:\n{LIST}\n\n" + "rain " * 200, " ".join(["rain"] * 200)),
        ("Yes\n\nOn Monday, Ann Poe wrote:\n> Is it?\n>\n> > Or 5\n\nIt is\n-- \nBob\nAcme.", "Yes It is"),
        ("On 3 May, Ann Poe\n<ann@example.org> wrote:\n\n> Is it?\nYes", "Yes"),
        ("Sim\nEm segunda, Ana escreveu:\n|> É?\n--\nBob, Acme", "Sim"),
        ("Yes\n-----Original Message-----\nFrom: Ann\n\nIs it?", "Yes"),
    ],
)  # fmt: skip
def test_a_passage_gives_no_terms(text, expected, line_end):
    assert own_words(text.replace("\n", line_end)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Copyright law gives authors the © sign, and all rights reserved to them lapse.",
        "Published by Penguin in 1960, it sold well.",
        "The Copyright Act of 1976, section (c) 2 of it",
        "References to rain were many in 1999.\nThey were few in 2005.",
        "Contents\nMethods\nReferences\nAppendix\n\nRain fell in 1999.",
        "Contents\nReferences\n" + "Rain fell. " * 100 + "In 1999 it stopped.",
        "Age:\n> 50 years\n>= 2 visits",
        "In 1850 Darwin wrote:\nWorms make the soil.",
        "First part\n--\nThe second part goes on.",
        "First\n-- \n" + "a long second part\n" * 30,
    ],
)
def test_the_authors_own_text_stays(text):
    assert own_words(text) == own_words(text, skip=[])


def test_each_kind_is_a_setting_and_is_counted_in_the_steps():
    text = (
        f"Fire www.example.org © 2019 Acme.\n> Rain falls\nReferences\n{LIST}\n\nHi\n-- \nBob Poe"
    )
    terms = ts.generate_terms([text])
    removed = terms.steps["words removed"]
    reasons = ["addresses", "copyright lines", "quoted replies", "references", "signatures"]
    assert removed[reasons].tolist() == [1, 2, 2, 21, 2]
    assert removed.sum() + terms.counts.sum() == len(terms.tokens.of(0))
    assert "is in a quoted reply" in str(ts.explain(terms, "rain"))
    assert "rain" in ts.generate_terms([text], skip=["references"]).names
    with pytest.raises(ValueError, match="skip must be a list of any of addresses"):
        ts.Recipe(skip=["replies"])


def test_a_collection_of_nothing_but_passages_says_so():
    with pytest.raises(ValueError, match=r"quote \(2\). skip=\[\]"):
        ts.generate_terms(["> Rain falls"])
