"""What can become of a word."""

from enum import IntEnum


class Fate(IntEnum):
    """In the order in which the rules apply. A word's code is its form, or else minus its fate."""

    KEPT = 0
    REFERENCE = 1
    COPYRIGHT = 2
    QUOTE = 3
    SIGNATURE = 4
    ADDRESS = 5
    TOO_LONG = 6
    NUMBER = 7
    NEGATION = 8
    # From here on, a bigram under ``phrases="bridged"`` spans them.
    STOP_WORD = 9
    TOO_SHORT = 10
    STOP_PHRASE = 11
    PROTECTED = 12

    @property
    def label(self) -> str:
        return "stop word" if self is Fate.STOP_PHRASE else self.name.lower().replace("_", " ")


# The recipe's ``skip`` lists these names.
SKIPPABLE = {
    "addresses": Fate.ADDRESS,
    "copyright": Fate.COPYRIGHT,
    "quotes": Fate.QUOTE,
    "references": Fate.REFERENCE,
    "signatures": Fate.SIGNATURE,
}
PASSAGES = (Fate.REFERENCE, Fate.COPYRIGHT, Fate.QUOTE, Fate.SIGNATURE)
