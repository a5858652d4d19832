"""A cell's text as it was shown, where a web page or a program left its markup in it."""

import json
import re

from termsieve.reading.decoding import decode_name, tidy
from termsieve.reading.formats.web import render_fragment

ESCAPE = re.compile(
    r"""(?P<kept> \b[A-Za-z]:\\\S* | (?<!\S)\.{0,2}\\?\\\w[^\s\\]*\\\w+\.\w+ | \$[^$ ]+\$ )
      | (?P<bytes> (?:\\x[0-9a-f]{2})+ )
      | (?P<json> (?:\\u[0-9a-fA-F]{4})+ | \\[n"] | \\[rt](?![a-z]) )
      | \\'""",
    re.VERBOSE,
)
# A backslash that starts no escape shows that the others are paths or LaTeX too.
NO_ESCAPE = re.compile(r"\\(?:[A-Za-mo-qsvwyz]|[rt][a-z]|u(?![0-9a-fA-F]{4}))")
BYTES_LITERAL = re.compile(r"""b(['"])(.*)\1""")


def rendered(cell: str) -> str:
    r"""Undo HTML and backslash escapes, and leave what only looks like them.

    >>> rendered(r"Fish &amp; chips<br />didn\xe2\x80\x99t\ncome"), rendered(r"a < b in C:\new")
    ('Fish & chips\ndidn’t\ncome', 'a < b in C:\\new')
    """
    # Whatever escapes a text escapes its line ends too, so a real one shows that nothing did.
    if "\\" in cell and "\n" not in cell and not NO_ESCAPE.search(ESCAPE.sub("", cell)):
        literal = BYTES_LITERAL.fullmatch(cell)
        cell = tidy(ESCAPE.sub(_unescaped, literal[2] if literal else cell)).strip()
    return render_fragment(cell)


def _unescaped(found: re.Match[str]) -> str:
    if found["bytes"]:
        return decode_name(bytes.fromhex(found[0].replace("\\x", "")), "cp1252")
    if found["json"]:
        return str(json.loads(f'"{found[0]}"'))
    return found["kept"] or "'"
