"""Stemmers by name and language."""

import re
from collections.abc import Callable

import Stemmer

STEMMERS = ("lemmas", "snowball", "porter", "nltk_porter", "lancaster")

SNOWBALL_LANGUAGES = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque",
    "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "lt": "lithuanian",
    "ne": "nepali", "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sr": "serbian", "st": "sesotho", "sv": "swedish",
    "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip

# Plurals that Snowball keeps apart from their singulars: (pattern, singular ending).
_PLURALS = {
    "pt": [
        (r"ões$|(?<!^m)(?<!^mam)ães$", "ão"),
        (r"(?<=\w\w)(?<!^dem)(?<!^jam)(?<!^adem)(?<!^qu)ais$", "al"),
        (r"éis$|(?<=v)eis$", "el"),
        (r"(?<!^her)(?<!tr)óis$", "ol"),
        (r"(?<=[eiou])ns$", "m"),
    ],
    "es": [
        (
            r"(?:(?<=^(?:lu|ve|vo|pa|pe))|(?<=^(?:jue|nue|raí|maí))|(?<=tri)"
            r"|(?<=lápi|nari|feli|mati|capa|fica|velo|fero|arro|endi))ces$",
            "z",
        )
    ],
}


def stem_words(words: list[str], stemmer: str, language: str) -> list[str]:
    """Stem in a language. The stemmer's name matters in English; the others use Snowball's.

    >>> stem_words(["eleição", "eleições", "animal", "animais"], "snowball", "pt")
    ['eleiçã', 'eleiçã', 'animal', 'animal']
    """
    if language not in SNOWBALL_LANGUAGES:
        return words
    algorithm = SNOWBALL_LANGUAGES[language]
    if language == "en" and stemmer == "porter":
        algorithm = "porter"
    elif language == "en" and stemmer != "snowball":
        return list(map(_nltk_stemmer(stemmer), words))
    if language in _PLURALS:
        words = _singulars(words, language)
    stems: list[str] = Stemmer.Stemmer(algorithm, 0).stemWords(words)  # 0: no word comes twice
    return stems


def _singulars(words: list[str], language: str) -> list[str]:
    singulars = list(words)
    places = [place for place, word in enumerate(words) if word.endswith(("es", "is", "ns"))]
    lines = "\n".join([words[place] for place in places])
    for pattern, ending in _PLURALS[language]:
        lines = re.sub(pattern, ending, lines, flags=re.MULTILINE)
    for place, singular in zip(places, lines.split("\n"), strict=False):
        singulars[place] = singular
    return singulars


def _nltk_stemmer(name: str) -> Callable[[str], str]:
    from nltk.stem import LancasterStemmer, PorterStemmer  # slow to import

    stem: Callable[[str], str] = (LancasterStemmer if name == "lancaster" else PorterStemmer)().stem
    return stem
