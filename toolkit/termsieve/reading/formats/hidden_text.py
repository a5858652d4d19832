"""Tracked deletions and hidden text in Office files, which the converter takes for text."""

import io
import re
import struct

import olefile

RTF_HIDING = re.compile(rb"\\(?:deleted|v)1?(?![a-z0-9])")
RTF_TOKEN = re.compile(rb"(?s)\\([a-z]+)(-?\d*) ?|\\'..|\\.|[{}]|[^\\{}]+")
DOC_HIDING = re.compile(rb"[\x00\x3c]\x08[\x01\x81]")  # "deleted" or "hidden", switched on
DOC_PAGE = 512
HIDING_IN_PACKAGES = {  # the part to look in, and what hides words there
    "docx": ("word/document.xml", rb"<w:vanish/>(?:<(?!/w:rPr>)[^>]*>)*+</w:rPr><w:t[ >]"),
    "odt": ("content.xml", rb'<style:text-properties [^>]*text:display="(?:none|true)"'),
}


def rtf_as_shown(data: bytes) -> bytes:
    """An RTF without the characters that are marked as deleted or hidden."""
    if not RTF_HIDING.search(data):
        return data
    groups: list[set[bytes]] = [set()]  # the marks in force in each open group
    shown = []
    for token in RTF_TOKEN.finditer(data):
        word, number = token.groups()
        if token[0] == b"{":
            groups.append(set(groups[-1]))
        elif token[0] == b"}":
            groups = groups[:-1] or [set()]
        elif word in (b"deleted", b"v"):
            (groups[-1].discard if number == b"0" else groups[-1].add)(word)
        elif word == b"plain":
            groups[-1].clear()
        elif groups[-1] and word in (None, b"u") and token[0] != rb"\*":
            continue
        shown.append(token[0])
    return b"".join(shown)


def doc_hides_text(data: bytes) -> bool:
    """Whether any run of a DOC's characters is formatted as deleted or hidden."""
    with olefile.OleFileIO(io.BytesIO(data)) as package:
        body = package.openstream("WordDocument").read()
        tables = package.openstream("1Table" if body[11] & 2 else "0Table").read()
    # The header says where the list is of the pages that hold the characters' formats.
    start, size = struct.unpack_from("<II", body, 0xFA)
    count = (size - 4) // 8
    for number in struct.unpack_from(f"<{count}I", tables, start + 4 * (count + 1)):
        page = body[number * DOC_PAGE : (number + 1) * DOC_PAGE]
        runs = page[-1]
        if DOC_HIDING.search(page, 5 * runs + 4):  # past the runs' positions and offsets
            return True
    return False
