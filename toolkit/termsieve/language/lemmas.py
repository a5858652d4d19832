"""Which spellings are forms of one word, by simplemma's dictionaries.

A base form only tells which words belong together. Users see a term's commonest spelling.
"""

import re
import threading
from collections.abc import Mapping
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, as_list, each, matches, not_ascii, rewrite
from termsieve.language.frequencies import common_words
from termsieve.words.characters import fold_word, fold_words

_SIMPLEMMA_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}

# In these languages a noun changes only for the plural, so nothing else is joined. A dictionary
# alone would read "estado" as a form of "estar", and "machine learning" as "machine learn".
# The likelier ending comes first.
_PLURALS = {
    "en": """leaves:leaf lives:life axes:axis ies:y sses:ss xes:x ches:ch shes:sh s: es: ves:f
        ves:fe ses:sis ices:ex ices:ix zzes:z men:man children:child feet:foot teeth:tooth
        mice:mouse geese:goose ria:rium ria:rion ena:enon ata:aton ata:atum ora:us tra:trum
        ima:imum ula:ulum ae:a li:lus ei:eus ii:ius ci:cus gi:gus""",
    "es": "iones:ión ces:z s: es:",
    "fr": "eaux:eau aux:al aux:ail s: x:",
    "it": "chi:co ghi:go che:ca ghe:ga i:o i:e i:io i:a e:a",
    "pt": "ões:ão oes:ao ães:ão ns:m ais:al éis:el eis:el óis:ol is:il eis:il s: es:",
}
_REGULAR = re.compile(r"[^\W\d_]{2}[^\Wsi_]s$|\ds$")  # taken for a plural, if no dictionary has it

_LOADED: dict[str, Mapping[str, str]] = {}
_LOADING = threading.Lock()
Rules = dict[str, list[list[str]]]


def is_word(word: str, language: str) -> bool:
    """Whether a word in lower case is in the language's dictionary."""
    find = _dictionary(language).get
    return bool(find(word) or (language == "de" and find(word.capitalize())))


def base_forms(words: pa.Array, language: str) -> pa.Array:
    """What each word, in lower case, has in common with its other forms.

    >>> base_forms(pa.array(["analyses", "gpus", "news", "learning"], TEXT), "en").to_pylist()
    ['analysis', 'gpu', 'news', 'learning']
    """
    if language in ("en", "tr"):  # farmer's, Ankara'da
        ending = "'s$" if language == "en" else "'.*"
        marked = pc.match_substring(words, "'")
        bare = pc.replace_substring_regex(words.filter(marked), ending, "")
        words = pc.replace_with_mask(words, marked, bare)
    dictionary = _dictionary(language)
    if language not in _PLURALS:
        return each(words, matches(words, r"\pL"), lambda word: _lemma(word, language, dictionary))
    pattern, rules = _plural_rules(language)
    return each(words, matches(words, pattern), lambda word: _singular(word, rules, dictionary))


@cache
def _plural_rules(language: str) -> tuple[str, Rules]:
    """A pattern for all the endings, and the rules that may apply after a word's last letters."""
    rules = [rule.split(":") for rule in _PLURALS[language].split()]
    lasts = {ending[-2:] for ending, _ in rules}
    by_last = {last: [rule for rule in rules if last.endswith(rule[0][-2:])] for last in lasts}
    return f"(?:{'|'.join(ending for ending, _ in rules)})$", by_last


def _lemma(word: str, language: str, dictionary: Mapping[str, str]) -> str:
    # A German noun is listed with its capital, and a term is more often a noun than a verb.
    first, second = (word.capitalize(), word) if language == "de" else (word, word.capitalize())
    return (dictionary.get(first) or dictionary.get(second) or word).lower()


def _singular(word: str, rules: Rules, dictionary: Mapping[str, str]) -> str:
    lemma = dictionary.get(word)
    if lemma == word or (lemma is None and not _REGULAR.search(word)):
        return word
    if lemma is None and (dictionary.get(word.capitalize()) or dictionary.get(word.upper())):
        return word  # Paris, SARS
    own = rules.get(word[-2:]) or rules.get(word[-1], [])
    singulars = [word[: -len(ending)] + new for ending, new in own if word.endswith(ending)]
    if lemma is None or word in ("leaves", "lives", "axes"):  # it takes these for verbs
        return singulars[0] if singulars else word
    # A plural can move an accent: joven, jóvenes.
    if lemma in singulars or fold_word(lemma) in map(fold_word, singulars):
        return lemma
    return next((each for each in singulars if dictionary.get(each) == lemma), word)


def with_accents(words: pa.Array, language: str) -> pa.Array:
    """Give back their accents to words that do not exist without them.

    >>> with_accents(pa.array(["producao", "pais"], TEXT), "pt").to_pylist()
    ['produção', 'pais']
    """
    if language == "en" or not _dictionary(language):
        return words
    accented = _accented(language)

    def restored(word: str) -> str:
        return accented[word] if word in accented and not is_word(word, language) else word

    return each(words, ~not_ascii(words), restored)


def without_idle_accents(words: pa.Array, language: str) -> pa.Array:
    """Take away the accents that tell no two words apart.

    >>> without_idle_accents(pa.array(["nitrificação", "país", "œuf"], TEXT), "pt").to_pylist()
    ['nitrificacao', 'país', 'oeuf']
    """
    words = rewrite(words, pa.array(not_ascii(words)), lambda text: text.replace("œ", "oe"))
    folded = fold_words(words, keep_enye=language == "es")
    if language == "en" or not _dictionary(language):
        return folded if language == "en" else words
    # A short word would become an acronym, as "sá" would S.A.; `with_accents` knows it anyway.
    changed = pc.and_(pc.not_equal(words, folded), pc.greater(pc.utf8_length(words), 4))
    chosen = [
        word if is_word(bare, language) or _accented(language).get(bare, word) != word else bare
        for word, bare in zip(*(as_list(w.filter(changed)) for w in (words, folded)), strict=True)
    ]
    return pc.replace_with_mask(words, changed, pa.array(chosen, TEXT))


@cache
def _accented(language: str) -> dict[str, str]:
    """For a word without its accents, the commonest word that has them."""
    words = common_words(language)[0]
    words = words.filter(not_ascii(words))[::-1]
    folded = fold_words(words, keep_enye=language == "es")
    return dict(zip(as_list(folded), as_list(words), strict=True))


def _dictionary(language: str) -> Mapping[str, str]:
    if language not in _LOADED:
        with _LOADING:  # so that two threads do not both load it
            _LOADED[language] = _LOADED.get(language) or _load(language)
    return _LOADED[language]


def _load(language: str) -> Mapping[str, str]:
    from simplemma.strategies import dictionaries  # slow to import

    code = _SIMPLEMMA_CODES.get(language, language)
    if code not in dictionaries.dictionary_factory.SUPPORTED_LANGUAGES:
        return {}
    # Unpacked, the dictionaries of the more inflected languages take up to 7 s and 600 MB.
    unpacked = language in _PLURALS
    kind = (
        dictionaries.DefaultDictionaryFactory if unpacked else dictionaries.StreamDictionaryFactory
    )
    return kind().get_dictionary(code)
