"""Running headers and footers go, and the body stays."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import termsieve as ts

CROPS = ["maize", "beans", "olives", "grapes", "coffee", "barley", "millet", "cotton"]
PICTURE = "q 500 0 0 500 50 100 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def pdf(pages, catalog="", page="", more=()):
    """Write pages of ``(height, text)`` lines, None for a picture, and ``more`` objects."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
    ]
    for lines in pages:
        drawing = "\n".join(
            f"BT /F 10 Tf 50 {height} Td ({text}) Tj ET" if text else PICTURE
            for height, text in lines
        )
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"{page}/Resources<</Font<</F{font}>>>>>>"
        )
        objects.append(f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream")
    objects += more
    body = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF".encode("cp1252")


def body(crop):
    return [(750 - 12 * row, f"Line {row} is about {crop}.") for row in range(6)]


def lines_of(pages):
    return [text for page in pages for _, text in page]


@pytest.mark.parametrize("count", [2, 3, 8])
def test_a_header_and_a_numbered_footer_go_wherever_they_come_in_the_file(read_one, count):
    bodies = [body(crop) for crop in CROPS[:count]]
    pages = [
        [(40, f"Page {number} of {count}"), *lines, (800, "Farm Journal 12")]
        for number, lines in enumerate(bodies, 1)
    ]
    assert read_one("a.pdf", pdf(pages)).text.splitlines() == lines_of(bodies)


def test_left_and_right_headers_go_and_the_title_stays(read_one):
    bodies = [[(770, "On Crops"), *body(CROPS[0])], *map(body, CROPS[1:5])]
    headers = [[], *([(800, "On Crops" if n % 2 else f"{n + 107} Silva")] for n in range(4))]
    pages = [header + lines for header, lines in zip(headers, bodies, strict=True)]
    assert read_one("a.pdf", pdf(pages)).text.splitlines() == lines_of(bodies)


def test_a_body_that_repeats_is_no_header(read_one):
    pages = [[(800, "Farm Journal"), *body("maize"), (40, str(number))] for number in range(3)]
    assert read_one("a.pdf", pdf(pages)).text.splitlines() == lines_of([body("maize")] * 3)


def test_a_word_broken_over_a_line_or_a_page_is_joined(read_one):
    first = [(750, "Bees help polli-"), (738, "nation and biodi-"), (40, "1")]
    second = [(750, "versity alike."), (40, "2")]
    assert read_one("a.pdf", pdf([first, second])).text.split()[2:5] == [
        "pollination",
        "and",
        "biodiversity",
    ]


def test_accents_drawn_apart_are_attached(read_one):
    page = [(750, "A informa¸c˜ao ´e ´util, isn´t it")]
    assert read_one("a.pdf", pdf([page])).text == "A informação é útil, isn´t it"


def test_scanned_pages_are_reported(read_one):
    stamped = [(0, None), (40, "Scanned by the library")]
    assert read_one("a.pdf", pdf([stamped] * 3)).reason.startswith("a scan with no text")
    partly = read_one("b.pdf", pdf([body("maize"), [(0, None)]]))
    assert partly.outcome == "kept"
    assert "1 of 2 pages" in partly.reason
    assert read_one("c.pdf", pdf([[]])).reason == "empty"


def test_threads_may_read_at_once(folder):
    source = folder({f"{crop}.pdf": pdf([body(crop)]) for crop in CROPS})
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: len(ts.read_corpus(source)), range(8))) == [8] * 8


def test_a_stamp_on_one_scanned_page_is_no_document(read_one):
    assert (
        read_one("a.pdf", pdf([[(0, None), (40, "Scanned with CamScanner")]])).reason[:6]
        == "a scan"
    )
    assert read_one("b.pdf", pdf([[(0, None), *body("maize")]])).reason == ""
    assert read_one("c.pdf", pdf([[(40, "A short note")]])).text == "A short note"


def test_loose_letters_are_garbled(read_one):
    page = [(750 - 12 * row, "n i m z À g c W") for row in range(3)]
    assert read_one("a.pdf", pdf([page])).reason.startswith("garbled")


def test_a_font_without_a_map_is_garbled(read_one):
    glyphs = "".join(f"{ord(letter) - 29:04x}" for letter in "The soil of the farm is dry")
    font = (
        b"Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts[<</Type/Font/BaseFont/X"
        b"/Subtype/CIDFontType2/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>>>]"
    )
    data = pdf([[(750, glyphs)]]).replace(f"({glyphs})".encode(), f"<{glyphs}>".encode())
    data = data.replace(b"Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding", font)
    assert read_one("a.pdf", data).reason.startswith("garbled")


def test_what_was_typed_into_a_form_is_read(read_one):
    field = "<</Type/Annot/Subtype/Widget/FT/Tx/T(crop)/V(We grow feijão)/Rect[50 50 300 70]>>"
    form = pdf([[(750, "Crop:")]], "/AcroForm<</Fields[5 0 R]>>", "/Annots[5 0 R]", [field])
    assert read_one("a.pdf", form).text == "Crop:\n\nWe grow feijão"


def test_embedded_files_are_reported(read_one):
    names = "/Names<</EmbeddedFiles<</Names[(a.txt)<</Type/Filespec/F(a.txt)>>]>>>>"
    assert read_one("a.pdf", pdf([body("maize")], names)).reason.startswith("in part: embedded")
