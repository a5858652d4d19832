"""PDF: the text of the pages, without their running headers and footers."""

import ctypes
import re
import threading
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from termsieve.reading.document import NEEDS_PASSWORD, Document, Unusable, does_not_open
from termsieve.reading.formats.running_lines import Line, without_running_lines

PDFIUM = threading.Lock()  # the library crashes if two threads use it at once
HYPHEN_AND_BREAK = "\ufffe"  # what pdfium puts for the two
LINE = re.compile(rf"\S[^\r\n{HYPHEN_AND_BREAK}]*{HYPHEN_AND_BREAK}?")

# TeX's older fonts draw an accent as a character of its own, before its letter.
LOOSE_ACCENT = re.compile("[´`ˆ¨][aeiouıAEIOU]|˜[aonAON]|¸[cC]|[cC]¸")
COMBINING = str.maketrans("´`ˆ¨˜¸ı", "\u0301\u0300\u0302\u0308\u0303\u0327i")


def read_pdf(data: bytes) -> Document:
    with PDFIUM, closing(_open(data)) as pdf:
        pages = [_lines(pdf, number) for number in range(len(pdf))]
        bodies = without_running_lines(pages)
        scans = sum(_has_picture(pdf, number) for number, body in enumerate(bodies) if not body)
        title, author = pdf.get_metadata_value("Title"), pdf.get_metadata_value("Author")
    if not any(bodies):
        if scans:
            raise Unusable("a scan with no text: run it through OCR first")
        bodies = pages  # a few lines, the same on each page, are the document itself
    text = "\n".join(line.text for body in bodies for line in body)
    caveat = f"in part: {scans} of {len(pages)} pages are pictures with no text" if scans else ""
    return Document(LOOSE_ACCENT.sub(_attach_accent, text), title, author, caveat)


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY)
        raise (Unusable(NEEDS_PASSWORD) if locked else does_not_open("pdf")) from error


def _lines(pdf: pdfium.PdfDocument, number: int) -> list[Line]:
    """A page's lines. They need heights, as a footer may well come first in the file."""
    with closing(pdf[number]) as page:
        characters = page.get_textpage()
        x, y = ctypes.c_double(), ctypes.c_double()
        height = x if page.get_rotation() in (90, 270) else y
        lines, extra_units = [], 0
        for found in LINE.finditer(characters.get_text_range()):
            start = found.start() + extra_units  # pdfium counts in UTF-16, where "𝑥" is two
            extra_units += len(found[0].encode("utf-16-le")) // 2 - len(found[0])
            first = pdfium_c.FPDFText_GetCharIndexFromTextIndex(characters, start)
            pdfium_c.FPDFText_GetCharOrigin(characters, first, x, y)
            lines.append(Line(found[0].rstrip().replace(HYPHEN_AND_BREAK, "-"), height.value))
        return lines


def _has_picture(pdf: pdfium.PdfDocument, number: int) -> bool:
    with closing(pdf[number]) as page:
        return any(True for _ in page.get_objects([pdfium_c.FPDF_PAGEOBJ_IMAGE]))


def _attach_accent(found: re.Match[str]) -> str:
    pair = found[0] if found[0][0] in "cC" else found[0][::-1]
    return pair.translate(COMBINING)
