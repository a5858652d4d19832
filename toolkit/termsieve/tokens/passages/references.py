"""A paper's list of references."""

import re

import numpy as np

from termsieve.tokens.passages.lines import Lines, Spans, any_case

_HEADINGS = any_case(
    """references, reference list, references cited, references and notes, literature cited,
    works cited, bibliography, bibliographic references, refer[eê]ncias, bibliograf[ií]a,
    refer[eê]ncias bibliogr[aá]ficas, r[eé]f[eé]rences, r[eé]f[eé]rences bibliographiques,
    bibliographie, literatur, literaturverzeichnis, riferimenti bibliografici, referenties,
    литература, список литературы, 参考.?文献"""
)
_HEADING = rf"^[\s#*\x1f]*(?:[\dIVX]{{1,4}}\.?\s*)?{_HEADINGS}[\s:.*\x1f]*$"
_LONGEST_HEADING = 60  # bytes, unless spaces pad the line
_PARTS = any_case(
    """appendix, appendices, annex, annexes?, ap..ndices?, anexos?, anhang, supplementary,
    chapter, cap..tulo, chapitre, acknowledge?ments?"""
)
_NEXT_PART = re.compile(rf"\n[ \t\f#*]*(?:\d+\.? *)?(?=[A-Z]){_PARTS}\b(?! \d+[,.] )".encode())
_CITATION = re.compile(
    rb"(?<!\d)(?:1[89]|20)\d\d(?!\d)|\bpp?\. ?\d|et al\b|doi|Proceedings|Press\b"
)
_PARAGRAPH_END = re.compile(rb"\n\s*\n")
_BETWEEN_CITATIONS = 700  # bytes


def reference_lists(lines: Lines) -> Spans:
    is_padded = lines.data.take(lines.starts[1:] - 4, mode="clip") == ord(" ")
    sizes = np.diff(lines.starts)
    possible = np.flatnonzero((sizes > 8) & ((sizes < _LONGEST_HEADING) | is_padded))
    starts = lines.starts.take(possible[lines.matching(_HEADING, possible)])
    spans: Spans = []
    for start, end in zip(starts.tolist(), lines.document_ends(starts).tolist(), strict=True):
        if not spans or start >= spans[-1][1]:
            spans.append((start, _end_of_list(lines.text, start, end)))
    return spans


def _end_of_list(text: bytes, start: int, end: int) -> int:
    """A list lasts while citations keep coming, so a table of contents starts none."""
    reach = start
    while True:
        limit = min(end, reach + _BETWEEN_CITATIONS)
        citation = _CITATION.search(text, reach, limit)
        part = _NEXT_PART.search(text, reach, citation.end() if citation else limit)
        if part or not citation:
            break
        reach = citation.end()
    if reach == start:
        return start
    if stop := part or _PARAGRAPH_END.search(text, reach, limit):  # the last entry goes on so far
        return stop.start()
    return end if limit == end else text.find(b"\n", reach)
