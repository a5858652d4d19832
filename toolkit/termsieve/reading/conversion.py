"""One file's bytes to its documents or its table, or to the reason why it has neither."""

import io
import re
from typing import TYPE_CHECKING, NamedTuple

from termsieve.reading import limits
from termsieve.reading.choices import Choices
from termsieve.reading.decoding import tidy
from termsieve.reading.document import Document, Unusable, too_large
from termsieve.reading.file_types import RECORD_TYPES, TABLE_TYPES, Content, identify
from termsieve.reading.formats.mail import read_mailbox
from termsieve.reading.formats.office import read_office
from termsieve.reading.formats.pdf import read_pdf
from termsieve.reading.formats.web import read_html, read_markdown
from termsieve.reading.sources.archives import unpacked_start
from termsieve.reading.sources.files import A_RESULT
from termsieve.saving import own_kind
from termsieve.words.characters import join_broken_words

if TYPE_CHECKING:
    from termsieve.reading.tables.table import Table

AN_ARCHIVE = "unsupported: an archive among other files; unpack it, or read or add it by itself"
SPACE = re.compile(r"\s")


class Converted(NamedTuple):
    documents: list[Document] | None = None
    table: "Table | None" = None
    failure: tuple[str, str] | None = None  # the report's outcome and reason
    encoding: str = ""


def convert_each(
    files: list[tuple[bytes | Unusable, str, int]], choices: Choices, is_lone: bool
) -> list[Converted]:
    return [convert(*file, choices, is_lone) for file in files]


def convert(
    data: bytes | Unusable, suffix: str, limit: int, choices: Choices, is_lone: bool
) -> Converted:
    """Never raises, so that one bad file does not stop the rest."""
    try:
        if isinstance(data, Unusable):
            raise data
        data = unpacked_start(io.BytesIO(data), limit + 1)
        if len(data) > limit:
            raise too_large(limit)
        if not is_lone and own_kind(data):
            return Converted(failure=("ignored", A_RESULT))
        content = identify(data, suffix, choices.encoding, choices.text)
        # Whoever names columns in a single text file knows it to be a table.
        is_told = is_lone and content.text and (choices.columns or choices.sheet)
        if is_told or content.type in TABLE_TYPES | RECORD_TYPES:
            return Converted(table=_table(content, choices), encoding=_encoding(content))
        if len(data) > limits.DOCUMENT_BYTES:
            raise too_large(limits.DOCUMENT_BYTES)
        return Converted(_finished(_documents(content)), encoding=_encoding(content))
    except Unusable as reason:
        return Converted(failure=("discarded", str(reason)))
    except MemoryError:
        return Converted(failure=("discarded", "too large: memory ran out; split the file"))
    except Exception as error:  # each parser fails in ways of its own
        reason_given = _one_line(str(error)) or type(error).__name__
        return Converted(failure=("discarded", f"damaged: {reason_given}"))


def _table(content: Content, choices: Choices) -> "Table":
    from termsieve.reading.table_files import read_table  # pandas would slow each process's start

    table = read_table(content, choices)
    if table.frame.empty:
        broken = [reason for _, outcome, reason in table.left_out if outcome == "discarded"]
        raise Unusable(broken[0] if broken else "empty: it has no rows or records")
    return table


def _documents(content: Content) -> list[Document]:
    match content.type:
        case "text":
            return [Document(content.text)]
        case "html":
            return [read_html(tidy(content.text))]
        case "markdown":
            return [read_markdown(tidy(content.text))]
        case "mail":
            return read_mailbox(content.data)
        case "pdf":
            return [read_pdf(content.data)]
        case "archive":
            raise Unusable(AN_ARCHIVE)
    return [read_office(content.data, content.type)]


def _finished(documents: list[Document]) -> list[Document]:
    finished = [
        Document(join_broken_words(tidy(text)).strip(), _one_line(title), _one_line(author), caveat)
        for text, title, author, caveat in documents
    ]
    if not any(document.text for document in finished):
        caveat = finished[0].caveat
        raise Unusable(f"empty: no text, and it was read only {caveat}" if caveat else "empty")
    step = limits.UNSPACED_CHARACTERS
    for text, *_ in finished:
        if not all(SPACE.search(text, end - step, end) for end in range(step, len(text), step)):
            raise Unusable(f"too large: over {step:,} characters in a row without a space")
    return finished


def _encoding(content: Content) -> str:
    """The encoding's name for the summary. ASCII fits them all, so it is no guess."""
    if content.text.isascii():
        return ""
    remark = ", with characters that it cannot decode" if "\ufffd" in content.text else ""
    return content.encoding.lower().removesuffix("-sig") + remark


def _one_line(text: str) -> str:
    return " ".join(tidy(text).split())
