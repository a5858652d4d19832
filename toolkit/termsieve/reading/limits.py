"""How much is read at the most."""

MEGABYTE = 10**6

DOCUMENT_BYTES = 250 * MEGABYTE
TABLE_BYTES = 2_000 * MEGABYTE
UNPACKED_BYTES = 8_000 * MEGABYTE
ARCHIVE_FILES = 1_000_000
UNSPACED_CHARACTERS = 1_000_000  # in a row; a longer run is data, not a word


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB"
