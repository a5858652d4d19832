"""Mark the documents that are copies, or nearly copies, of an earlier one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from termsieve.corpus.near_duplicates import Positions, first_equal, first_near_duplicates
from termsieve.progress import progress
from termsieve.reading.batch import RECORD_FORMAT

MARKS = {"duplicate_of": "duplicate: a copy of ", "near_duplicate_of": "near duplicate: much like "}

# What changes when a text is saved in another format: bullets, quotation marks, invisible
# characters and dashes. A dash before a digit stays, for it may be a minus.
TYPOGRAPHY = re.compile("[-\u2010-\u2015*•◦▪●'\"‘’“”\xad\u200b\ufeff\ue000-\uf8ff](?<!-(?=[0-9]))")
ASCII_TYPOGRAPHY = b"-*'\" \t\n\v\f\r\x1c\x1d\x1e\x1f"
MINUS = re.compile(rb"-(?=[0-9])")
LOWER_CASE = bytes(range(256)).lower()
SPACE = re.compile(r"\s|\Z")
PIECE_CHARACTERS = 1_000_000


def in_pieces(text: str) -> Iterator[str]:
    """A text cut at spaces, so that work on a very long one takes little memory."""
    start = 0
    while len(text) - start > PIECE_CHARACTERS:
        end = SPACE.search(text, start + PIECE_CHARACTERS).end()  # type: ignore[union-attr]
        yield text[start:end]
        start = end
    yield text[start:]


def essence(text: str) -> bytes:
    """What is left of a text without its case, spacing and typography.

    >>> essence("• The “ﬁrst”  well-known\\n-5")
    b'thefirstwellknown-5'
    """
    if text.isascii():  # the same, several times as fast
        parts = MINUS.split(text.encode())
        return b"-".join([part.translate(LOWER_CASE, ASCII_TYPOGRAPHY) for part in parts])
    folded = (unicodedata.normalize("NFKC", piece).casefold() for piece in in_pieces(text))
    return b"".join("".join(TYPOGRAPHY.sub("", piece).split()).encode() for piece in folded)


def first_copies(texts: Iterable[str]) -> Positions:
    """For each text, the position of the first that it is a copy of: its own, if there is none.

    Copies have the same ``essence``. An empty text is a copy of nothing.

    >>> first_copies(["Dry soil", "", "DRY  SOIL", ""]).tolist()
    [0, 1, 0, 3]
    """
    return _first_of_each(map(essence, texts))


def _first_of_each(essences: Iterable[bytes]) -> Positions:
    first: dict[bytes, int] = {}
    numbered = enumerate(essences)
    return np.array([first.setdefault(key, own) if key else own for own, key in numbered], np.intp)


def mark_duplicates(documents: pd.DataFrame) -> pd.DataFrame:
    """Add the two columns of marks. The first of a group has none, nor has an empty text."""
    texts = documents["text"].tolist()
    own = np.arange(len(documents))
    essences = list(map(essence, progress(texts, "Finding copies", unit="text")))
    original = _first_of_each(essences)
    if RECORD_FORMAT in documents:
        original = _with_same_papers(original, documents)
    (originals,) = np.nonzero(original == own)
    near = own.copy()
    near[originals] = originals[first_near_duplicates([essences[i] for i in originals.tolist()])]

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


def _with_same_papers(original: Positions, documents: pd.DataFrame) -> Positions:
    """Join the groups of records that have one DOI, or one title and year and no two DOIs."""
    fields = documents.reindex(columns=[RECORD_FORMAT, "doi", "title", "year"])
    records = fields.reset_index(drop=True).dropna(subset=RECORD_FORMAT).astype("str")
    letters = records["title"].map(_letters, na_action="ignore").astype("str")
    dois, titles = records["doi"].str.lower(), letters.mask(letters == "") + records["year"]
    titles = titles.mask(dois.groupby(titles).transform("nunique") > 1)  # such as "Editorial"
    links = [(np.arange(len(original)), original)]
    for keys in (dois.dropna(), titles.dropna()):
        links.append((keys.index, keys.index[first_equal(keys.to_numpy())]))
    ends = np.concatenate(links, axis=1)
    graph = sparse.coo_array((np.ones(ends.shape[1]), tuple(ends)))
    graph.resize(len(original), len(original))
    groups = connected_components(graph, directed=False)[1]
    # A record with an abstract stands for its group, so that dropping the others loses no text.
    is_title = (documents["text"] == fields["title"].astype("str")).to_numpy()
    order = np.argsort(is_title, kind="stable")
    firsts: Positions = order[first_equal(groups[order])][np.argsort(order)]
    return firsts


def _letters(title: str) -> str:
    """Databases differ in a title's case, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))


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
