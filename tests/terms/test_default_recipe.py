"""What the default recipe makes of words and phrases. The cases are model-labelled."""
# ruff: noqa: E501

import pandas as pd
import pytest

import termsieve as ts


def tf(*texts, **settings):
    return ts.generate_terms(texts, **settings).table["tf"].to_dict()


def phrases(*texts, **settings):
    """Those of texts that are each seen twice."""
    terms = ts.generate_terms(texts * 2, **settings)
    return terms.bigrams.query("chosen").index.sort_values().tolist()


def rows(*texts, **settings):
    terms = ts.generate_terms(texts, **settings)
    return [set(terms.names[row > 0]) for row in terms.counts.toarray()]


@pytest.mark.parametrize(
    "address",
    [
        "https://t.co/aB3xK9",
        "www.example.com/maps?utm_source=feed",
        "(http://example.org/a_b-c#d).",
        "doi:10.1016/S0140-6736(20)30183-5",
        "DOI: 10.1007/s10579-019-09453-9",
        "jane.doe@example.com",
        "<j+d@mail.example.ac.uk>",
        "@green_party",
        "josé@uni.br",
        "example.gov.br/saude",
    ],
)
def test_no_piece_of_an_address_is_a_term(address):
    assert tf(f"tram {address} #transit", language="en") == {"tram": 1, "transit": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IL-6, IL‑6, IL6, IL-10 in COVID-19 of 2019", {"COVID-19": 1, "IL-10": 1, "IL-6": 3}),
        ("C++, C# or C, 5-HT, GPT-3.5, ASP.NET", {"5-HT": 1, "ASP": 1, "C#": 1, "C++": 1, "GPT-3.5": 1, "NET": 1}),
        ("The WHO and the US on IT. They told us who has it.", {"IT": 1, "US": 1, "WHO": 1, "told": 1}),
        ("AIDS, and aids, an aid", {"AIDS": 1, "aid": 2}),
        ("RESULTS: SAD is sad", {"SAD": 1, "results": 1, "sad": 1}),
        ("WHO HAS IT FOR US\nsoil", {"soil": 1}),
        ("It is NOT soil, but VERY WET SOIL", {"soil": 2, "wet": 1}),
        ("The U.S., the US and the U.K. on R&D, e.g. AT&T", {"AT&T": 1, "R&D": 1, "U.K.": 1, "US": 2}),
        ("customer, custom; animal, animation", dict.fromkeys(["animal", "animation", "custom", "customer"], 1)),
        ("a GPU, GPUs, gpu; analysis, analyses, analysis", {"GPU": 3, "analysis": 3}),
        ("mouse, mice, mouse; leaf, leaves; matrix, matrices", {"leaf": 2, "matrix": 2, "mouse": 3}),
        ("news, new; media, medium; learning, learn", dict.fromkeys(["learn", "learning", "media", "medium", "new", "news"], 1)),
        ("Anglo-\nSaxon, classi-\nfier", {"anglo": 1, "classifier": 1, "saxon": 1}),
        (f"soil {'x' * 1001}", {"soil": 1}),
    ],
)  # fmt: skip
def test_english_words(text, expected):
    assert tf(text, language="en") == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("es", "comunismo, comunidad, común", {"comunidad": 1, "comunismo": 1, "común": 1}),
        ("es", "luz, luces; año, ano", {"ano": 1, "año": 1, "luz": 2}),
        ("es", "joven, jóvenes, joven; autobús, autobuses", {"autobús": 2, "joven": 3}),
        ("pt", "a ONU, o ônus; pé, pe", {"ONU": 1, "pé": 2, "ônus": 1}),
        ("pt", "gás, gases; mês, meses", {"gás": 2, "mês": 2}),
        ("pt", "eleição, eleições; estado, estados", {"eleição": 2, "estado": 2}),
        ("pt", "ministra, ministras, ministro", {"ministra": 2, "ministro": 1}),
        ("pt", "país, pais, paises", {"pais": 1, "país": 2}),
        ("pt", "producao, produção; nitrificacao, nitrificação", {"nitrificação": 2, "produção": 2}),
        ("fr", "élève, élevé; cheval, chevaux", {"cheval": 2, "élevé": 1, "élève": 1}),
        ("fr", "l'eau de l'école, c'est qu’il; œuf, oeuf", {"eau": 1, "école": 1, "œuf": 2}),
        ("it", "c'è dell'acqua, acque, acqua", {"acqua": 3}),
        ("de", "schön, Haus, Häuser, Haus, schon", {"haus": 3, "schön": 1}),
        ("de", "Die Lehrer*innen, Lehrer:innen, dass", {"lehrer*innen": 2}),
        ("vi", "bán, bàn", {"bàn": 1, "bán": 1}),
        ("tr", "Işık, ışık, IŞIK", {"ışık": 3}),
        ("ko", "물", {"물": 1}),
        ("ja", "猫が好きです。", {"好き": 1, "猫": 1}),
        ("th", "ฉันดื่มน้ำ", {"ดื่ม": 1, "น้ำ": 1}),
    ],
)  # fmt: skip
def test_words_in_other_languages(language, text, expected):
    assert tf(text, language=language) == expected


