"""The words and sentences here were written for these tests, and are model-labelled."""

import unicodedata

import pytest
from icu4py.breakers import WordBreaker

from termsieve.language.grammar import articles, links, negations
from termsieve.language.stop_words import LISTED_LANGUAGES, stop_list

# Function words, then content words, some of which a source file holds.
WORDS = {
    "ar": ("في إلى الى أن التي ليس", "نظام معلومات دولة ماء عمل يوم"),
    "bg": ("на което много", "система вода момента"),
    "bn": ("এবং জন্য হয়", "কাজ দিন বন"),
    "bs": ("je koji između", "voda vrh"),
    "ca": ("l d amb sense", "veu estat aigua"),
    "cs": ("že který ne", "téma článku strana zprávy"),
    "de": ("dass daß wurde sowie", "weg system staat"),
    "el": ("της τους είναι από όπως", "σύστημα νερό κράτος"),
    "fa": ("که این برای آن كه", "خدمات حق فکر فكر آب"),
    "fr": ("l qu jusqu lorsqu être dont où selon été", "avions état eau pouvoir or"),
    "he": ("של את זו", "מקום סיבה מים"),
    "hi": ("के है नहीं क्या काफ़ी", "घर वर्ग पानी काम"),
    "hu": ("és ő előtt", "cikk nagy"),
    "id": ("yang untuk tidak", "kecil air negara"),
    "it": ("dell quest c d può", "stato acqua faccia"),
    "ko": ("그리고 있다 대한", "물 일 말"),
    "ms": ("yang kerana", "kecil air"),
    "pl": ("się że który", "roku sposób woda praca"),
    "ro": ("și şi în fost", "drept stat apă"),
    "ru": ("это который её", "жизнь человек"),
    "sk": ("sa ktorý veľmi", "voda práca"),
    "sr": ("је који je koji", "број видео пут"),
    "tr": ("ve için bazı değil", "yüz su devlet"),
    "uk": ("і що який", "день рік час мати"),
    "vi": ("của và trong một", "thể cách nước"),
}


@pytest.mark.parametrize("code", WORDS)
def test_a_list_has_function_words_and_no_content_words(code):
    function, content = (set(unicodedata.normalize("NFKC", each).split()) for each in WORDS[code])
    assert not function - stop_list(code)
    assert not content & stop_list(code)


@pytest.mark.parametrize(
    ("code", "text", "left"),
    [
        ("zh", "这是我的猫，它也是一种动物，我们都在公园。", "猫 动物 公园"),
        ("zh", "這是我們的貓，他們沒有說話，因為這個問題。", "貓 說話 問題"),
        ("ja", "私たちは公園で散歩できませんでしたが、これは猫です。", "公園 散歩 猫"),
        ("th", "ฉันไม่ได้ไปโรงเรียนเพราะว่าพวกเขาไม่มีรถสำหรับเราครับ", "โรงเรียน รถ"),
    ],
)
def test_a_list_covers_function_words_as_icu_cuts_them(code, text, left):
    words = [unicodedata.normalize("NFKC", w) for w in WordBreaker(text, code) if w[0].isalpha()]
    assert [word for word in words if word not in stop_list(code)] == left.split()


@pytest.mark.parametrize("code", LISTED_LANGUAGES)
def test_a_list_has_standard_words_and_those_of_its_grammar(code):
    words = stop_list(code)
    assert len(words) > 100
    assert all(word == unicodedata.normalize("NFKC", word).lower() for word in words)
    assert not any(sign in word for word in words for sign in "#\ufeff")
    assert links(code) | articles(code) <= words
    if code not in ("en", "pt", "es"):  # their lists are fixed
        assert negations(code) <= words


def test_the_lists_that_saved_recipes_depend_on_keep_their_size():
    sizes = [len(stop_list(code)) for code in ("en", "pt", "es")]
    assert [*sizes, len(stop_list("en", smart=True))] == [206, 331, 426, 570]
