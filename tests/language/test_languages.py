"""The sentences here were written for these tests, and are model-labelled."""
# ruff: noqa: E501

import pytest

import termsieve as ts
from termsieve.language.codes import language_code
from termsieve.language.detection import detect_languages

TEXTS = {
    "en": "The farmers of the valley plant their maize when the rains begin, and they store it in barns.",
    "pt": "Os agricultores do vale plantam o milho quando as chuvas começam e guardam a colheita no celeiro.",
    "es": "Los agricultores del valle siembran el maíz cuando llegan las lluvias y lo guardan en el granero.",
    "de": "Die Bauern des Tals säen den Mais, wenn der Regen beginnt, und sie lagern ihn in der Scheune.",
    "fr": "Les paysans de la vallée sèment le maïs quand les pluies arrivent et le gardent dans la grange.",
    "ru": "Фермеры в долине сеют кукурузу, когда начинаются дожди, и хранят её в амбарах до весны.",
    "uk": "Фермери в долині сіють кукурудзу, коли починаються дощі, і зберігають її в коморах до весни.",
    "el": "Οι αγρότες της κοιλάδας σπέρνουν το καλαμπόκι όταν αρχίζουν οι βροχές.",
    "pl": "Rolnicy z doliny sieją kukurydzę, gdy zaczynają się deszcze, i przechowują ją w stodołach.",
    "tr": "Vadideki çiftçiler yağmurlar başladığında mısır eker ve ürünü bahara kadar ambarlarda saklar.",
    "ja": "谷の農家は雨が降り始めるとトウモロコシを植え、春まで納屋に保管します。",
}  # fmt: skip


@pytest.mark.parametrize("code", TEXTS)
def test_a_language_alone_and_among_english(code):
    assert detect_languages([TEXTS[code]]) == [code]
    assert detect_languages([TEXTS["en"]] * 20 + [TEXTS[code]]) == ["en"] * 20 + [code]


def test_all_together():
    assert detect_languages(TEXTS.values()) == list(TEXTS)


@pytest.mark.parametrize(
    "odd", ["", "de la Cruz", "Merci, à bientôt", "M9&5F(&UA:6X@ X7 Q2 ZK " * 30, "12 34 56"]
)
def test_a_short_or_noisy_document_founds_no_language(odd):
    assert set(detect_languages([TEXTS["en"] * 3] * 5 + [odd])) == {"en"}


def test_a_document_without_evidence_takes_the_main_language():
    assert detect_languages([TEXTS["pt"]] * 3 + [TEXTS["en"], "solo", ""])[-2:] == ["pt", "pt"]


def test_a_language_that_the_model_confuses_with_a_relative_is_not_english():
    text = "Para petani di lembah menanam jagung ketika hujan mulai turun dan menyimpannya di lumbung sampai musim berikutnya."
    assert set(detect_languages([text] * 30)) in ({"id"}, {"ms"})


def test_words_that_english_shares_do_not_make_a_text_english():
    polish = "Nie należy siać kukurydzy, jeśli nie ma się pewności, że to już pora do siewu."
    assert detect_languages([polish]) == ["pl"]
    assert detect_languages([TEXTS["pl"], polish, TEXTS["en"]]) == ["pl", "pl", "en"]


def test_new_documents_are_read_in_the_fitted_languages():
    terms = ts.generate_terms([TEXTS["pt"]])
    assert terms.names[terms.transform(["agricultores"]).indices].tolist() == ["agricultor"]


def test_a_language_without_a_stemmer_gives_plain_words():
    assert ts.generate_terms(["wakulima wanapanda"], language="sw").names[0] == "wakulima"


def test_an_unknown_language_is_named():
    with pytest.raises(ValueError, match="'xx'"):
        language_code("xx")


@pytest.mark.parametrize(
    ("name", "code"), [("cbr-ilp-ir-son", "en"), ("20newsgroups", "en"), ("news-pt", "pt")]
)
def test_each_real_collection_has_one_language(collection, name, code):
    assert set(detect_languages(collection(name).documents["text"])) == {code}
