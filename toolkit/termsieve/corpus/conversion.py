"""One file's bytes to a document. The content decides the format; the extension breaks ties."""

import codecs
import io
import re

import anydoc

from termsieve.corpus.archives import is_archive
from termsieve.corpus.characters import decode, join_broken_words, tidy
from termsieve.corpus.document import (
    LOCKED_BY_OFFICE,
    NEEDS_PASSWORD,
    Document,
    Unusable,
    does_not_open,
)
from termsieve.corpus.mail import is_mail, read_mail
from termsieve.corpus.markup import HTML_START, MARKDOWN_SIGN, read_html, read_markdown
from termsieve.corpus.office import read_office
from termsieve.corpus.pdf import read_pdf

WORKBOOK_FORMATS = ("xlsx", "ods")
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".parquet", *JSON_SUFFIXES}
CODE_SUFFIXES = {
    ".bib",
    ".css",
    ".download",
    ".ini",
    ".ipynb",
    ".js",
    ".py",
    ".svg",
    ".tex",
    ".url",
}
CODE_START = re.compile(r"\s*(<\?xml|<svg|%!PS|#!/|\\documentclass)")

A_TABLE = "unsupported: a table among documents; read or add it by itself"
AN_ARCHIVE = "unsupported: an archive among documents; unpack it, or read or add it by itself"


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
    content = data.removeprefix(codecs.BOM_UTF8).lstrip()
    kind = anydoc.format_from_bytes(content)
    if kind in WORKBOOK_FORMATS:
        raise Unusable(A_TABLE)
    if kind and kind != "pdf":
        return read_office(content, kind)
    promised = anydoc.format_from_extension(suffix)
    if is_archive(io.BytesIO(data)) and not promised:
        raise Unusable(AN_ARCHIVE)
    if kind and (content.startswith(b"%PDF") or b"endobj" in content):  # not a mere mention
        return read_pdf(data)
    if is_mail(content, suffix):  # before decoding: each part has an encoding of its own
        return read_mail(content)
    if content and suffix in TABLE_SUFFIXES:
        raise Unusable(A_TABLE)
    try:
        text = decode(data)
    except Unusable as binary:
        if LOCKED_BY_OFFICE in data:
            raise Unusable(NEEDS_PASSWORD) from binary
        if promised and "image/" not in str(binary):
            raise does_not_open(promised) from binary
        raise
    return _read_text(tidy(text), suffix)


def _read_text(text: str, suffix: str) -> Document:
    if HTML_START.match(text) or (suffix in (".html", ".htm", ".xhtml") and "<" in text):
        return read_html(text)
    if suffix in CODE_SUFFIXES or CODE_START.match(text):
        raise Unusable("unsupported: program code or data")
    if is_mail(message := text.encode(), suffix):  # one that was saved as UTF-16
        return read_mail(message)
    if suffix in (".md", ".markdown", ".rmd", ".qmd") or MARKDOWN_SIGN.search(text):
        return read_markdown(text)
    return Document(text)


def _one_line(text: str) -> str:
    return " ".join(tidy(text).split())
