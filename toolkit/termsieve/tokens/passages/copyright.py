"""A publisher's notice, which may stand before or after an abstract, on the same line."""

import re

import numpy as np

from termsieve.tokens.passages.lines import Lines, Spans

# To the end of the sentence, which no initial ends.
_REST = r"(?:[^\r\n.]|\.(?! +[A-Z])|(?<= [A-Z])\.){0,250}+\.?"
_TERMS_OF_USE = (
    "(?i:all rights reserved|todos os direitos reservados|todos los derechos reservados"
    "|tous droits réservés)|Published by|Licensee|This is an [Oo]pen|Copying or distributing"
    "|This (?:article|work) is (?:an open|protected|distributed|licensed)|Distributed under"
)
_YEAR = r",? ?(?:19|20)\d\d(?:-\d+)?"
_OPENING = (
    "(?:Copyright:? ?|COPYRIGHT:? ?)?"
    rf"(?:©(?={_YEAR}| ?[A-Z]| by)|\([Cc]\)(?={_YEAR},? (?:by|[A-Z])))"
    rf"|(?:Copyright|COPYRIGHT)(?={_YEAR}(?:[,.]| by| [A-Z]))"
)
_SET_PHRASES = (
    r"A(?i:ll rights reserved)(?![ ,] ?[a-z])|\[No abstract available\]"
    r"|\(ABSTRACT TRUNCATED[^)\n]*\)|\(Psyc(?i:info) Database Record[^\n]{0,60}\)"
    r"|Published by(?: [A-Z&][\w.,-]*){1,5}(?=\r?\n| All rights)"
)
_NOTICE = re.compile(
    rf"(?:{_OPENING}){_REST}(?: *(?:{_TERMS_OF_USE}){_REST})*|{_SET_PHRASES}".encode()
)
# A notice is looked for only where one of these stands.
_FIRST_BYTES = "©|Copy|COPY|(c)|(C)|All |ALL |[No |(ABS|(Psyc|Publ".encode().split(b"|")


def copyright_notices(lines: Lines) -> Spans:
    firsts = {first: np.flatnonzero(lines.data == first) for first in {b[0] for b in _FIRST_BYTES}}
    places = []
    for first, *others in _FIRST_BYTES:
        found = firsts[first]
        for offset, byte in enumerate(others, 1):
            found = found[lines.data.take(found + offset, mode="clip") == byte]
        places += found.tolist()
    spans: Spans = []
    for place in sorted(places):
        if (not spans or place >= spans[-1][1]) and (notice := _NOTICE.match(lines.text, place)):
            start = place - len(b"copyright ") * lines.text.endswith(b"copyright ", 0, place)
            spans.append((start, notice.end()))
    return spans
