"""Zip and tar archives, and compressed files. They are read in memory: nothing is written."""

import bz2
import gzip
import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, BinaryIO

from termsieve.progress import progress
from termsieve.reading import limits
from termsieve.reading.decoding import decode_name
from termsieve.reading.document import NEEDS_PASSWORD, Unusable
from termsieve.reading.sources.files import File, flag_ignored, standard_path

ZIP_SIGNATURES = (b"PK\3\4", b"PK\5\6")
COMPRESSED = re.compile(rb"(\x1f\x8b\x08)|(BZh[1-9]1AY&SY)|(\xfd7zXZ)")
OPENERS: dict[int, Callable[..., Any]] = {1: gzip.open, 2: bz2.open, 3: lzma.open}
SIP_BYTES = 100  # so much bzip2 can unpack to 100 MB
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError)
A_LINK = "a link: links inside an archive are not followed"
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # a zip member's flags


def unpacked_start(stream: BinaryIO, size: int) -> bytes:
    """The first ``size`` bytes of a file, after undoing any gzip, bzip2 or xz compression."""
    stream.seek(0)
    head = stream.read(10)
    stream.seek(0)
    found = COMPRESSED.match(head)
    try:
        return (OPENERS[found.lastindex or 0](stream) if found else stream).read(size)
    except DAMAGE as error:
        raise Unusable(f"damaged: it does not unpack ({error}); get it again") from error


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """A zip's member, of which no more is unpacked than the size that it states."""
    with archive.open(member) as stream:
        if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return stream.read(member.file_size + 1)  # a bare read() would unpack without bound
        # With other methods zipfile unpacks all that it has taken in, so it gets little at a time.
        stream.MIN_READ_SIZE = SIP_BYTES  # type: ignore[attr-defined]
        whole = bytearray()
        while sip := stream.read(SIP_BYTES):
            whole += sip
        return bytes(whole)


@contextmanager
def open_archive(stream: BinaryIO, name: str) -> Iterator[list[File]]:
    """Give the files in the archive's own order, the only quick one for a compressed tar."""
    stream.seek(0)
    is_zip = stream.read(4) in ZIP_SIGNATURES
    stream.seek(0)
    with ExitStack() as stack:
        try:
            if is_zip:
                members = _zip_files(stack.enter_context(zipfile.ZipFile(stream)))
            else:
                members = _tar_files(stack.enter_context(tarfile.open(fileobj=stream)))
            files = list(progress(_within_limits(members, name), "Listing", unit="file"))
        except DAMAGE as error:
            raise ValueError(
                f"{name} is damaged, or is not a zip or tar archive. Get it again, or unpack it."
            ) from error
        yield flag_ignored(files)


def _within_limits(files: Iterator[File], name: str) -> Iterator[File]:
    """Sizes come from the headers, so the refusal comes before any file is read."""
    size = 0
    for count, file in enumerate(files, start=1):
        size += file.size
        if size > limits.UNPACKED_BYTES or count > limits.ARCHIVE_FILES:
            raise ValueError(
                f"{name} unpacks past the limit of {limits.megabytes(limits.UNPACKED_BYTES)} or"
                f" {limits.ARCHIVE_FILES:,} files. If you trust it, unpack it and read the folder."
            )
        yield file


def _zip_files(archive: zipfile.ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        name = _zip_name(member)
        if not name.endswith("/"):
            yield File(
                standard_path(name),
                member.file_size,
                partial(read_member, archive, member),
                ignored=A_LINK if stat.S_ISLNK(member.external_attr >> 16) else "",
                unusable=NEEDS_PASSWORD if member.flag_bits & ENCRYPTED else "",
            )


def _zip_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & UTF8_NAME:
        # Without saying so, macOS writes names in UTF-8 and Windows in its DOS code page.
        name = decode_name(member.orig_filename.encode("cp437"), "cp850")
    return name.replace("\\", "/")


def _tar_files(archive: tarfile.TarFile) -> Iterator[File]:
    def read(member: tarfile.TarInfo) -> bytes:
        stream = archive.extractfile(member)
        return stream.read() if stream else b""

    for member in archive:
        if not member.isdir():
            ignored = "" if member.isfile() else A_LINK
            yield File(standard_path(member.name), member.size, partial(read, member), ignored)
