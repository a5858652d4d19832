"""DOCX, DOC, ODT, RTF and their relatives: the body and notes, and the file's own properties."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

import anydoc
import olefile

from termsieve.reading.document import NEEDS_PASSWORD, Document, Unusable, does_not_open, too_large
from termsieve.reading.formats.hidden_text import HIDING_IN_PACKAGES, doc_hides_text, rtf_as_shown
from termsieve.reading.limits import DOCUMENT_BYTES
from termsieve.reading.sources.archives import read_member

WITH_HIDDEN_TEXT = (
    "with hidden text: hidden or deleted words are counted; remove them from the file"
)
ODT_COMMENT = re.compile(rb"<office:annotation[ >].*?(?:</office:annotation>|\Z)", re.DOTALL)


def read_office(data: bytes, kind: Any) -> Document:
    try:
        # Of anydoc's entry points, this one has no hosted OCR: it cannot upload the file.
        shown = {"odt": _without_comments, "rtf": rtf_as_shown}.get(kind, bytes)(data)
        parsed = anydoc.to_document(shown, kind)
    except anydoc.EncryptedError as error:
        raise Unusable(NEEDS_PASSWORD) from error
    except anydoc.ResourceLimitError as error:
        raise Unusable(f"too large: past the converter's limit {error.limit}") from error
    except (anydoc.ConvertError, zipfile.BadZipFile) as error:
        raise does_not_open(kind) from error
    text = _text([*parsed.blocks, *(block for note in parsed.notes for block in note.blocks)])
    if not text and parsed.assets:
        raise Unusable("a scan with no text: it holds only pictures")
    if not text and kind == "rtf" and data.count(b"{") > data.count(b"}"):
        raise does_not_open(kind)
    read_properties = {"rtf": _rtf_properties, "doc": _ole_properties, "ppt": _ole_properties}
    title = author = caveat = ""
    with suppress(Exception):  # damaged properties are no reason to lose the text
        caveat = WITH_HIDDEN_TEXT if _hides_text(data, kind) else ""
        title, author = read_properties.get(kind, _zip_properties)(data)
    return Document(text, title, author, caveat)


def _without_comments(odt: bytes) -> bytes:
    """anydoc would run an ODT's margin comments, with their dates, into the words around them."""
    with zipfile.ZipFile(io.BytesIO(odt)) as package:
        if b"encryption-data" in _part(package, "META-INF/manifest.xml"):
            raise Unusable(NEEDS_PASSWORD)
        content, comments = ODT_COMMENT.subn(b"", _part(package, "content.xml"))
    if not comments:
        return odt
    with zipfile.ZipFile(stripped := io.BytesIO(), "w") as package:
        package.writestr("content.xml", content)
    return stripped.getvalue()


def _hides_text(data: bytes, kind: str) -> bool:
    if kind not in HIDING_IN_PACKAGES:
        return kind == "doc" and doc_hides_text(data)
    part, hiding = HIDING_IN_PACKAGES[kind]
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return bool(re.search(hiding, _part(package, part)))


def _part(package: zipfile.ZipFile, name: str) -> bytes:
    if name not in package.namelist():
        return b""
    if package.getinfo(name).file_size > DOCUMENT_BYTES:
        raise too_large(DOCUMENT_BYTES)
    return read_member(package, package.getinfo(name))


def _text(blocks: Iterable[anydoc.Block]) -> str:
    return "\n\n".join(filter(None, map(str.strip, _paragraphs(blocks))))


def _paragraphs(blocks: Iterable[anydoc.Block]) -> Iterator[str]:
    for block in blocks:
        if block.kind == "code_block":
            yield block.text or ""
        yield "".join(_runs(block.content))
        yield from _paragraphs(block.blocks or [])
        for item in block.list.items if block.list else []:
            yield from _paragraphs(item.blocks)
        for row in block.table.grid if block.table else []:
            for slot in row:
                yield from _paragraphs(slot.cell.blocks if slot.cell else [])


def _runs(inlines: list[anydoc.Inline] | None) -> Iterator[str]:
    for inline in inlines or []:
        if inline.kind == "text":
            yield inline.text or ""
        elif inline.kind == "link":
            yield from _runs(inline.content)
        elif inline.kind == "line_break":
            yield "\n"
        elif inline.kind in ("image", "math"):  # a formula comes as LaTeX, which is markup
            yield " "


def _zip_properties(data: bytes) -> tuple[str, str]:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        tree = ElementTree.fromstring(
            _part(package, "docProps/core.xml") or _part(package, "meta.xml")
        )
    # In OpenDocument the "creator" is whoever saved the file last.
    author = tree.findtext(".//{*}initial-creator") or tree.findtext(".//{*}creator", "")
    return tree.findtext(".//{*}title", ""), author


def _ole_properties(data: bytes) -> tuple[str, str]:
    with olefile.OleFileIO(io.BytesIO(data)) as package:
        properties = package.getproperties("\x05SummaryInformation")
    code_page, title, author = (properties.get(key, b"") for key in (1, 2, 4))
    encoding = f"cp{code_page % 2**16}"  # stored as a signed number
    return title.decode(encoding, "replace"), author.decode(encoding, "replace")


def _rtf_properties(data: bytes) -> tuple[str, str]:
    code_page = re.search(rb"\\ansicpg\d+", data)
    opening = rb"{\rtf1\ansi" + (code_page[0] if code_page else b"") + b" "

    def field(name: bytes) -> str:
        # Where a field comes twice, the second is the Unicode one. anydoc undoes its escapes.
        values = re.findall(rb"\{\\%b\b ?((?:[^{}\\]|\\.)*+)\}" % name, data)
        return _text(anydoc.to_document(opening + values[-1] + b"}").blocks) if values else ""

    return field(b"title"), field(b"author")
