"""The default recipe, stated a word and a phrase at a time: its oracle.

It shares only the tables of words (stop lists, grammar, dictionaries) with the engine.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby

import pyarrow as pa

from termsieve.language import grammar, lemmas
from termsieve.language.stop_words import stop_list
from tests.counting.plain_rules import fold, log_likelihood

NUMBERED = {"type", "tipo"}
ELIDED = {"l", "d", "qu", "t", "s", "c"}
STRESSED = {"the", "and", "of", "is", "was"}
HYPHEN = re.compile(r"-( *\n *)?")


@dataclass
class Word:
    text: str
    gap: str  # the one after it
    fate: str = "kept"
    form: str = ""
    shown: str = ""
    shouted: bool = False
    spans_lines: bool = False


def is_one_word(left, gap, right):
    if gap == "'":
        return not (left.lower() in ELIDED and right[0].lower() in "aeiouhé")
    if HYPHEN.fullmatch(gap):
        broken = "\n" in gap and left[-1].isalpha() and right[0].islower()
        labelled = right[0].isdigit() and not left.isdigit() and left.lower() not in NUMBERED
        return broken or labelled or (left.isdigit() and len(left) <= 2 and right.isupper())
    if gap == ".":
        initials = len(left) == len(right) == 1 and (left + right).isalpha() and left.isascii()
        return initials or (left[-1].isdigit() and right[0].isdigit())
    short = max(len(left), len(right)) <= 2 and (left + right).isalpha()
    return gap == "_" or (gap == "&" and short)


def words_of(text):
    address = r"https://[\w./]*\w|[\w.]+@[\w.]*\w|@\w+"
    pieces = re.findall(rf"({address}|C\+\+|[^\W_]+)((?:(?!@\w)[\W_])*)", text)
    words, last = [], None
    for piece, gap in pieces:
        if words and is_one_word(last, words[-1].gap, piece):
            broken = "\n" in words[-1].gap and last[-1].isalpha() and piece[0].islower()
            words[-1].text += ("" if broken else words[-1].gap.strip()) + piece
            words[-1].spans_lines |= "\n" in words[-1].gap
            words[-1].gap = gap
        else:
            words.append(Word(piece, gap, "address" if re.fullmatch(address, piece) else "kept"))
        last = piece
    return words


def base_form(word, language):
    words = lemmas.with_accents(pa.array([word], pa.large_string()), language)
    return lemmas.without_idle_accents(lemmas.base_forms(words, language), language)[0].as_py()


def is_dotted(word):
    return bool(re.fullmatch(r"[A-Za-z](\.[A-Za-z])+", word.text))


def judge(words, language):
    stops = stop_list(language) | ({"us"} if language == "en" else set())
    spared = STRESSED if language == "en" else grammar.links(language) | grammar.articles(language)

    def is_ordinary(text):
        return text.lower() in stops or lemmas.is_word(text.lower(), language)

    def is_acronym(word):
        lower = word.text.lower()
        function_word = lower in spared | grammar.negations(language)
        long_stop = lower in stops and len(lower) > 3
        return re.fullmatch(r"[A-Z]{2,4}('?s)?", word.text) and not function_word and not long_stop

    def is_stressed(word):
        capitals = word.text.isupper() and word.text.isalpha() and len(word.text) > 1
        return capitals and not is_acronym(word) and is_ordinary(word.text)

    numbers = [sum("\n" in w.gap for w in words[:place]) for place in range(len(words))]
    for _, own in groupby(zip(numbers, words, strict=True), lambda pair: pair[0]):
        line = [word for _, word in own]
        in_capitals = not any(c.islower() for word in line for c in word.text)
        stretches = [[]]
        for word in line:
            stretches += [[]] * any(map(str.islower, word.text))
            stretches[-1].append(word)
            stretches += [[]] * (word.gap not in (" ", "-", "'"))
        for stretch in stretches:
            for word in stretch:
                word.shouted = in_capitals or any(map(is_stressed, stretch))

    for word in words:
        lower = word.form = word.text.lower()
        titled = word.text[0].isupper() and word.text[1:].islower()
        word.shown = lower if titled or is_stressed(word) else word.text
        if word.fate == "address":
            continue
        if lower in grammar.negations(language):
            word.fate, word.form = "negation", fold(lower)
        elif lower in stops or word.text in ("e.g", "i.e"):
            word.fate = "stop word"
        elif not any(map(str.isalpha, lower)):
            word.fate = "number"
        elif len(lower) == 1:
            word.fate = "too short"
        else:
            word.form = base_form(lower.replace("-", ""), language)
        if word.fate == "stop word" and len(lower) == 1 and word.shouted and lower != "i":
            word.shown = lower
        if is_acronym(word) or (is_dotted(word) and word.fate == "kept"):
            letters = re.sub(r"\.|(?<=[A-Z]{2})'?s$", "", word.text)
            form = letters.upper() if is_ordinary(letters) else letters.lower()
            if is_dotted(word) or not word.shouted:
                word.fate, word.form = "kept", form
                word.shown = word.text + "." * is_dotted(word)
            elif (word.fate, word.form) != ("kept", form):
                word.shown = lower


def read(text, language):
    """A document's words. A line that starts with ">" is quoted, and "-- " starts a signature."""
    words = words_of(text)
    judge(words, language)
    passage, before = None, "\n" + re.match(r"(?:(?!@\w)[\W_])*", text)[0]
    for word in words:
        if "\n-- \n" in before:
            passage = "signature"
        elif "\n" in before and passage != "signature":
            passage = "quote" if before.rpartition("\n")[2].startswith(">") else None
        word.fate, before = passage or word.fate, word.gap
        passage = None if word.spans_lines and passage == "quote" else passage
    return words