def test_chinese_is_cut_into_words_and_shown_as_written():
    texts = "今天的天气很好，我们去公园散步。", "明天的天气不好，公园会关门。"
    first, second = rows(*texts)
    assert first & second == {"天气", "公园"}
    use = ts.concordance(ts.generate_terms(texts), "公园").iloc[0]
    assert "".join(use) == texts[0]
    assert phrases("机器学习") == phrases("机器\n学习") == phrases("机\n  器学习") == ["机器学习"]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["with type 2 diabetes", "with type-1 diabetes"], ["type 2 diabetes", "type-1 diabetes"]),
        (["vitamin D deficiency", "vitamin C deficiency"], ["vitamin C deficiency", "vitamin D deficiency"]),
        (["hepatitis A", "hepatitis B"], ["hepatitis A", "hepatitis B"]),
        (["type I error", "then I left"], ["type I error"]),
        (["natural language processing"], ["natural language processing"]),
        (["case-based reasoning", "rule-based reasoning"], ["case-based reasoning", "rule-based reasoning"]),
        (["the degrees of freedom"], ["degrees of freedom"]),
        (["a trade-off", "state-of-the-art"], ["state-of-the-art", "trade-off"]),
        (["sales rose 5% in 2019", "soil and rain"], ["sales rose"]),
        (["please consider testing new features today"], []),
        (["x : float\n    Input array"], ["input array"]),
        (["U.S. economy"], ["U.S. economy"]),
    ],
)  # fmt: skip
def test_english_phrases(texts, expected):
    assert phrases(*texts, language="en") == expected


@pytest.mark.parametrize(
    ("language", "phrase"),
    [
        ("pt", "supremo tribunal federal"),
        ("pt", "produto interno bruto"),
        ("pt", "estados unidos"),
        ("es", "estado de derecho"),
        ("fr", "qualité de l'eau"),
    ],
)
def test_a_whole_phrase_and_none_of_its_parts(language, phrase):
    assert phrases(phrase.title() if language == "pt" else phrase, language=language) == [phrase]


def test_a_part_that_also_stands_alone_is_a_phrase():
    assert phrases("neural network", "deep neural network") == [
        "deep neural network",
        "neural network",
    ]


def test_a_name_is_true_of_every_use():
    counts = tf(*["the drug was not effective"] * 3, *["the drug was effective"] * 2)
    assert counts == {"drug": 5, "effective": 5, "not effective": 3}


@pytest.mark.parametrize(
    ("plain", "negated", "term"),
    [
        (["The staff were helpful"], ["The staff were not helpful"], "not helpful"),
        (["It is very helpful"], ["It isn't very helpful"], "isn't very helpful"),
        (["Je le recommande"], ["Je ne le recommande pas"], "ne le recommande"),
        (["Recomendo"], ["Não recomendo", "nao recomendo"], "não recomendo"),
    ],
)
def test_negation_is_kept(plain, negated, term):
    found = rows(*plain, *negated, *negated)
    assert [row - found[0] for row in found[1:]] == [{term}] * 2 * len(negated)
    assert term not in tf(*negated * 2, *plain, negation=False)


