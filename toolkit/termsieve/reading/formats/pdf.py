"""PDF: the text of the pages, without their running headers and footers."""

import ctypes
import re
import threading
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from termsieve.language.stop_words import LISTED_LANGUAGES, stop_list
from termsieve.reading.document import NEEDS_PASSWORD, Document, Unusable, does_not_open
from termsieve.reading.formats.running_lines import Line, without_running_lines

PDFIUM = threading.Lock()  # the library crashes if two threads use it at once
HYPHEN_AND_BREAK = "\ufffe"  # what pdfium puts for the two
LINE = re.compile(rf"\S[^\r\n{HYPHEN_AND_BREAK}]*{HYPHEN_AND_BREAK}?")
WORD = re.compile(r"\S{1,12}")  # at most so long, for the scripts that have no spaces
STAMP_WORDS = 8
SCAN_SHARE = 0.4  # of a page, that a scanned picture covers at the least
GARBLED = "garbled: its fonts do not say which letters they draw; run it through OCR"
FIELDS_WITH_TEXT = (pdfium_c.FPDF_FORMFIELD_TEXTFIELD, pdfium_c.FPDF_FORMFIELD_COMBOBOX)

# TeX's older fonts draw an accent as a character of its own, before its letter.
LOOSE_ACCENT = re.compile("[´`ˆ¨][aeiouıAEIOU]|˜[aonAON]|¸[cC]|[cC]¸")
COMBINING = str.maketrans("´`ˆ¨˜¸ı", "\u0301\u0300\u0302\u0308\u0303\u0327i")


class Page(NamedTuple):
    lines: list[Line]
    is_garbled: bool
    answers: list[str]  # in the fields of a form
    has_files: bool


def read_pdf(data: bytes) -> Document:
    with PDFIUM, closing(_open(data)) as pdf:
        if pdf.get_formtype() == pdfium_c.FORMTYPE_ACRO_FORM:
            pdf.init_forms()
        pages = [_read_page(pdf, number) for number in range(len(pdf))]
        bodies = without_running_lines([page.lines for page in pages])
        # A scanner's stamp is a few words on a picture that fills the page.
        bare = [number for number, body in enumerate(bodies) if _words(body) <= STAMP_WORDS]
        pictures = {number: _picture_share(pdf, number) for number in bare}
        title, author = pdf.get_metadata_value("Title"), pdf.get_metadata_value("Author")
        has_files = pdf.count_attachments() or any(page.has_files for page in pages)
        has_xfa = pdf.get_formtype() in (
            pdfium_c.FORMTYPE_XFA_FULL,
            pdfium_c.FORMTYPE_XFA_FOREGROUND,
        )
    scans = [number for number in bare if pictures[number] > (SCAN_SHARE if bodies[number] else 0)]
    garbled = sum(page.is_garbled for page in pages)
    answers = [answer for page in pages for answer in page.answers]
    if not answers and not any(body for number, body in enumerate(bodies) if number not in scans):
        if garbled or scans:
            raise Unusable(GARBLED if garbled else "a scan with no text: run it through OCR first")
        bodies = [page.lines for page in pages]  # a few lines, the same on each page, are the text
    text = "\n\n".join(["\n".join(line.text for body in bodies for line in body), *answers])
    if _is_loose_letters(text):
        raise Unusable(GARBLED)
    left_out = {
        f"{len(scans)} of {len(pages)} pages are pictures with no text": scans,
        f"{garbled} of {len(pages)} pages are garbled": garbled,
        "embedded files are not read": has_files,
        "the fields of an XFA form are not read": has_xfa,
    }
    caveat = "; ".join(what for what, applies in left_out.items() if applies)
    text = LOOSE_ACCENT.sub(_attach_accent, text)
    return Document(text, title, author, caveat and f"in part: {caveat}")


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY)
        raise (Unusable(NEEDS_PASSWORD) if locked else does_not_open("pdf")) from error


def _read_page(pdf: pdfium.PdfDocument, number: int) -> Page:
    with closing(pdf[number]) as page:
        lines, unmapped = _lines(page)
        # Some fonts lack a map and yet use the usual codes, so the words must be unknown too.
        is_garbled = 2 * unmapped > len(lines) and not _has_function_words(lines)
        answers, has_files = [], False
        for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
            note = pdfium_c.FPDFPage_GetAnnot(page, index)
            kind = pdfium_c.FPDFAnnot_GetSubtype(note)
            has_files |= kind == pdfium_c.FPDF_ANNOT_FILEATTACHMENT
            if kind == pdfium_c.FPDF_ANNOT_WIDGET and pdf.formenv:
                answers.append(_answer(pdf.formenv, note))
            pdfium_c.FPDFPage_CloseAnnot(note)
    return Page([] if is_garbled else lines, is_garbled, list(filter(None, answers)), has_files)


def _lines(page: pdfium.PdfPage) -> tuple[list[Line], int]:
    """A page's lines, and how many start in a font that has no map to Unicode.

    They need heights, as a footer may well come first in the file.
    """
    characters = page.get_textpage()
    x, y = ctypes.c_double(), ctypes.c_double()
    height = x if page.get_rotation() in (90, 270) else y
    lines, unmapped, extra_units = [], 0, 0
    for found in LINE.finditer(characters.get_text_range()):
        start = found.start() + extra_units  # pdfium counts in UTF-16, where "𝑥" is two
        extra_units += len(found[0].encode("utf-16-le")) // 2 - len(found[0])
        first = pdfium_c.FPDFText_GetCharIndexFromTextIndex(characters, start)
        pdfium_c.FPDFText_GetCharOrigin(characters, first, x, y)
        unmapped += pdfium_c.FPDFText_HasUnicodeMapError(characters, first) == 1
        lines.append(Line(found[0].rstrip().replace(HYPHEN_AND_BREAK, "-"), height.value))
    return lines, unmapped


def _answer(form: pdfium.PdfFormEnv, field: object) -> str:
    """What was typed or chosen in a form's field. A ticked box holds no text."""
    if pdfium_c.FPDFAnnot_GetFormFieldType(form, field) not in FIELDS_WITH_TEXT:
        return ""
    size = pdfium_c.FPDFAnnot_GetFormFieldValue(form, field, None, 0)
    value = (pdfium_c.FPDF_WCHAR * (size // 2))()
    pdfium_c.FPDFAnnot_GetFormFieldValue(form, field, value, size)
    return bytes(value).decode("utf-16-le", "replace").strip("\0 ")


def _picture_share(pdf: pdfium.PdfDocument, number: int) -> float:
    with closing(pdf[number]) as page:
        boxes = [each.get_bounds() for each in page.get_objects([pdfium_c.FPDF_PAGEOBJ_IMAGE])]
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
        return float(area / (page.get_width() * page.get_height()))


def _words(lines: list[Line]) -> int:
    return sum(len(WORD.findall(line.text)) for line in lines)


def _has_function_words(lines: list[Line]) -> bool:
    words = [word for line in lines for word in line.text.lower().split()]
    counts = (
        sum(len(word) > 1 and word in stop_list(code) for word in words)
        for code in LISTED_LANGUAGES
    )
    return 20 * max(counts) > len(words)


def _is_loose_letters(text: str) -> bool:
    """Whether nearly all words are single letters, in a script that has capitals."""
    words = [word for word in text.split() if word.lower() != word.upper()]
    return len(words) >= STAMP_WORDS and sum(len(word) == 1 for word in words) > 0.75 * len(words)


def _attach_accent(found: re.Match[str]) -> str:
    pair = found[0] if found[0][0] in "cC" else found[0][::-1]
    return pair.translate(COMBINING)
