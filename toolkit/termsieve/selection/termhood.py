"""How much a term belongs to a field's own vocabulary. It needs no tagger."""

from dataclasses import dataclass

import numpy as np

from termsieve.arrays import Floats, Integers, Mask

RARE = 1e-6  # the share of general text below which no word counts as rarer
ODD = 0.2  # what is left of the score of a term that no field would claim


@dataclass(frozen=True)
class Evidence:
    """What the text says of each term, and of each word that terms are made of."""

    words: Integers  # by term: a row of its words, filled up with -1
    others: Integers  # by term: its linking words, letters and numbers
    contexts: Integers  # by term: the different surroundings that it has
    closing: Integers  # by term: the uses that end a noun phrase
    uses: Integers  # by word
    general: Floats  # by word: its share of general text
    determined: Integers  # by word: the uses that follow an article or a linking word
    common: Integers  # by word: the uses that are written as a common noun is
    is_odd: Mask  # by word
    is_reporting: Mask  # by word: any paper uses it, as "approach" or "figure"
    length: int  # of the text, in words


def termhood(evidence: Evidence, tf: Integers, df: Integers) -> Floats:
    """The square root of a product, in which each factor asks one question.

    - *Is it used in many ways?* Its different contexts, times their share of its uses, so that a
      paragraph that is copied counts for nothing. With several words it is squared.
    - *Is it the field's own?* How much commoner its words are here than in general language: the
      geometric mean of their mean and their least.
    - *Is it a noun phrase?* The share of its uses that end one, and the share of its words' uses
      that follow an article or a linking word.
    - *Is it no name?* The share of uses without a capital, for the word that has the least.
    - *Is it no one document's?* For a word, the square root of its documents over its uses.

    Each linking word, letter or number in it divides the score by e. A term keeps a fifth of its
    score if it holds a symbol, a numeral or a date, or only words such as "proposed approach".
    """
    e = evidence

    def by_term(values: Floats) -> tuple[Floats, Floats]:
        """The mean and the least of a logarithm over each term's words."""
        own, has = values.take(e.words), e.words >= 0
        least = own.min(axis=1, where=has, initial=values.max(initial=0))
        return own.sum(axis=1, where=has) / has.sum(axis=1).clip(1), least

    is_word = (e.words >= 0).sum(axis=1) == 1
    variety = np.log(e.contexts.clip(1) ** 2 / tf.clip(1))
    logarithm = (
        np.where(is_word, variety + np.log(df.clip(1) / tf.clip(1)) / 2, 2 * variety)
        + np.mean(by_term(np.log(e.uses.clip(1) / e.length / (e.general + RARE))), axis=0)
        + _log_share(e.closing, tf)
        + by_term(_log_share(e.determined, e.uses))[0]
        + by_term(_log_share(e.common, e.uses))[1]
    )
    is_odd = (by_term(e.is_odd * 1.0)[0] > 0) | (by_term(e.is_reporting * 1.0)[0] == 1)
    scores: Floats = np.exp(logarithm / 2 - e.others) * np.where(is_odd, ODD, 1)
    return scores


def _log_share(some: Integers, uses: Integers) -> Floats:
    """It is 0 where the language or the text gives no such sign, such as articles."""
    shares: Floats = np.log((some + 0.5) / (uses + 1)) * some.any()
    return shares