def spelled_gap(word, following):
    """How a phrase shows the gap between two words, or None if none spans it."""
    if HYPHEN.fullmatch(word.gap) or word.gap == "'":
        return word.gap[0]
    titled = following.text[0].isupper() and following.text[1:].islower()
    if word.gap == ". " and is_dotted(word) and word.fate == "kept" and not titled:
        return " "
    return " " if word.gap in (" ", "\n") else None


def runs(words, language):
    """Stretches in which phrases lie. Each link is (word, the gap after, may start, may end)."""
    gaps = [*map(spelled_gap, words, words[1:]), None]
    run, links = [], grammar.links(language)

    def before(place, steps=1):
        tied = place >= steps and None not in gaps[place - steps : place]
        return words[place - steps] if tied else Word("", "", "none")

    def is_link(word):
        return word.fate == "stop word" and word.form in links

    for place, word in enumerate(words):
        previous, stop = before(place), word.fate == "stop word"
        hyphen_after = bool(HYPHEN.fullmatch(word.gap)) and place + 1 < len(words)
        hyphen_before = place > 0 and gaps[place - 1] == "-"
        small = word.fate == "number" and len(word.text) <= 2
        negated = previous.fate == "negation" or (
            previous.fate == "stop word" and before(place, 2).fate == "negation"
        )
        definite = word.form in grammar.articles(language) and word.text[0] not in "uA"
        article = definite and language in grammar.HEAD_FIRST and is_link(previous)
        inner = is_link(word) or (stop and (negated or article))
        compound = (stop or small) and (hyphen_after or hyphen_before) and not is_link(word)
        capital = stop and len(word.text) == 1 and word.text.isupper() and not word.shouted
        label = previous.fate == "kept" and (
            (small and word.gap not in (",", "/", "% ") and not hyphen_after)
            or (capital and (word.text != "I" or previous.text.lower() in NUMBERED))
        )
        outer = word.fate in ("kept", "too short") or compound
        if run and (word.fate == "negation" or not (outer or inner or label)):
            yield run
            run = []
        if outer or inner or label or word.fate == "negation":
            starts = (outer or word.fate == "negation") and not hyphen_before
            run.append((word, gaps[place], starts, (outer or label) and not hyphen_after))
            if gaps[place] is None:
                yield run
                run = []


def plain_terms(documents, language, recipe):
    """Each document's counts by name, and each candidate phrase's log-likelihood by its forms."""
    rows, totals, whole, spellings = [], Counter(), Counter(), defaultdict(Counter)
    for words in documents:
        rows.append(Counter())
        for run in runs(words, language):
            for start in range(len(run)):
                for stop in range(start + 1, min(len(run), start + recipe.longest_phrase + 1) + 1):
                    span = run[start:stop]
                    key = tuple((word.form, word.fate == "kept") for word, *_ in span)
                    rows[-1][key] += 1
                    whole[key] += span[0][2] and span[-1][3] and any(kept for _, kept in key)
                    inside = "".join(word.shown + gap for word, gap, *_ in span[:-1])
                    spellings[key][inside + span[-1][0].shown] += 1
        totals += rows[-1]

    def size(key):
        return sum(kept for _, kept in key)

    def is_sound(key):
        return totals[key] > 1 and whole[key] >= totals[key] / 5

    def commonest_around(key, counts):
        """The uses of the commonest longer phrase that holds this one, of those that count."""
        around = [other for other in totals if key in (other[1:], other[:-1]) and totals[other] > 1]
        uses = (totals[o] if counts(o) else commonest_around(o, counts) for o in around)
        return max(uses, default=0)

    def is_term(key):
        return is_sound(key) and len(key) <= recipe.longest_phrase and not is_fragment(key)

    def is_fragment(key):
        outside = totals[key] - commonest_around(key, is_term if size(key) == 1 else is_sound)
        return min(whole[key], outside) < totals[key] / 5

    total = sum(count for key, count in totals.items() if len(key) == 1)
    chosen, scores = {key for key in totals if len(key) == size(key) == 1}, {}
    for key, count in totals.items():
        if 1 < len(key) <= recipe.longest_phrase and whole[key]:
            margins = [(totals[key[:cut]], totals[key[cut:]]) for cut in (1, len(key) - 1)]
            scores[key] = min(log_likelihood(count, *own, total) for own in margins)
            attracted = all(count * total > first * second for first, second in margins)
            passes = size(key) == 1 or (scores[key] > recipe.min_llr and attracted)
            if passes and count >= recipe.min_bigram_count and not is_fragment(key):
                chosen.add(key)

    def name(key):
        own = spellings[key]
        return min(own, key=lambda text: (-own[text], text.isascii(), len(text), text))

    named = [{name(key): count for key, count in row.items() if key in chosen} for row in rows]
    return named, sorted(max(score, 0) for score in scores.values())
