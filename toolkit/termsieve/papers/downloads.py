"""Get a collection's archive: from the user's folder, the cache, or its source."""

import os
from dataclasses import dataclass
from pathlib import Path

import pooch

_TIMEOUT = (4, 30)  # seconds to connect, and to wait for data


class MissingCollectionError(FileNotFoundError):
    """A collection is neither on this computer nor within reach."""


@dataclass(frozen=True)
class Archive:
    file: str
    url: str
    sha256: str | None  # None where the host builds the archive on request


def data_folder() -> Path:
    return Path(os.environ.get("TERMSIEVE_DATA") or pooch.os_cache("termsieve")).expanduser()


def fetch(name: str, archive: Archive) -> Path:
    """A file that is already there is used as it is: a mirror's copy has another hash."""
    path = data_folder() / archive.file
    if path.is_file():
        return path
    try:
        if os.environ.get("TERMSIEVE_OFFLINE"):
            raise ConnectionRefusedError("TERMSIEVE_OFFLINE is set")
        pooch.get_logger().setLevel("WARNING")
        downloader = pooch.HTTPDownloader(timeout=_TIMEOUT, progressbar=True)
        pooch.retrieve(
            archive.url, archive.sha256, archive.file, path.parent, downloader=downloader
        )
    except (OSError, ValueError) as error:
        raise MissingCollectionError(
            f"{name} is missing: {_cause(error)}. Get {archive.url} and save it as {path}, "
            "or set TERMSIEVE_DATA to the folder that holds it."
        ) from None
    return path


def _cause(error: Exception) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code}"
    if hasattr(error, "request"):
        return "the server could not be reached"
    return "the download has the wrong checksum" if isinstance(error, ValueError) else str(error)
