"""Bytes to text, and the mending of what other programs did to it."""

import re
import unicodedata

import chardet
import ftfy
from chardet import EncodingEra

from termsieve.reading.document import Unusable

ERAS = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC
# UTF-8 with one stray byte is often taken for these rare ones, and ftfy cannot undo that.
NEVER_GUESSED = [
    *(f"iso8859-{part}" for part in (3, 4, 5, 6, 10, 14, 15, 16)),
    *(f"mac-{script}" for script in ("cyrillic", "greek", "iceland", "latin2", "turkish")),
    *("cp874", "tis-620"),
]

# In no encoding that ftfy undoes is Portuguese "çã" or "çõ" a sequence of UTF-8.
MAYBE_MOJIBAKE = re.compile("[\x80-\u25ff][^\0-\x7f](?<!ç[ãõ])|[ÂÃ] |[\x80-\x9f]")
PRINTABLE = bytes([*b"\t\n", *range(0x20, 0x7F)])
LIGATURE = re.compile("[\ufb00-\ufb06]")
LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
INVISIBLE = re.compile("\xad\n?|[\u200b\ufeff\ufffe]|\x1b\\[[0-9;]*m")  # the last: terminal colours
ODD_SPACE_OR_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\xa0\ud800-\udfff]")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if encoding is None:
        found = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            prefer_superset=True,
            encoding_era=ERAS,
            exclude_encodings=NEVER_GUESSED,
        )
        if (encoding := found["encoding"]) is None:
            raise Unusable(f"unsupported: not a text document ({found['mime_type']})")
    return data.decode(encoding, errors="replace").removeprefix("\ufeff"), encoding


def decode_name(raw: bytes, legacy: str) -> str:
    """A file's name or a mail's header: too short for detection, and either UTF-8 or ``legacy``."""
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode(legacy, errors="replace")


def tidy(text: str) -> str:
    """One kind of line end, composed accents, and no mojibake, ligatures or control characters.

    >>> tidy("The ﬁrst cafÃ©\\r\\n")
    'The first café\\n'
    """
    if text.isascii():
        if not text.encode().translate(None, PRINTABLE):
            return text
    elif MAYBE_MOJIBAKE.search(text):
        text = "\n".join(map(_without_mojibake, text.split("\n")))
    text = ODD_SPACE_OR_CONTROL.sub(" ", INVISIBLE.sub("", LINE_END.sub("\n", text)))
    text = LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def _without_mojibake(line: str) -> str:
    return ftfy.fix_encoding(line) if MAYBE_MOJIBAKE.search(line) else line
