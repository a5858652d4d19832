"""Which column a user means by a name, or by a word."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from termsieve.arrays import TEXT, Integers, distinct
from termsieve.counting.keys import NONE
from termsieve.terms.columns.glossary import Glossary, is_never_kept, runs_of_forms
from termsieve.terms.columns.merges import Merges


def find(glossary: Glossary, merges: Merges, chosen: Integers, names: tuple[str, ...]) -> Integers:
    """The column that has each name, or else the one that it is read as."""
    found = named(glossary, merges, chosen, names)
    missing = np.flatnonzero(found == NONE)
    found[missing] = read(glossary, merges, tuple(names[place] for place in missing))
    return found


def named(glossary: Glossary, merges: Merges, chosen: Integers, names: tuple[str, ...]) -> Integers:
    """The column that has each name, or NONE. Spellings are looked for among the ``chosen``."""
    if glossary.names_are_keys:
        found = glossary.candidates.keys.find_strings([name.split(" ", 1) for name in names])
    else:
        asked, spellings = pa.array(names, TEXT), glossary.names(chosen)
        hits = np.flatnonzero(pc.is_in(spellings, asked))
        places = pc.index_in(asked, spellings.take(hits)).fill_null(-1).to_numpy()
        found = np.append(chosen.take(hits), NONE)[places]
    return _led(merges, names, found)


def read(glossary: Glossary, merges: Merges, texts: tuple[str, ...]) -> Integers:
    """The column that each text is read as, or NONE."""
    found = glossary.read(texts)
    missing = np.flatnonzero(found == NONE)
    if glossary.tokens.settings.acronyms and len(missing):
        # "ai" finds AI, though "who" does not find WHO.
        lower = tuple(texts[place] for place in missing)
        has_form = np.array([bool(run) for run in runs_of_forms(glossary.typed(lower)[0])])
        is_lower = has_form & [text.islower() for text in lower]
        found[missing[is_lower]] = glossary.read(tuple(texts[p].upper() for p in missing[is_lower]))
    return _led(merges, texts, found)


def _led(merges: Merges, texts: tuple[str, ...], found: Integers) -> Integers:
    """A name that the user gave to a merged term comes first."""
    given = {name: leader for leader, name in merges.names.items()}
    any_case = {name.lower(): leader for name, leader in given.items()}
    columns = (
        given.get(text, any_case.get(text.lower(), NONE) if own == NONE else own)
        for text, own in zip(texts, merges.lead(found).tolist(), strict=True)
    )
    return np.fromiter(columns, np.intp, len(texts))


def meant(glossary: Glossary, merges: Merges, chosen: Integers, words: tuple[str, ...]) -> Integers:
    """The column that each word or phrase means, or NONE.

    A string can be both a word and another word's stem: "experiment" is that of "experimental",
    and "will" that of "Wills". The word is meant.
    """
    by_name = named(glossary, merges, chosen, words)
    if not words or (glossary.tokens.settings.naming == "spelling" and NONE not in by_name):
        return by_name
    found = read(glossary, merges, words)
    if (by_name == NONE).all() and len(glossary.tokens.lexicon.dialects) == 1:
        return found  # every document reads it so
    has_forms = np.any([list(map(bool, runs_of_forms(t))) for t in glossary.typed(words)], axis=0)
    for place, fates in enumerate(glossary.fates(words)):
        word, name = words[place], by_name[place]
        if name != NONE and (glossary.tokens.settings.naming == "spelling" or name in merges.names):
            found[place] = name
        elif is_never_kept(fates):
            found[place] = NONE
        elif name not in (NONE, found[place]) and has_forms[place]:
            is_word = len(fates) > 0 or (" " in word and glossary.has_words((word,)))
            found[place] = found[place] if is_word and found[place] != NONE else name
    return found


def holding(glossary: Glossary, merges: Merges, columns: Integers, text: str) -> Integers:
    """The columns whose terms hold a word or a phrase."""
    keys = glossary.candidates.keys
    members, places = merges.members(columns)
    rows, holds = keys.forms_of(members), np.zeros(len(members), dtype=bool)
    for typed in glossary.typed((text,)):
        [run] = runs_of_forms(typed)
        different, places_in_run = distinct(pa.array(run, TEXT))
        forms = keys.numbers_of(different).take(places_in_run)
        for start in range(rows.shape[1] - len(run) + 1) if run and NONE not in forms else ():
            holds |= (rows[:, start : start + len(forms)] == forms).all(axis=1)
    # The words of a protected phrase, and of a name given by hand, have no forms of their own.
    pattern = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE)
    written = glossary.candidates.protected | merges.names
    holds |= np.isin(members, [column for column, name in written.items() if pattern.search(name)])
    return columns.take(np.unique(places[holds]))
