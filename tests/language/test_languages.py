"""The sentences here were written for these tests, and are model-labelled."""
# ruff: noqa: E501

from dataclasses import replace
from itertools import product

import pyarrow.compute as pc
import pytest

import termsieve as ts
from termsieve.language import detection
from termsieve.language.codes import language_code
from termsieve.language.detection import detect, detect_languages
from termsieve.words.characters import WORD_RULES
from termsieve.words.stream import scan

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
    "ar": "يزرع الفلاحون في الوادي الذرة عندما تبدأ الأمطار، ثم يخزنونها في المخازن حتى الربيع.",
    "hi": "घाटी के किसान बारिश शुरू होने पर मक्का बोते हैं और उसे गोदाम में रखते हैं।",
    "id": "Para petani di lembah itu menanam jagung karena hujan sudah mulai turun, dan hasilnya bisa disimpan di lumbung.",
    "it": "I contadini della valle seminano il mais quando arrivano le piogge e lo conservano nel granaio.",
    "ko": "계곡의 농부들은 비가 내리기 시작하면 옥수수를 심고 봄까지 창고에 보관한다.",
    "th": "ชาวนาในหุบเขาปลูกข้าวโพดเมื่อฝนเริ่มตกและเก็บไว้ในยุ้งฉาง",
    "vi": "Nông dân trong thung lũng trồng ngô khi mùa mưa bắt đầu và cất giữ trong kho.",
    "zh": "山谷里的农民在雨季开始时种植玉米，然后把它存放在谷仓里。",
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


def combine(*parts):
    """Every text that takes one of each part's choices, which commas separate."""
    return [" ".join(choice) for choice in product(*(part.split(",") for part in parts))]


ANSWERS = {
    "en": combine("Great,Slow,Friendly,Poor,Excellent,Nice,Rude,Fast,Good,Terrible", "service,staff,food,delivery,prices,menu,waiter,coffee,location,music"),
    "pt": combine("Atendimento,Serviço,Produto,Preço,Ambiente,Lanche,Pedido,Suporte,Prazo,Sabor", "bom,ruim,excelente,lento,rápido,ótimo,caro,péssimo,demorado,perfeito"),
    "es": combine("Servicio,Producto,Precio,Ambiente,Personal,Trato,Pedido,Envío,Lugar,Sabor", "bueno,malo,excelente,lento,rápido,genial,caro,pésimo,amable,perfecto"),
}  # fmt: skip
SENTENCES = {
    "no": combine("Bonden,Læreren,Naboen min,En gammel mann,Kommunen", "kjøper,selger,finner,har,leter etter", "et hus,en ny bil,mange bøker,noen epler,en hund", "i byen.,på landet.,hver uke.,til sin familie."),
    "da": combine("Landmanden,Pigen,Min nabo,En ung kvinde", "køber,sælger,leder efter,har købt,vælger", "nogle æbler,mange bøger,noget af kødet,et værktøj,en lejlighed", "hver uge."),
    "hr": combine("Seljak,Učitelj,Moj susjed,Stari čovjek,Općina", "kupuje,prodaje,traži,ima,želi kupiti", "kuću,novi auto,mnogo knjiga,svježi kruh,psa", "u gradu.,na selu.,svaki tjedan.,za svoju obitelj."),
    "pt": combine("O agricultor,A professora,O meu vizinho,Um homem,A cidade", "compra,vende,procura,tem,quer comprar", "uma casa,um carro novo,muitos livros,comida,um cavalo", "no centro.,para a família.,cada semana.,por pouco dinheiro."),
    "es": combine("El agricultor,La maestra,Mi vecino,Un hombre", "compra,vende,busca,tiene,quiere comprar", "una casa,un coche nuevo,muchos libros,comida,un caballo", "en el pueblo."),
}  # fmt: skip


@pytest.mark.parametrize("size", [20, 100])
@pytest.mark.parametrize(
    ("code", "stray"),
    [
        ("en", "A la carte menu"),
        ("en", "Crème brûlée"),
        ("pt", "The food was great"),
        ("es", "The best of the town"),
    ],
)
def test_one_stray_among_short_answers_founds_no_language(code, stray, size):
    assert set(detect_languages([*ANSWERS[code][:size], stray])) == {code}


def test_short_answers_need_neither_accents_nor_function_words():
    assert set(detect_languages(filter(str.isascii, ANSWERS["pt"]))) == {"pt"}


def test_a_block_of_short_answers_founds_its_language():
    found = detect_languages(ANSWERS["en"] + ["La comida es muy mala", "El trato fue bueno"] * 5)
    assert found == ["en"] * 100 + ["es"] * 10


@pytest.mark.parametrize("code", ["no", "hr", "pt"])
def test_relatives_do_not_split_a_collection(code):
    assert detect_languages(SENTENCES[code]) == [code] * 500


@pytest.mark.parametrize(("main", "block"), [("no", "da"), ("pt", "es")])
def test_a_block_of_a_relative_is_told_apart(main, block):
    found = detect_languages(SENTENCES[main] + SENTENCES[block][::2])
    assert found[:500].count(main) >= 475
    assert found[500:].count(block) >= 45


def test_one_long_document_founds_a_relative():
    found = detect_languages([*SENTENCES["pt"][:200], " ".join([TEXTS["es"]] * 4)])
    assert (found[0], found[-1]) == ("pt", "es")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("customer, custom", "en"),
        ("animal, animation", "en"),
        ("IL-6 rose in COVID-19 patients with type 2 diabetes", "en"),
        ("GPU, GPUs", "en"),
        ("C++ | C#", "en"),
        ("café latte | naïve Bayes", "en"),
        ("xx yy | zz", "en"),
        ("produto interno bruto", "pt"),
        ("Recomendo | nao recomendo", "pt"),
        ("comunismo, comunidad, común", "es"),
        ("schön, schon", "de"),
        ("œuf, oeuf", "fr"),
        ("bán, bàn", "vi"),
        ("Işık | ışık | IŞIK", "tr"),
        ("今天的天气很好，我们去公园散步。", "zh"),
        ("猫", "zh"),
        ("물", "ko"),
    ],
)
def test_a_few_words(text, code):
    assert set(detect_languages(text.split("|"))) == {code}


@pytest.mark.parametrize("texts", [[TEXTS["en"]] * 50, ANSWERS["en"]])
def test_english_needs_no_model_even_where_words_keep_their_capitals(monkeypatch, texts):
    monkeypatch.setattr(detection, "_model", lambda: pytest.fail("The model was loaded."))
    stream = scan(texts, WORD_RULES["words"])
    assert detect(replace(stream, words=pc.utf8_upper(stream.words))).codes == ("en",)


@pytest.mark.parametrize("among", [("pt", "es", "en"), ("en", "pl", "zh")])
def test_among_given_languages_a_document_does_not_depend_on_its_batch(among):
    def places(texts):
        return detect(scan(texts, WORD_RULES["words"]), among).of_document.tolist()

    texts = [*TEXTS.values(), *ANSWERS["es"][::10], *ANSWERS["en"][::10], "", "solo"]
    assert places(texts) == [places([text])[0] for text in texts]
    assert set(places(texts)) == {0, 1, 2}


def test_new_documents_are_read_in_the_fitted_languages():
    terms = ts.generate_terms([TEXTS["pt"]])
    assert terms.names[terms.transform(["agricultores"]).indices].tolist() == ["agricultores"]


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
