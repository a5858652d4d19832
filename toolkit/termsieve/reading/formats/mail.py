"""E-mail and news messages: the body, with the subject as title and the sender as author."""

import email
import email.policy
import re
from email.message import Message
from email.utils import parseaddr
from typing import cast

from termsieve.reading.decoding import decode, decode_name
from termsieve.reading.document import Document
from termsieve.reading.formats.web import read_html

MAILBOX_DIVIDER = re.compile(rb"^From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)


def read_mail(data: bytes) -> Document:
    """Read a message. A mailbox of several is one document, named after the first."""
    data = b"\n".join(map(bytes.rstrip, data.splitlines()))  # stray spaces would spoil MIME
    sources = MAILBOX_DIVIDER.split(data) if data.startswith(b"From ") else [data]
    messages = [email.message_from_bytes(source) for source in sources if source]
    sender = _header(messages[0], "from")
    name, address = parseaddr(sender)
    attached = any(_is_attachment(part) for message in messages for part in message.walk())
    return Document(
        text="\n\n".join(map(_body, messages)),
        title=_decode_words(_header(messages[0], "subject")),
        author=_decode_words(name or (address if "@" in address else sender)),
        caveat="in part: attachments are not read" if attached else "",
    )


def _is_attachment(part: Message) -> bool:
    return part.get_content_disposition() == "attachment"


def _body(part: Message) -> str:
    if _is_attachment(part):
        return ""
    if part.is_multipart():
        texts = [
            text for text in map(_body, cast(list[Message], part.get_payload())) if text.strip()
        ]
        return "\n\n".join(texts[:1] if part.get_content_subtype() == "alternative" else texts)
    kind = part.get_content_type()
    if not (kind.startswith("text/") or kind.endswith("/plain")):
        return ""
    if kind in ("text/calendar", "text/css", "text/javascript", "text/rfc822-headers"):
        return ""
    text = _decode(cast(bytes, part.get_payload(decode=True)), part.get_content_charset("ascii"))
    return read_html(text).text if kind == "text/html" else text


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
        return decode(data)
