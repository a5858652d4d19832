"""The rules for one word in one language. Each different word is judged once, for all its uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import (
    TEXT,
    Integers,
    Mask,
    among,
    as_list,
    as_mask,
    distinct,
    each,
    matches,
    not_ascii,
)
from termsieve.language import grammar, lemmas
from termsieve.language.stemmers import stem_words
from termsieve.threads import in_threads
from termsieve.tokens import stop_sets
from termsieve.tokens.fates import Fate
from termsieve.tokens.settings import TokenSettings
from termsieve.words import names
from termsieve.words.cases import lower_case
from termsieve.words.characters import WORD_RULES, fold_words
from termsieve.words.stream import LONGEST_WORD

# Function words that only their case tells from a term: "Al" is a name or a metal.
_ABBREVIATIONS = "e.g E.g i.e I.e etc cf Cf vs viz et al doi DOI"
# In capitals these are stressed, not acronyms, as are all function words of four letters or more.
_STRESSED = """an and any are but by did for had has he her his how if in is my of off on our out
    own she so the to too up was we why yet you"""
_WORDS_AT_ONCE = 50_000
_DOTTED = r"^[A-Za-z](?:\.[A-Za-z])+$"
_ACRONYM = r"^[A-Z]{2,4}(?:'?s)?$"


class Kind(IntEnum):
    """The words whose neighbours matter. context.py says how."""

    OTHER = 0
    LINK = 1
    ARTICLE = 2  # one that may follow a link
    LETTER = 3
    CAPITAL_STOP_LETTER = 4
    CAPITAL_I = 5
    SMALL_NUMBER = 6
    NUMBERED = 7
    DOTTED = 8
    ACRONYM = 9  # one that a line of capitals would read as another word
    STRESSED = 10  # an ordinary word in capitals


@dataclass
class Verdicts:
    """By word. One that is not kept has its lower case for a form."""

    forms: pa.Array
    fates: Integers
    kinds: Integers

    @classmethod
    def joined(cls, parts: Sequence["Verdicts"]) -> "Verdicts":
        forms, fates, kinds = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(pa.concat_arrays(forms), np.concatenate(fates), np.concatenate(kinds))

    def take(self, words: Integers) -> "Verdicts":
        return Verdicts(self.forms.take(words), self.fates.take(words), self.kinds.take(words))

    def overrule(self, words: Mask, forms: pa.Array) -> None:
        self.forms = pc.replace_with_mask(self.forms, pa.array(words), forms)
        self.fates[words] = Fate.KEPT


def judge(
    words: pa.Array, settings: TokenSettings, language: str, quotes_english: bool = False
) -> tuple[Verdicts, Verdicts]:
    """What becomes of each word as a rule, and in a line of capitals."""
    work = partial(_judge, settings=settings, language=language, quotes_english=quotes_english)
    if len(words) < _WORDS_AT_ONCE:
        return work(words)
    # In parts, one thread's dictionary look-ups run beside another's array work. The cases of a
    # word share a part, since they have one length.
    parts = pc.binary_length(words).to_numpy() % 4
    places = [np.flatnonzero(parts == part) for part in range(4)]
    back = np.empty(len(words), np.intp)
    back[np.concatenate(places)] = np.arange(len(words))
    usual, plain = zip(*in_threads(work, map(words.take, places)), strict=True)
    whole = Verdicts.joined(usual).take(back)
    return whole, whole if usual[0] is plain[0] else Verdicts.joined(plain).take(back)


def _judge(
    words: pa.Array, settings: TokenSettings, language: str, quotes_english: bool
) -> tuple[Verdicts, Verdicts]:
    stopped = stop_sets.stop_words(settings, language)
    if quotes_english:
        stopped |= stop_sets.stop_words(settings, "en")
    if not WORD_RULES[settings.words].technical:
        verdicts = _judge_lower_case(words, settings, language, stopped)
        return verdicts, verdicts

    if stop_sets.is_built_in(settings) and (language == "en" or quotes_english):
        stopped |= {"us"} - stop_sets.spared_words(settings, language)  # Snowball spares it for US
    lower = lower_case(words, language)
    different, numbers = distinct(lower)
    plain = _judge_lower_case(different, settings, language, stopped).take(numbers)
    if stop_sets.is_built_in(settings):
        spared = stop_sets.spared_words(settings, language)
        abbreviations = [word for word in _ABBREVIATIONS.split() if word.lower() not in spared]
        plain.fates[among(words, abbreviations)] = Fate.STOP_WORD
    capitals = as_mask(pc.utf8_is_upper(words))
    stop_letter = capitals & (plain.fates == Fate.STOP_WORD)
    stop_letter[stop_letter] = _lengths(words.filter(stop_letter)) == 1
    plain.kinds[stop_letter] = Kind.CAPITAL_STOP_LETTER
    plain.kinds[among(words, ["I"]) & stop_letter] = Kind.CAPITAL_I
    usual = Verdicts(plain.forms, plain.fates.copy(), plain.kinds)
    if settings.acronyms:
        _find_acronyms(words, lower, capitals, usual, settings, language, stopped)
    return usual, plain


def _judge_lower_case(
    words: pa.Array, settings: TokenSettings, language: str, stopped: frozenset[str]
) -> Verdicts:
    rules = WORD_RULES[settings.words]
    words = fold_words(words) if settings.accents == "before" else words
    if respelt := stop_sets.unaccented(settings, language):
        words = each(words, among(words, respelt), respelt.__getitem__)
    lengths, lettered = _lengths(words), _holds_letter(words)
    short = lettered & (lengths < rules.shortest)
    if rules.technical:  # where a script has no capitals, one character can be a word
        short &= ~matches(words, r"[\p{Han}\p{Hangul}]", short & not_ascii(words))
    fates = np.where(lettered, Fate.KEPT, Fate.NUMBER).astype(np.int8)
    fates[short] = Fate.TOO_SHORT
    fates[among(words, stopped)] = Fate.STOP_WORD
    fates[lengths > LONGEST_WORD] = Fate.TOO_LONG
    if settings.negation and settings.phrases == "whole":
        fates[among(words, _negations(settings, language, stopped))] = Fate.NEGATION
    signed = np.zeros(len(words), dtype=bool)
    if rules.technical:
        signed = matches(words, "[-.*:/@]", ~as_mask(pc.ascii_is_alnum(words)))
        if "addresses" in settings.skip:
            fates[matches(words, names.ADDRESS, signed)] = Fate.ADDRESS

    kept = fates == Fate.KEPT
    # IL-6 is IL6, and U.S. is US.
    bare = each(words, signed & kept, _without_signs).filter(kept)
    forms = _forms(bare, settings, language)
    fates[np.flatnonzero(kept)[~_holds_letter(forms)]] = Fate.NUMBER  # the "1990" of "1990's"
    forms = pc.replace_with_mask(words, pa.array(kept), forms)
    verdicts = Verdicts(forms, fates, np.zeros(len(words), np.int8))
    if settings.separate:
        apart = stop_sets.single_words(frozenset(settings.separate), settings, language)
        own = among(words, apart) & kept
        sign = "=" if settings.naming == "spelling" else ""  # so that it equals no base form
        verdicts.overrule(own, pc.utf8_replace_slice(words.filter(own), 0, 0, sign))
    if settings.phrases == "whole":
        _sort_into_kinds(words, lengths, verdicts, language)
    return verdicts


def _without_signs(word: str) -> str:
    initials = word[1::2] == "." * (len(word) // 2) and word[::2].isalpha()
    return word[::2] if initials else word.translate(dict.fromkeys(b"-*:/"))


def _forms(words: pa.Array, settings: TokenSettings, language: str) -> pa.Array:
    if settings.accents == "telling":
        words = lemmas.with_accents(words, language)
    if settings.stemmer == "lemmas":
        words = lemmas.base_forms(words, language)
    elif settings.stemmer:
        stems = pa.array(stem_words(as_list(words), settings.stemmer, language), TEXT)
        words = pc.if_else(pc.equal(pc.binary_length(stems), 0), words, stems)  # Porter's "s"
    if settings.accents == "telling":
        return lemmas.without_idle_accents(words, language)
    return fold_words(words, keep_enye=language == "es") if settings.accents == "after" else words


def _negations(settings: TokenSettings, language: str, stopped: frozenset[str]) -> frozenset[str]:
    listed = grammar.negations(language) - stop_sets.spared_words(settings, language)
    return listed if stop_sets.is_built_in(settings) else listed & stopped


def _sort_into_kinds(words: pa.Array, lengths: Integers, verdicts: Verdicts, language: str) -> None:
    kinds, fates = verdicts.kinds, verdicts.fates
    kinds[among(words, names.NUMBERED.split())] = Kind.NUMBERED
    kinds[(fates == Fate.NUMBER) & (lengths <= 2)] = Kind.SMALL_NUMBER
    kinds[fates == Fate.TOO_SHORT] = Kind.LETTER
    if language in grammar.HEAD_FIRST:  # "qualité de l'eau"
        definite = [word for word in grammar.articles(language) if not word.startswith("u")]
        kinds[among(words, definite) & (fates == Fate.STOP_WORD)] = Kind.ARTICLE
    kinds[among(words, grammar.links(language)) & (fates == Fate.STOP_WORD)] = Kind.LINK
    negations = fates == Fate.NEGATION
    folded = fold_words(words.filter(negations))  # "nao" is "não"
    verdicts.forms = pc.replace_with_mask(verdicts.forms, pa.array(negations), folded)


def _find_acronyms(
    words: pa.Array,
    lower: pa.Array,
    capitals: Mask,
    verdicts: Verdicts,
    settings: TokenSettings,
    language: str,
    stopped: frozenset[str],
) -> None:
    """An acronym is kept whole. Where its lower case is another word, its form is in capitals."""
    own = stop_sets.own_words(settings, language)
    stressed = {*grammar.links(language), *grammar.articles(language)}
    stressed |= set(_STRESSED.split() if "the" in stopped else ())
    stressed |= {word for word in stopped - own if len(word) > 3} | grammar.negations(language)
    listed = {entry for entry in stop_sets.own_entries(settings) if entry.isupper()}

    def is_ordinary(word: str) -> bool:
        return (word in stopped and word not in own) or lemmas.is_word(word, language)

    def form(acronym: str) -> str:
        letters = acronym.replace(".", "").removesuffix("s" * ("." not in acronym)).rstrip("'")
        return letters.upper() if is_ordinary(letters.lower()) else letters.lower()

    kept = (verdicts.fates == Fate.KEPT) & ~as_mask(pc.starts_with(verdicts.forms, "="))
    dotted = matches(words, _DOTTED, kept & as_mask(pc.match_substring(words, ".")))
    short = (kept | (verdicts.fates == Fate.STOP_WORD)) & (pc.binary_length(words).to_numpy() <= 6)
    acronyms = matches(words, _ACRONYM, short)
    spared = {"DOI", *listed, *(word.upper() for word in stressed)}
    acronyms[acronyms] = ~among(pc.ascii_upper(words.filter(acronyms)), spared)
    found = acronyms | dotted
    forms = pa.array(map(form, as_list(words.filter(found))), TEXT)
    # What the user has stopped in lower case is stopped in capitals too, if it is the same word.
    unlisted = ~among(forms, own)
    found[found] = unlisted
    plain_forms, was_kept = verdicts.forms, verdicts.fates == Fate.KEPT
    verdicts.overrule(found, forms.filter(unlisted))
    is_set_apart = ~was_kept | as_mask(pc.not_equal(verdicts.forms, plain_forms))

    others = capitals & ~found & ~among(words, listed)
    others[others] = as_mask(pc.utf8_is_alpha(words.filter(others)))
    others[others] = [len(word) > 1 and is_ordinary(word) for word in as_list(lower.filter(others))]
    verdicts.kinds[others] = Kind.STRESSED
    verdicts.kinds[found & is_set_apart] = Kind.ACRONYM
    verdicts.kinds[dotted] = Kind.DOTTED


def _lengths(words: pa.Array) -> Integers:
    lengths: Integers = pc.utf8_length(words).to_numpy()
    return lengths


def _holds_letter(words: pa.Array) -> Mask:
    lettered = as_mask(pc.ascii_is_lower(words))  # true of a string with any of a-z in it
    return lettered | matches(words, r"\pL", ~lettered & not_ascii(words))
