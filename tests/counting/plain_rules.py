"""The rules for terms, stated a character and a word at a time: the engine's oracle.

It shares only the stop lists and the stemmers with the engine.
"""

import math
import re
import unicodedata
from collections import Counter
from itertools import pairwise

from termsieve.language.stemmers import stem_words
from termsieve.language.stop_words import stop_list

INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200d\ufeff\ufe0f"))
END = None  # between two words that make no bigram


def is_letter(character):
    return unicodedata.category(character)[0] in "LM"


def is_word_character(character):
    return is_letter(character) or unicodedata.category(character)[0] == "N"


def fold(word, language=None):
    kept = ""
    for character in unicodedata.normalize("NFD", word):
        base = next((c for c in reversed(kept) if not unicodedata.combining(c)), " ")
        latin = unicodedata.name(base, "").startswith("LATIN")
        enye = language == "es" and kept[-1:] == "n" and character == "\u0303"
        if enye or not (latin and unicodedata.combining(character)):
            kept += character
    return unicodedata.normalize("NFC", kept)


def split(text, inside, apostrophes):
    """Words, and END where a gap is more than spaces, hyphens and one line break."""
    tokens, word, gap = [], "", ""
    for place, character in enumerate(text):
        following = text[place + 1 : place + 2] or " "
        if inside(character) or (apostrophes and character == "'" and word and inside(following)):
            if gap.strip(" \t\n-‐") or gap.count("\n") > 1:
                tokens.append(END)
            word, gap = word + character, ""
        else:
            tokens += [word] if word else []
            word, gap = "", gap + character
    return tokens + ([word] if word else [])


def words_of(text, rules):
    text = text.replace("\r\n", "\n").replace("’", "'")
    if rules == "words":
        hidden = "[\xad\u200b\u200d\ufeff\ufe0f]"
        blanks = f"(?:[ \t\xa0]|{hidden})*"

        def join(match):
            sides = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
            return "" if all(side and is_word_character(side) for side in sides) else match[0]

        text = text.replace("\ufe0f", "\u200b")
        text = re.sub(f"{hidden}*[-‐\xad]{blanks}\n{blanks}", join, text)
    text = unicodedata.normalize("NFKC", text.translate(INVISIBLE))
    if rules == "stripped":
        lines = (
            "".join(c for c in line if is_letter(c) or c.isspace()) for line in text.split("\n")
        )
        tokens = [token for line in lines for token in (*line.split(), END)]
    else:
        tokens = split(
            text, *((is_word_character, True) if rules == "words" else (is_letter, False))
        )
    return [token and unicodedata.normalize("NFKC", token).lower() for token in tokens]


def stems_of(text, recipe, language):
    """Stems and ENDs, each stem with its place among the document's words."""
    early = fold if recipe.accents == "before" else str

    def stops(code):
        entries = stop_list(code, recipe.stop_words == "smart") if recipe.stop_words else ()
        read = ([word for word in words_of(entry, recipe.words) if word] for entry in entries)
        return {early(words[0]) for words in read if len(words) == 1}

    words = words_of(text, recipe.words)
    stopped = stops(language)
    if language != "en" and {"the", "of"} & set(words):
        stopped |= stops("en")
    stems = []
    for place, word in enumerate(words):
        word = word and early(word)
        if word is END or not any(map(str.isalpha, word)):
            stems.append((END, place))
        elif word not in stopped and len(word) >= (2 if recipe.words == "words" else 1):
            stem = (recipe.stemmer and stem_words([word], recipe.stemmer, language)[0]) or word
            stem = fold(stem, language) if recipe.accents == "after" else stem
            stems.append((stem if any(map(str.isalpha, stem)) else END, place))
    return words, stems


def uses(text, recipe, language):
    """The name and the spelling of each use of a candidate."""
    words, stems = stems_of(text, recipe, language)
    found = [(stem, words[place]) for stem, place in stems if stem]
    for (first, start), (second, end) in pairwise(stems):
        if first and second and recipe.bigrams:
            found.append((f"{first} {second}", " ".join(words[start : end + 1])))
    return found


def log_likelihood(both, first, second, total):
    seen = both, first - both, second - both, total - first - second + both
    expected = (r * c / total for r in (first, total - first) for c in (second, total - second))
    return 2 * sum(o * math.log(o / e) for o, e in zip(seen, expected, strict=True) if o)


def plain_terms(texts, recipe, languages):
    """Each document's counts of the chosen terms, each bigram's score, and each term's spelling."""
    found = [uses(text, recipe, code) for text, code in zip(texts, languages, strict=True)]
    totals = Counter(name for own in found for name, _ in own)
    pairs = {name: count for name, count in totals.items() if " " in name}
    firsts, seconds, total = Counter(), Counter(), sum(pairs.values())
    for name, count in pairs.items():
        firsts[name.split()[0]] += count
        seconds[name.split()[1]] += count
    scores, chosen = {}, totals.keys() - pairs.keys()
    for name, count in pairs.items():
        first, second = firsts[name.split()[0]], seconds[name.split()[1]]
        scores[name] = log_likelihood(count, first, second, total)
        attracted = count * total > first * second or not recipe.above_chance
        if scores[name] > recipe.min_llr and count >= recipe.min_bigram_count and attracted:
            chosen.add(name)
    spelled = Counter(use for own in found for use in own)
    worst_first = sorted(spelled, key=lambda use: (-spelled[use], use[1]), reverse=True)
    spellings = {name: spelling for name, spelling in worst_first if name in chosen}
    return [Counter(name for name, _ in own if name in chosen) for own in found], scores, spellings
