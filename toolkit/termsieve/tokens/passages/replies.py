"""What mail and news add to the sender's own words."""

import numpy as np

from termsieve.arrays import Integers, runs_of
from termsieve.tokens.passages.lines import Lines, Spans, any_case

_VERBS = "wrote|writes|said|says|escreveu|escribió|a écrit|ha scritto|schreef|schrieb.*"
_ATTRIBUTION = rf"(?:{_VERBS})[ \xa0]?(?::|\.\.\.)\s*$"
_ATTRIBUTION_START = r"^\s*(?:On|In|Em|El|Le|Am|Il|Op) "
_ORIGINAL = any_case("original message, mensagem original, mensaje original, message d'origine")
_SIGNATURE_LINES, _SIGNATURE_BYTES = 15, 1200


def quotations(lines: Lines) -> Integers:
    """Quoted lines with their "On Monday, Ann wrote:", and all below "--Original Message--"."""
    quoted = lines.quoted
    firsts, lasts = runs_of(quoted, 1)
    is_comparison = lines.matching(r"^[^>]*> ?[=\d]", quoted)  # "> 5 years"
    is_quotation = ~np.logical_and.reduceat(is_comparison, quoted.searchsorted(firsts))
    firsts, lasts = firsts[is_quotation], lasts[is_quotation]

    above = firsts - 1
    above -= lines.matching(r"^\s*$", above)
    attributed = lines.matching(_ATTRIBUTION, above)
    above = above[attributed]
    wrapped = lines.matching(_ATTRIBUTION_START + r".*[^.\s]\s*$", above - 1)
    firsts[attributed] = above - (wrapped & ~lines.matching(_ATTRIBUTION_START, above))

    originals = lines.starts.take(_dashed(lines, f"^--+ ?{_ORIGINAL}"))
    starts = np.append(lines.starts.take(firsts), originals)
    stops = np.append(lines.starts.take(lasts + 1), lines.document_ends(originals))
    return np.column_stack([starts, stops])


def signatures(lines: Lines) -> Spans:
    """The few lines from "-- " to the end, or to a quotation."""
    dividers = _dashed(lines, r"^-- *\r?\n")
    starts = lines.starts.take(dividers)
    next_quotes = np.append(lines.starts.take(lines.quoted), len(lines.text))
    next_quotes = next_quotes.take(lines.quoted.searchsorted(dividers))
    stops = np.minimum(lines.document_ends(starts), next_quotes)
    spans = zip(starts.tolist(), stops.tolist(), strict=True)
    return [(start, stop) for start, stop in spans if _is_signature(lines.text, start, stop)]


def _is_signature(text: bytes, start: int, stop: int) -> bool:
    if stop - start > _SIGNATURE_BYTES:
        return False
    rest = text[start:stop].rstrip()
    # Programs drop the space of "-- ". But two bare hyphens also divide prose, which is spared.
    is_prose = not rest.startswith(b"-- ") and rest.endswith(b".") and b"@" not in rest
    return not is_prose and rest.count(b"\n") <= _SIGNATURE_LINES


def _dashed(lines: Lines, pattern: str) -> Integers:
    dashed = np.flatnonzero(lines.byte(0) == ord("-"))
    return dashed[lines.matching(pattern, dashed)]
