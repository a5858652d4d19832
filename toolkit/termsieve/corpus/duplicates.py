"""Mark the documents that are copies, or nearly copies, of an earlier one."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from termsieve.corpus.near_duplicates import Positions, first_equal, first_near_duplicates
from termsieve.progress import progress

MARKS = {"duplicate_of": "duplicate: a copy of ", "near_duplicate_of": "near duplicate: much like "}

# What changes when a text is saved in another format: bullets, quotation marks, invisible
# characters and dashes. A dash before a digit stays, for it may be a minus.
TYPOGRAPHY = re.compile("[-\u2010-\u2015*•◦▪●'\"‘’“”\xad\u200b\ufeff\ue000-\uf8ff](?<!-(?=[0-9]))")


def essence(text: str) -> bytes:
    """What is left of a text without its case, spacing and typography.

    >>> essence("• The “ﬁrst”  well-known\\n-5")
    b'thefirstwellknown-5'
    """
    plain = TYPOGRAPHY.sub("", unicodedata.normalize("NFKC", text).casefold())
    return "".join(plain.split()).encode()


def first_copies(texts: Iterable[str]) -> Positions:
    """For each text, the position of the first that it is a copy of: its own, if there is none.

    Copies have the same ``essence``. An empty text is a copy of nothing.

    >>> first_copies(["Dry soil", "", "DRY  SOIL", ""]).tolist()
    [0, 1, 0, 3]
    """
    essences = np.array([essence(text) for text in texts], dtype=object)
    return np.where(essences == b"", np.arange(len(essences)), first_equal(essences))


def mark_duplicates(documents: pd.DataFrame) -> pd.DataFrame:
    """Add the two columns of marks. The first of a group has none, nor has an empty text."""
    texts = documents["text"].tolist()
    own = np.arange(len(documents))
    original = first_copies(progress(texts, "Finding copies", unit="text"))
    (originals,) = np.nonzero(original == own)
    near = own.copy()
    near[originals] = originals[first_near_duplicates([essence(texts[i]) for i in originals])]

    def ids(positions: Positions, unmarked: Positions) -> pd.api.extensions.ExtensionArray:
        # An index of integers needs a type that can be missing.
        known = (
            documents.index.array
            if documents.index.dtype == "str"
            else pd.array(documents.index.to_numpy())
        )
        return known.take(np.where(positions == unmarked, -1, positions), allow_fill=True)

    return documents.assign(
        duplicate_of=ids(original, own), near_duplicate_of=ids(near[original], original)
    )


def describe_marks(documents: pd.DataFrame) -> pd.Series:
    """Each document's mark in the report's words, or an empty string."""
    copy, near = (words + documents[column].astype("str") for column, words in MARKS.items())
    return copy.fillna(near).fillna("")


def redundant_copies(documents: pd.DataFrame) -> pd.Series:
    """Which documents are copies that bring no new label to their group."""
    is_copy = documents["duplicate_of"].notna()
    group = documents["duplicate_of"].where(is_copy, documents.index)
    label_seen = pd.DataFrame({"group": group, "label": documents["label"]}).duplicated()
    return is_copy & (label_seen | documents["label"].isna())
