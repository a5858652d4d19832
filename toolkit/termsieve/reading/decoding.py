"""Bytes to text, and the mending of what typesetting did to it."""

import re
import unicodedata

import chardet

from termsieve.reading.document import Unusable

LIGATURE = re.compile("[\ufb00-\ufb06]")
LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
INVISIBLE = re.compile("\xad\n?|[\u200b\ufeff\ufffe]|\x1b\\[[0-9;]*m")  # the last: terminal colours
ODD_SPACE_OR_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\xa0\ud800-\udfff]")
LINE_END_HYPHEN = re.compile(r"[-\u2010](?<=[^\W\d_].)[ \t]*\n[ \t]*(?=([^\W\d_]))")


def decode(data: bytes) -> str:
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )
    if found["encoding"] is None:
        raise Unusable(f"unsupported: not a text document ({found['mime_type']})")
    return data.decode(found["encoding"], errors="replace")


def decode_name(raw: bytes, legacy: str) -> str:
    """A file's name or a mail's header: too short for detection, and either UTF-8 or ``legacy``."""
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode(legacy, errors="replace")


def tidy(text: str) -> str:
    """One kind of line end, composed accents, and no ligatures or control characters."""
    text = ODD_SPACE_OR_CONTROL.sub(" ", INVISIBLE.sub("", LINE_END.sub("\n", text)))
    text = LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def join_broken_words(text: str) -> str:
    r"""Remove the hyphen at a line's end, where the word goes on in lower case.

    >>> join_broken_words("classi-\nfier, Anglo-\nSaxon")
    'classifier, Anglo-\nSaxon'
    """
    return LINE_END_HYPHEN.sub(lambda found: "" if found[1].islower() else found[0], text)