def test_a_long_sentence_that_is_repeated_keeps_its_labels():
    first, second, *_ = rows(*[f"severe vitamin {x} deficiency causes weak bones" for x in "CDCD"])
    assert "vitamin C" in first - second


def test_a_hyphen_and_a_space_are_alike():
    first, second, third = rows("multi-criteria", "multi criteria", "multicriteria")
    assert first == second
    assert not first & third


@pytest.mark.parametrize(
    ("text", "protect", "expected"),
    [
        ("decision support systems", "decision support system", {"decision support system": 1}),
        ("the US told us", "US", {"US": 1, "told": 1}),
        ("COVID-19; covid 19", "COVID-19", {"COVID-19": 2}),
        ("C++ and R", ["C++", "R"], {"C++": 1, "R": 1}),
        ("The Who, who", "The Who", {"The Who": 1}),
        ("over TCP/IP links; TCP/IP links", "TCP/IP", {"TCP/IP": 2, "links": 2}),
    ],
)
def test_protected_phrases(text, protect, expected):
    terms = ts.generate_terms([text], protect=protect, language="en")
    assert terms.table["tf"].to_dict() == expected
    assert (terms.transform([text]) != terms.counts).nnz == 0


def test_stop_list_edits():
    assert tf("não, nao", language="pt", remove_stop_words=["não"]) == {"não": 2}
    assert tf("está, esta", language="pt", remove_stop_words=["está"]) == {"está": 1}
    assert tf("CBR, the WHO, AIDS", add_stop_words=["cbr", "WHO", "aids"]) == {"AIDS": 1}
    with pytest.raises(ValueError, match=r"must be a list, such as \['patient', 'doctor'\]"):
        ts.Recipe(add_stop_words="patient, doctor")


def test_a_short_corpus_is_read_in_the_fitted_language():
    terms = ts.generate_terms(["O governo anuncia que os investimentos não vão parar."])
    short = ["Governo anuncia investimentos"]
    assert terms.transform(short).sum() == 3
    assert (
        terms.transform(ts.read_corpus(short, language="es")) != terms.transform(short)
    ).nnz == 0


def test_what_two_languages_spell_alike_is_one_column():
    frame = pd.DataFrame(
        {"text": ["redes", "redes", "rede, redes"], "language": ["es", "pt", "pt"]}
    )
    corpus = ts.Corpus.from_frame(frame)
    terms = ts.generate_terms(corpus)
    assert terms.table["tf"].to_dict() == {"redes": 4}
    assert (terms.transform(corpus) != terms.counts).nnz == 0


@pytest.mark.parametrize(
    ("setting", "term"),
    [
        ({"acronyms": False}, "aids"),
        ({"skip": []}, "ann@example.org"),
        ({"words": "words"}, "example"),
        ({"stemmer": "snowball", "naming": "form"}, "degre of freedom"),
        ({"phrases": "bridged"}, "soil and rain"),
        ({"longest_phrase": 5}, "big old wooden wind mill"),
    ],
)
def test_each_rule_is_a_setting(setting, term):
    texts = ["AIDS; ann@example.org; degrees of freedom; soil and rain; big old wooden wind mill"]
    assert term not in tf(*texts * 3)
    assert term in tf(*texts * 3, **setting)


@pytest.mark.parametrize(
    "name", ["cbr-ilp-ir-son", "20newsgroups-sample", "news-pt", "scipy-manual"]
)
def test_it_classifies_within_a_point_of_stems(collection, name):
    stems, whole = (
        ts.validate(ts.generate_terms(collection(name), **own), classifiers="linear_svm")[
            "accuracy"
        ]
        for own in ({"recipe": "stems"}, {"skip": ["addresses"]})
    )
    assert whole.item() > stems.item() - 1
