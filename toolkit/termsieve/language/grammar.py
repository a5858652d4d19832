"""The few facts of grammar that phrases need, by ISO 639-1 code. The tables are model-labelled.

Words are in NFKC lower case. An elided word, as in French "l'eau", is given without its apostrophe.
A language that a table lacks has no such words, or none that are known here.
"""

from functools import cache

# A noun phrase starts with its head: "énergie éolienne", where English has "wind energy".
HEAD_FIRST = frozenset(
    {"ar", "ca", "es", "fa", "fr", "gl", "he", "id", "it", "ms", "pt", "ro", "th", "vi"}
)
CAPITALIZED_NOUNS = frozenset({"de", "lb"})

_SERBO_CROATIAN = "ne nije nisu nisam nema nikad nikada bez"
# Bengali, Hindi, Japanese and Turkish are absent, as their negation follows what it negates.
_NEGATIONS = {
    "ar": "لا ولا لم ولم لن ولن ليس ليست وليس غير دون بدون",
    "bg": "не няма никога без",
    "bs": _SERBO_CROATIAN,
    "ca": "no mai sense",
    "cs": "ne není nejsou nikdy bez",
    "da": "ikke ingen intet aldrig uden",
    "de": "nicht kein keine keinem keinen keiner keines nie niemals ohne",
    "el": "δεν δε μη μην όχι ποτέ χωρίς",
    "en": """not no never without cannot ain't aren't can't couldn't didn't doesn't don't hadn't
        hasn't haven't isn't mustn't needn't shan't shouldn't wasn't weren't won't wouldn't""",
    "es": "no nunca jamás jamas sin",
    "fa": "بدون غیر",
    "fi": "ei en et emme ette eivät eikä ilman",
    "fr": "ne n pas non sans jamais aucun aucune",  # a verb stands between "ne" and "pas"
    "he": "לא ולא שלא אין אינו אינה אינם בלי ללא",
    "hr": _SERBO_CROATIAN,
    "hu": "nem ne sem soha",
    "id": "tidak tak bukan belum jangan tanpa",
    "it": "non mai senza nessun nessuna",
    "ko": "안 못",
    "ms": "tidak tak bukan belum jangan tanpa tiada",
    "nl": "niet geen nooit zonder",
    "no": "ikke ikkje ingen aldri uten",
    "pl": "nie nigdy bez",
    "pt": "não nao nunca jamais sem",
    "ro": "nu niciodată niciun nicio fără fara",
    "ru": "не нет никогда без",
    "sk": "nie nikdy bez",
    "sr": f"{_SERBO_CROATIAN} не није нису нисам нема никада без",
    "sv": "inte ej icke ingen inget inga aldrig utan",
    "th": "ไม่ ไม่มี ไม่ใช่ ไม่ได้ อย่า",
    "uk": "не немає ніколи без",
    "vi": "không chưa chẳng đừng",
    "zh": """不 没 没有 沒 沒有 未 无 無 无法 無法 不是 不会 不會 不能 不要 不再
        从不 從不 并不 並不 也不 都不 就不 而不 我不 他不 她不""",
}
_LINKS = {
    "ca": "de d del dels",
    "en": "of",
    "es": "de del",
    "fr": "de d du des à",
    "he": "של",
    "it": "di d del dello della dell dei degli delle",
    "ja": "の",
    "nl": "van",
    "pt": "de do da dos das",
    "ro": "de",
}
_ARTICLES = {
    "ca": "el la l els les un una uns unes",
    "da": "den det de en et",
    "de": "der die das dem den des ein eine einem einen einer eines",
    "el": "ο η το οι τα του της των τον την τη τους τις ένας μια μία ένα έναν ενός μιας",
    "en": "the a an",
    "es": "el la los las un una unos unas",
    "fr": "le la l les un une des",
    "hu": "a az egy",
    "it": "il lo la l i gli le un uno una",
    "nl": "de het een",
    "no": "den det de en et ein eit",
    "pt": "o a os as um uma uns umas",
    "ro": "un o unui unei niște",
    "sv": "den det de en ett",
}


@cache
def negations(language: str) -> frozenset[str]:
    """The words that negate the word after them.

    >>> "isn't" in negations("en"), "pas" in negations("fr"), "no" in negations("pt")
    (True, True, False)
    """
    return frozenset(_NEGATIONS.get(language, "").split())


@cache
def links(language: str) -> frozenset[str]:
    """The words that link the nouns of a term, as in "degrees of freedom".

    >>> sorted(links("es")), sorted(links("fi"))
    (['de', 'del'], [])
    """
    return frozenset(_LINKS.get(language, "").split())


@cache
def articles(language: str) -> frozenset[str]:
    """The definite and indefinite articles that are words of their own.

    >>> sorted(articles("fr"))
    ['des', 'l', 'la', 'le', 'les', 'un', 'une']
    """
    return frozenset(_ARTICLES.get(language, "").split())
