"""E-mail and news messages: the body, with the subject as title and the sender as author."""

import email
import email.policy
import re
from email.message import Message
from email.utils import parseaddr
from functools import lru_cache
from typing import cast

from termsieve.reading.decoding import decode, decode_name
from termsieve.reading.document import Document
from termsieve.reading.formats.web import read_html

# Mailman's archives spell the address "ana at example.org".
MAILBOX_DIVIDER = re.compile(rb"(?m)^From \S.* \w{3} \w{3} +\d+ +\d\d?:\d\d.*\n(?=[\w-]+:)")
UNREAD_HEADERS = re.compile(
    rb"(?:\n(?!(?i:from:|subject:|content-))[!-9;-~]++:.*+(?:\n[ \t].*+)*+)++"
)
SOFT_BREAK = re.compile(r"(?<!\n--) \n ?")


def read_mailbox(data: bytes) -> list[Document]:
    """The messages of a mailbox, or the one message of another file."""
    # Stray spaces would spoil MIME, but in flowed text they mark where a line goes on.
    is_flowed = re.search(rb'format="?flowed', data.lower())
    data = b"\n".join(data.splitlines() if is_flowed else map(bytes.rstrip, data.splitlines()))
    sources = MAILBOX_DIVIDER.split(data) if data.startswith(b"From ") else [data]
    return [_read_message(_parse(source)) for source in sources if source]


def _parse(source: bytes) -> Message:
    """The parser is slow, so it is spared a body that has no parts, and the unread headers."""
    head, _, body = source.partition(b"\n\n")
    message = email.message_from_bytes(UNREAD_HEADERS.sub(b"", b"\n" + head)[1:] + b"\n\n")
    if message.get_content_maintype() != "text" or message.get_payload():
        return email.message_from_bytes(source)
    message.set_payload(body)
    return message


def _read_message(message: Message) -> Document:
    attached = any(map(_is_attachment, message.walk()))
    return Document(
        text=_body(message),
        title=_decode_words(_header(message, "subject")),
        author=_author(_header(message, "from")),
        caveat="in part: attachments are not read" if attached else "",
    )


@lru_cache(10_000)  # people write again
def _author(sender: str) -> str:
    sender = re.sub(r"^(\S+) at (?=\S+\.)", r"\1@", sender)
    name, address = parseaddr(sender)
    return _decode_words(name or (address if "@" in address else sender))


def _is_attachment(part: Message) -> bool:
    return part.get_content_disposition() == "attachment"


def _body(part: Message) -> str:
    if _is_attachment(part):
        return ""
    if part.is_multipart():
        texts = [
            text for text in map(_body, cast(list[Message], part.get_payload())) if text.strip()
        ]
        is_choice = texts and part.get_content_subtype() == "alternative"
        return (
            texts[-1 if _is_stub(texts[0], texts[-1]) else 0] if is_choice else "\n\n".join(texts)
        )
    kind = part.get_content_type()
    if not (kind.startswith("text/") or kind.endswith("/plain")):
        return ""
    if kind in ("text/calendar", "text/css", "text/javascript", "text/rfc822-headers"):
        return ""
    text = _decode(cast(bytes, part.get_payload(decode=True)), part.get_content_charset("ascii"))
    if str(part.get_param("format")).lower() == "flowed":
        space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = SOFT_BREAK.sub(space, text.replace("\r\n", "\n"))
    return read_html(text).text if kind == "text/html" else text


def _is_stub(plain: str, rich: str) -> bool:
    """Whether the plain form of a message only points to the other, and does not repeat it."""
    plain_words, rich_words = (set(re.findall(r"\w+", text.lower())) for text in (plain, rich))
    lacks_most = 2 * len(plain_words & rich_words) < len(rich_words)
    return lacks_most and (len(rich) > len(plain) or bool(plain_words & {"html", "browser"}))


def _header(message: Message, name: str) -> str:
    raw = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return " ".join(decode_name(raw.encode("ascii", "surrogateescape"), "cp1252").split())


def _decode_words(header: str) -> str:
    """Decode a header's ``=?utf-8?q?...?=`` words."""
    return str(email.policy.default.header_factory("subject", header)) if "=?" in header else header


def _decode(data: bytes, declared: str) -> str:
    """A message names its own encoding. Only one that names it wrongly is read as a file is."""
    try:
        return data.decode("cp1252" if declared == "iso-8859-1" else declared)
    except (LookupError, UnicodeError):
        return decode(data)[0]
