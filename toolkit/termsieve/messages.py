"""Wording that the messages of several folders share."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(items: list[str], most: int = 5) -> str:
    """
    >>> some_of(list("abcd"), 2)
    'a, b and 2 more'
    """
    return ", ".join(items[:most]) + f" and {len(items) - most:,} more" * (len(items) > most)
