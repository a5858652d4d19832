"""Tell what a file is. Its content decides, and its extension breaks ties."""

import codecs
import io
import re
import zipfile
from collections.abc import Collection
from contextlib import suppress
from typing import BinaryIO, NamedTuple

import anydoc

from termsieve.reading.decoding import decode
from termsieve.reading.document import LOCKED_BY_OFFICE, NEEDS_PASSWORD, Unusable, does_not_open
from termsieve.reading.sources.archives import ZIP_SIGNATURES, unpacked_start
from termsieve.reading.tables.headers import column_key, format_of_table

TABLE_TYPES = {"delimited", "workbook", "json", "parquet", "html table"}
RECORD_TYPES = {"RIS", "MEDLINE", "Web of Science", "BibTeX"}

ARCHIVE_SUFFIXES = {".zip", ".tar", ".tgz", ".tbz2", ".txz", ".gz", ".bz2", ".xz"}
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".parquet", *JSON_SUFFIXES, *WORKBOOK_SUFFIXES}
RECORD_SUFFIXES = {".ris", ".bib", ".bibtex", ".nbib", ".ciw"}
CODE_SUFFIXES = {".css", ".download", ".ini", ".ipynb", ".js", ".py", ".svg", ".tex", ".url"}
MARKDOWN_SUFFIXES = {".md", ".markdown", ".rmd", ".qmd"}

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # DOC, XLS, and any Office file under a password
OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/container.xml"}
CODE_START = re.compile(r"\s*(<\?xml|<svg|%!PS|#!/|\\documentclass)")
JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
HTML_START = re.compile(
    r"\s*+(?>(?:<\?xml.*?>|<!--.*?-->)\s*)*+"
    r"<(!doctype\s+html|html|head|meta|title|script|style|body|article|div|table|ul|h\d|p)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
MARKDOWN_LINK = re.compile(r"\]\(https?://")

# Databases put a few lines of their own above the first record, and BibTeX may have comments.
PREAMBLE = re.compile(r"(?:\s++|%.*+|@(?i:comment|string|preamble)[^@]*+)*+")
PREAMBLE_CHARACTERS = 300
FIRST_RECORD = re.compile(
    r"""^[ \t]*+(?:
        (TY\ {1,2}-\ *+\w.*+\s++(?:.*+\n)?[A-Z][A-Z0-9]\ {1,2}-)
      | (PM(?:ID-|C\ -)\ *+\w++\s++[A-Z]{2,4}\ *-)
      | ((?:FN\ .*+\s++VR\ [\d.]++|PT\ [A-Z]\ *+)\n\s*+[A-Z][A-Z0-9]\ )
      | (@[A-Za-z]++\ *+[{(][^\n=]*+\s*+[\w-]*+\s*+=)
    )""",
    re.MULTILINE | re.VERBOSE,
)
ENDNOTE_START = re.compile(r"\s*%0 .+\n%[A-Z] ")
FORMATS_OF_FIRST_RECORD = ("RIS", "MEDLINE", "Web of Science", "BibTeX")

HEADER_BLOCK = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t]+\S.*\n)*+)++")
HEADER_NAME = re.compile(rb"^(?!x-)([\w-]+):", re.MULTILINE)
WRITTEN_BY_MAILERS = {b"message-id", b"mime-version", b"newsgroups", b"return-path"}
USUAL_HEADERS = re.compile(
    rb"from|to|cc|bcc|subject|date|sent|received|sender|importance|attachments|organization|lines"
    rb"|references|distribution|keywords|summary|.*reply-to|content-.*|nntp-.*"
)


class Content(NamedTuple):
    """A file's type, with its text if it is of a type that is text, or else its bytes."""

    type: str
    data: bytes = b""
    text: str = ""
    encoding: str = ""


def identify(
    data: bytes, suffix: str, encoding: str | None = None, columns: Collection[str] = ()
) -> Content:
    """``columns`` are names that show a text file to be a table, besides ``text``."""
    trimmed = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if found := _binary_type(trimmed, suffix):
        return Content(found, data if found == "pdf" else trimmed)
    if suffix not in TABLE_SUFFIXES and _is_mail(trimmed, suffix):
        return Content("mail", trimmed)  # not decoded: each part has an encoding of its own
    try:
        text, encoding = decode(data, encoding)
    except Unusable as binary:
        promised = anydoc.format_from_extension(suffix)
        if promised and "image/" not in str(binary):
            raise does_not_open(suffix[1:]) from binary
        raise
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    text = text.removesuffix("\x1a")
    found = _text_type(text, suffix, columns)
    if found == "text" and _is_mail(text[:10_000].encode(), suffix):  # one saved as UTF-16
        return Content("mail", text.encode())
    return Content(found, text=text, encoding=encoding)


