"""The papers' collections, and two that stand in for them."""

import html
import random
import re
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import pandas as pd

from termsieve.arguments import checked
from termsieve.corpus.corpus import Corpus
from termsieve.papers.downloads import Archive, MissingCollectionError, fetch
from termsieve.papers.scipy_manual import scipy_manual

Rows = Iterator[dict[str, object]]


def _zipped(path: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if member.filename.endswith(".txt"):
                yield PurePosixPath(member.filename), archive.read(member)


def _tarred(path: Path) -> Iterator[tuple[PurePosixPath, str]]:
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                yield PurePosixPath(member.name), file.read().decode("latin-1")


def _cbr(path: Path) -> Rows:
    for name, data in _zipped(path):
        prefix = re.split("[-_]", name.name)[0]
        label = "IR" if prefix == "RI" else prefix
        yield {"id": name.name, "text": data.decode("latin-1"), "label": label}


def _newsgroups(path: Path) -> Rows:
    for name, message in _tarred(path):
        body = message.partition("\n\n")[2]  # the headers name the group
        yield {"id": f"{name.parent.name}/{name.name}", "text": body, "label": name.parent.name}


def _news_pt(path: Path) -> Rows:
    for name, data in _zipped(path):
        if "__summarization__" not in name.parts:
            label = name.parent.name
            yield {"id": f"{label}/{name.name}", "text": data.decode("utf-8-sig"), "label": label}


def _reuters(path: Path) -> Rows:
    def inside(tag: str, story: str) -> str:
        match = re.search(f"<{tag}[^>]*>(.*?)</{tag}>", story, re.DOTALL)
        return match[1] if match else ""

    def plain(sgml: str) -> str:
        return html.unescape(re.sub(r"&#\d+;", "", sgml)).strip()

    for name, sgml in _tarred(path):
        stories = re.findall(r"<REUTERS(.*?)>(.*?)</REUTERS>", sgml, re.DOTALL)
        for head, story in stories if name.suffix == ".sgm" else ():
            marks = dict(re.findall(r'(\w+)="(.*?)"', head))
            title, body = plain(inside("TITLE", story)), plain(inside("BODY", story))
            # An unprocessed story has neither, only text.
            text = f"{title}\n\n{body}".strip() or plain(inside("TEXT", story))
            used = marks["TOPICS"] == "YES" and marks["LEWISSPLIT"] != "NOT-USED"
            yield {
                "id": f"{int(marks['NEWID']):05}",
                "text": text,
                "title": title or None,
                "topics": tuple(dict.fromkeys(re.findall("<D>(.*?)</D>", inside("TOPICS", story)))),
                "split": marks["LEWISSPLIT"].lower() if used else "unused",
            }


@dataclass(frozen=True)
class _Collection:
    archive: Archive
    read: Callable[[Path], Rows]
    language: str
    sizes: dict[str, int]  # documents by class, or by split


_GROUPS = """alt.atheism comp.graphics comp.os.ms-windows.misc comp.sys.ibm.pc.hardware
    comp.sys.mac.hardware comp.windows.x misc.forsale rec.autos rec.motorcycles rec.sport.baseball
    rec.sport.hockey sci.crypt sci.electronics sci.med sci.space talk.politics.guns
    talk.politics.mideast talk.politics.misc talk.religion.misc"""

DOWNLOADED = {
    "cbr-ilp-ir-son": _Collection(
        Archive(
            "cbr-ilp-ir-son.zip",
            "https://raw.githubusercontent.com/Rodarc20/NJ-VR/03b1a24c25f2a0ca1a2c5c45076b38141ec86c8d"
            "/Content/Resources/cbr-ilp-ir-son/cbr-ilp-ir-son.zip",
            "b6d3fe7cac1292b41ecf46ea5370bd6af29853d948ed69a9cd5446cce81aeabd",
        ),
        _cbr,
        "en",
        {"CBR": 276, "ILP": 119, "IR": 179, "SON": 101},
    ),
    "20newsgroups": _Collection(
        Archive(
            "20news-19997.tar.gz",
            "https://people.csail.mit.edu/jrennie/20Newsgroups/20news-19997.tar.gz",
            "ab7bbf82b7831f7dbb1a09d9312f66fa78565c8de25526999b0d66f69d37e414",
        ),
        _newsgroups,
        "en",
        dict.fromkeys(_GROUPS.split(), 1000) | {"soc.religion.christian": 997},
    ),
    "reuters": _Collection(
        Archive(
            "reuters21578.tar.gz",
            "https://kdd.ics.uci.edu/databases/reuters21578/reuters21578.tar.gz",
            "3bae43c9b14e387f76a61b6d82bf98a4fb5d3ef99ef7e7075ff2ccbcf59f9d30",
        ),
        _reuters,
        "en",
        {"train": 9603, "test": 3299, "unused": 8676},
    ),
    "news-pt": _Collection(
        Archive(
            "news-pt-br.zip",
            "https://github.com/mauricio-seiji/Dataset-news-articles-pt-br/archive"
            "/f84986779c20b0413c458ed7aa392e90a5f95c7b.zip",
            None,
        ),
        _news_pt,
        "pt",
        {"ciencia e tecnologia": 100, "economia": 97, "entretenimento": 100}
        | {"esportes": 103, "politica": 100},
    ),
}

# The paper's draw is unknown, and one encoded picture adds thousands of words to a draw.
# Of the seeds 0 to 20, this one gives the median number of stems.
SAMPLE_SEED = 17

TITLES = {
    "cbr-ilp-ir-son": "CBR-ILP-IR-SON",
    "20newsgroups": "20 Newsgroups",
    "20newsgroups-sample": "20 Newsgroups sample",
    "reuters": "Reuters-21578",
    "news-pt": "Portuguese news (stand-in for IFM)",
    "scipy-manual": "SciPy manual",
}


def title(name: str) -> str:
    """A collection's title. A user's own collection goes by its name."""
    return TITLES.get(name, name)


@checked
def load_collection(name: str = "scipy-manual") -> Corpus:
    """The collection of this ``name``, with nothing discarded.

    The names are cbr-ilp-ir-son, 20newsgroups, 20newsgroups-sample, reuters, news-pt and
    scipy-manual. All but the last are downloaded once, or taken from ``TERMSIEVE_DATA``.
    """
    if name not in TITLES:
        raise ValueError(f"Unknown collection {name!r}. Choose from {', '.join(TITLES)}.")
    if name == "scipy-manual":
        return Corpus.from_frame(scipy_manual().assign(language="en"))
    frame = _downloaded(name.removesuffix("-sample"))
    if name.endswith("-sample"):
        draws = random.Random(SAMPLE_SEED)  # random() is the sequence that Python promises to keep
        order = pd.Series([draws.random() for _ in frame.index], frame.index)
        frame = frame[order.groupby(frame["label"]).rank() <= 50]
    return Corpus.from_frame(frame)


@checked
def load_available(*names: str, tell: Callable[[str], object] = print) -> dict[str, Corpus]:
    """The collections of these ``names`` that can be had, or else the SciPy manual.

    ``tell`` is called with a line on each.
    """
    corpora = {}
    for name in names:
        try:
            corpora[name] = load_collection(name)
        except MissingCollectionError as error:
            tell(str(error))
    corpora = corpora or {"scipy-manual": load_collection("scipy-manual")}
    for name, corpus in corpora.items():
        tell(f"Using {TITLES[name]}: {len(corpus):,} documents.")
    return corpora


def _downloaded(name: str) -> pd.DataFrame:
    collection = DOWNLOADED[name]
    path = fetch(name, collection.archive)
    advice = f"Delete it, or replace it with {collection.archive.url}."
    try:
        rows = list(collection.read(path))
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError, ValueError):
        raise MissingCollectionError(f"{name} is missing: {path} is damaged. {advice}") from None
    sizes = Counter(row.get("label", row.get("split")) for row in rows)
    if sizes != collection.sizes:
        raise MissingCollectionError(
            f"{name} is missing: {path} has the wrong number of documents in some classes "
            f"({len(rows):,} in all). {advice}"
        )
    return pd.DataFrame(rows).set_index("id").sort_index().assign(language=collection.language)
