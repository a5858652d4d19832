"""What converting a file gives: a document, or the reason why there is none."""

from typing import NamedTuple

from termsieve.reading.limits import megabytes

NEEDS_PASSWORD = "needs a password"
LOCKED_BY_OFFICE = "EncryptedPackage".encode("utf-16-le")  # the name of the stream that it makes


class Document(NamedTuple):
    text: str
    title: str = ""
    author: str = ""
    caveat: str = ""  # what was left out, for the report


class Unusable(ValueError):
    """The message is the report's reason: a kind, then perhaps a colon and the details."""


def does_not_open(kind: str) -> Unusable:
    return Unusable(f"damaged: it does not open as {kind.upper()}; get it again")


def too_large(limit: int) -> Unusable:
    return Unusable(f"too large: the limit is {megabytes(limit)} a file")