def is_archive(stream: BinaryIO, suffix: str) -> bool:
    """Whether a file is a zip or tar of other files, and no document that is packed as a zip."""
    try:
        head = unpacked_start(stream, 262)
    except Unusable:
        return suffix not in TABLE_SUFFIXES  # opening it will name the damage
    if not head.startswith(ZIP_SIGNATURES):
        return head[257:] == b"ustar" or (suffix in (".tar", ".tgz") and b"\0" in head[:100])
    with suppress(Exception):  # a damaged zip goes by its extension
        return OFFICE_PARTS.isdisjoint(zipfile.ZipFile(stream).namelist())
    return not anydoc.format_from_extension(suffix)


def _binary_type(data: bytes, suffix: str) -> str | None:
    found = anydoc.format_from_bytes(data)
    if found in ("xlsx", "ods"):
        return "workbook"
    if found and (found != "pdf" or data.startswith(b"%PDF") or b"endobj" in data):
        return found  # and not a text that merely mentions PDF's signature
    if data.startswith(b"PAR1\x15"):
        return "parquet"
    if data.startswith(OLE_SIGNATURE) and LOCKED_BY_OFFICE in data:
        raise Unusable(NEEDS_PASSWORD)
    if is_archive(io.BytesIO(data), suffix):
        return "archive"
    is_package = data.startswith((OLE_SIGNATURE, *ZIP_SIGNATURES))
    return "workbook" if is_package and suffix in TABLE_SUFFIXES else None


def _text_type(text: str, suffix: str, columns: Collection[str]) -> str:
    if found := _record_type(text, suffix):
        return found
    if HTML_START.match(text) or (suffix in (".html", ".htm", ".xhtml") and "<" in text):
        if suffix not in TABLE_SUFFIXES:
            return "html"
        if re.search("(?i)<table", text):
            return "html table"
    if suffix in WORKBOOK_SUFFIXES and CODE_START.match(text):
        raise Unusable("unsupported: an XML spreadsheet; save it as XLSX or CSV")
    if suffix in CODE_SUFFIXES or CODE_START.match(text):
        raise Unusable("unsupported: program code or data")
    if suffix in JSON_SUFFIXES or JSON_START.match(text):
        return "json"
    if suffix in TABLE_SUFFIXES or _starts_with_header(text, columns):
        return "delimited"
    if (suffix in RECORD_SUFFIXES and text.strip()) or ENDNOTE_START.match(text):
        raise Unusable("unsupported: no records in a known format; export them as RIS or BibTeX")
    has_sign = text.startswith("---\ntitle:") or MARKDOWN_LINK.search(text)
    return "markdown" if suffix in MARKDOWN_SUFFIXES or has_sign else "text"


def _record_type(text: str, suffix: str) -> str | None:
    """The format of the records that a text starts with. Prose that quotes one has none."""
    start = PREAMBLE.match(text).end()  # type: ignore[union-attr]
    end = len(text) if suffix in RECORD_SUFFIXES else start + 2 * PREAMBLE_CHARACTERS
    found = FIRST_RECORD.search(text, text.rfind("\n", 0, start) + 1, end)
    if found and (suffix in RECORD_SUFFIXES or found.start() - start < PREAMBLE_CHARACTERS):
        return FORMATS_OF_FIRST_RECORD[(found.lastindex or 0) - 1]
    return None


def _starts_with_header(text: str, columns: Collection[str]) -> bool:
    first_line = text[:3000].lstrip().partition("\n")[0]
    cells = re.split("[\t;,|]", first_line.replace('"', ""))
    if len(cells) < 2 or ", " in first_line:
        return False
    names = set(map(column_key, cells))
    return bool(names & {"text", *map(column_key, columns)} or format_of_table(names))


def _is_mail(data: bytes, suffix: str) -> bool:
    """Tell a message from notes that merely begin with lines such as ``Date: Monday``.

    In a transcript every line looks like a header, and would be lost as one.
    """
    block = HEADER_BLOCK.match(data)
    if not block:
        return False
    names = set(HEADER_NAME.findall(block[0].lower()))
    if suffix == ".eml" or (len(names) > 1 and names & WRITTEN_BY_MAILERS):
        return True
    usual = set(filter(USUAL_HEADERS.fullmatch, names))
    is_headers = usual == names or (len(usual) > 3 and b"@" in block[0])
    has_body = re.match(rb"[ \t\r]*\n\s*\S", data[block.end() :])
    return {b"from", b"subject"} <= names and is_headers and bool(has_body)
