"""Find the passages that are not the author's own text, in a whole shard's UTF-8 bytes."""

from collections.abc import Collection

import numpy as np

from termsieve.arrays import Integers
from termsieve.tokens.fates import Fate
from termsieve.tokens.passages.copyright import copyright_notices
from termsieve.tokens.passages.lines import Lines
from termsieve.tokens.passages.references import reference_lists
from termsieve.tokens.passages.replies import quotations, signatures

_FINDERS = {
    Fate.COPYRIGHT: copyright_notices,
    Fate.REFERENCE: reference_lists,
    Fate.SIGNATURE: signatures,
    Fate.QUOTE: quotations,
}


def find_passages(fates: Collection[Fate], text: bytes, offsets: Integers) -> Integers:
    """A row for each passage: its start, stop and fate. Documents start at the ``offsets``."""
    lines = Lines(text, offsets)
    spans = {fate: find(lines) for fate, find in _FINDERS.items() if fate in fates}
    return np.vstack([
        np.insert(np.array(own, np.int64).reshape(-1, 2), 2, fate, axis=1)
        for fate, own in spans.items()
    ])  # fmt: skip
