"""The names of languages, and which of them are easily taken for one another."""

from termsieve.language.stemmers import SNOWBALL_LANGUAGES

_ISO_639_1 = """aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu
    cv cy da de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht
    hu hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb
    lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or
    os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te
    tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu"""
CODES = {code: code for code in _ISO_639_1.split()} | {"nb": "no"}
CODES |= {name: code for code, name in SNOWBALL_LANGUAGES.items()}

# Written standards of one language. Even a page of one may pass for another.
STANDARDS = ({"bs", "hr"}, {"id", "ms"}, {"nn", "no"})
# A sentence of one may pass for another.
_FAMILIES = (
    {"af", "nl"},
    {"an", "ca", "es", "gl", "oc", "pt"},
    {"ar", "fa", "ps", "ur"},
    {"as", "bn"},
    {"az", "tr"},
    {"be", "bg", "mk", "ru", "sr", "uk"},
    {"bs", "hr", "sl", "sr"},
    {"cs", "sk"},
    {"da", "nn", "no", "sv"},
    {"de", "lb"},
    {"hi", "mr", "ne", "sa"},
    {"id", "jv", "ms", "su"},
    {"ja", "zh"},
)


def language_code(name: str) -> str:
    """The ISO 639-1 code for a language's code, locale or English name.

    >>> language_code("Portuguese"), language_code("pt-BR")
    ('pt', 'pt')
    """
    key = str(name).strip().lower().replace("_", "-").partition("-")[0]
    if key not in CODES:
        raise ValueError(f"Unknown language {name!r}. Give an ISO 639-1 code, such as en or pt.")
    return CODES[key]


def relatives(code: str) -> set[str]:
    """A language, and those that one of its sentences may pass for.

    >>> sorted(relatives("cs")), sorted(relatives("fi"))
    (['cs', 'sk'], ['fi'])
    """
    return {code}.union(*(family for family in _FAMILIES if code in family))
