"""Tell what a file is. Its content decides, and its extension breaks ties."""

import codecs
import re

import anydoc

from termsieve.reading.decoding import decode, tidy
from termsieve.reading.document import LOCKED_BY_OFFICE, NEEDS_PASSWORD, Unusable, does_not_open

ZIP_SIGNATURES = (b"PK\3\4", b"PK\5\6")
WORKBOOK_SIGNATURES = (*ZIP_SIGNATURES, b"\xd0\xcf\x11\xe0")
OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/container.xml"}
ARCHIVE_SUFFIXES = {".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz"}
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".parquet", *JSON_SUFFIXES}
CODE_SUFFIX = re.compile(r"\.(bib|css|download|ini|ipynb|js|py|svg|tex|url)")
CODE_START = re.compile(r"\s*(<\?xml|<svg|%!PS|#!/|\\documentclass)")
JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
TEXT_HEADER = re.compile(r'(?i)(?=.*[\t;,|])(.*[\t;,|])?[ "]*text[ "]*([\t;,|\n]|$)')
HTML_START = re.compile(
    r"\s*+(?>(?:<\?xml.*?>|<!--.*?-->)\s*)*+"
    r"<(!doctype\s+html|html|head|meta|title|script|style|body|article|div|table|ul|h\d|p)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
MARKDOWN_SIGN = re.compile(r"\A# \S|\A---\ntitle:|\]\(https?://")
HEADER_BLOCK = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t]+\S.*\n)*+)++")
HEADER_NAME = re.compile(rb"^([\w-]+):", re.MULTILINE)
WRITTEN_BY_MAILERS = {b"message-id", b"mime-version", b"newsgroups", b"received", b"return-path"}
SHOWN_TO_READERS = set(
    b"from to cc bcc reply-to subject date sent importance attachments organization lines".split()
)


def file_type(data: bytes, suffix: str) -> tuple[str, str]:
    """The name of the file's type, and its text if it is of a type that is text."""
    content = data.removeprefix(codecs.BOM_UTF8).lstrip()
    kind = anydoc.format_from_bytes(content)
    if kind and (kind != "pdf" or content.startswith(b"%PDF") or b"endobj" in content):
        return "table" if kind in ("xlsx", "ods") else kind, ""
    if is_archive(data, suffix):
        return "archive", ""
    if is_mail(content, suffix):  # before decoding: each part has an encoding of its own
        return "mail", ""
    if content and suffix in TABLE_SUFFIXES:
        return "table", ""
    try:
        text = tidy(decode(data))
    except Unusable as binary:
        if LOCKED_BY_OFFICE in data:
            raise Unusable(NEEDS_PASSWORD) from binary
        if (promised := anydoc.format_from_extension(suffix)) and "image/" not in str(binary):
            raise does_not_open(promised) from binary
        raise
    if HTML_START.match(text) or (suffix in (".html", ".htm", ".xhtml") and "<" in text):
        return "html", text
    if CODE_SUFFIX.fullmatch(suffix) or CODE_START.match(text):
        raise Unusable("unsupported: program code or data")
    if is_mail(text.encode(), suffix):  # one that was saved as UTF-16
        return "mail", text
    if suffix in (".md", ".markdown", ".rmd", ".qmd") or MARKDOWN_SIGN.search(text):
        return "markdown", text
    return "table" if JSON_START.match(text) or TEXT_HEADER.match(text[:1000]) else "text", text


def is_archive(head: bytes, suffix: str) -> bool:
    signatures = (*ZIP_SIGNATURES, b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")
    is_packed = head.startswith(signatures) or head[257:262] == b"ustar"
    return is_packed and not anydoc.format_from_extension(suffix)


def is_mail(data: bytes, suffix: str) -> bool:
    """Tell a message from notes that merely begin with lines such as ``Date: Monday``.

    In a transcript every line looks like a header, and would be lost as one.
    """
    block = HEADER_BLOCK.match(data)
    if not block:
        return False
    names = set(HEADER_NAME.findall(block[0].lower()))
    addressed = b"from" in names and (b"@" in block[0] or {b"subject"} <= names <= SHOWN_TO_READERS)
    has_body = bool(data[block.end() :].strip())
    return suffix == ".eml" or (addressed and has_body) or bool(names & WRITTEN_BY_MAILERS)
