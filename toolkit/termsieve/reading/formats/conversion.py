"""One file's bytes to a document."""

import codecs
from collections.abc import Callable

from termsieve.reading.decoding import join_broken_words, tidy
from termsieve.reading.document import Document, Unusable
from termsieve.reading.file_types import file_type
from termsieve.reading.formats.mail import read_mail
from termsieve.reading.formats.office import read_office
from termsieve.reading.formats.pdf import read_pdf
from termsieve.reading.formats.web import read_html, read_markdown

A_TABLE = "unsupported: a table among documents; read or add it by itself"
AN_ARCHIVE = "unsupported: an archive among documents; unpack it, or read or add it by itself"
TEXT_READERS: dict[str, Callable[[str], Document]] = {
    "text": Document,
    "html": read_html,
    "markdown": read_markdown,
}


def convert(data: bytes | Unusable, suffix: str) -> Document | Unusable:
    """Never raises, so that one bad file does not stop the rest."""
    if isinstance(data, Unusable):
        return data
    try:
        text, title, author, caveat = _read(data, suffix)
    except Unusable as reason:
        return Unusable(str(reason))  # afresh: its traceback would keep the file in memory
    except Exception as error:  # each parser fails in ways of its own
        return Unusable(f"damaged: {_one_line(str(error)) or type(error).__name__}")
    text = join_broken_words(tidy(text)).strip()
    if not text:
        return Unusable(f"empty: no text, and it was read only {caveat}" if caveat else "empty")
    return Document(text, _one_line(title), _one_line(author), caveat)


def _read(data: bytes, suffix: str) -> Document:
    kind, text = file_type(data, suffix)
    content = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if kind in ("table", "archive"):
        raise Unusable(A_TABLE if kind == "table" else AN_ARCHIVE)
    if kind in TEXT_READERS:
        return TEXT_READERS[kind](text)
    if kind == "mail":
        return read_mail(text.encode() or content)
    return read_pdf(data) if kind == "pdf" else read_office(content, kind)


def _one_line(text: str) -> str:
    return " ".join(tidy(text).split())
