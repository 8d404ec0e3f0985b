"""Names that fit the usual rule, made from one that does not."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from core.names import MOST_LETTERS

SHORT = 5


def nicknames(display_name: str) -> Iterator[str]:
    """The likeliest first. Some may repeat, or still not fit."""
    words = _words(unicodedata.normalize("NFKC", display_name))
    if not words:
        return
    first, *rest = words
    if len(first) > 1 or not rest:
        yield first
    if rest:
        yield "".join(words)
        yield first + rest[-1][0]
        yield rest[-1]
        yield first[0] + rest[-1]
    for length in SHORT, MOST_LETTERS, *range(MOST_LETTERS - 1, 2, -1):
        yield "".join(words)[:length]


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)
    runs = groupby(spaced, lambda c: unicodedata.category(c)[0] in "LM")
    words = ["".join(run) for is_word, run in runs if is_word]
    named = [word for word in words if word.strip("xX")] or words  # less any xX around the name
    return [word.capitalize() if word.islower() else word for word in named]
