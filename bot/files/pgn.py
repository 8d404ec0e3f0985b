"""A PGN file's tags, as the rows of a sheet. The moves are not read."""

import re
from collections.abc import Iterator

HEADINGS = ["White", "Black", "Result", "Date", "WhiteElo", "BlackElo"]
_WANTED = [heading.casefold() for heading in HEADINGS]

# A comment is matched too, so that nothing inside one is taken for a tag.
_TAG = re.compile(r'\{[^{}]*\}|\[\s*(\w+)\s+"([^\r\n]{0,500}?)"\s*\]')
_ESCAPE = re.compile(r'\\(["\\])')


def is_pgn(text: str) -> bool:
    return bool(
        re.search(r'(?:^|\r)\s?\[(?:white|black) +"', text[:20_000], re.IGNORECASE | re.MULTILINE)
    )


def rows(text: str) -> Iterator[tuple[int, list[str]]]:
    yield 0, HEADINGS
    for line, tags in _games(text):
        if "?" in tags.get("date", "?")[:4]:
            tags["date"] = tags.get("utcdate", "")
        yield line, [tags.get(name, "") for name in _WANTED]


def _games(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """A game ends where moves come between two tags, or where a tag comes again."""
    line_end = "\n" if "\n" in text else "\r"
    tags: dict[str, str] = {}
    line, counted, end = 1, 0, 0
    for match in _TAG.finditer(text):
        if not match[1]:
            continue
        name = match[1].casefold()
        if tags and (name in tags or text[end : match.start()].strip()):
            yield line, tags
            tags = {}
        if not tags:
            line, counted = line + text.count(line_end, counted, match.start()), match.start()
        tags[name], end = _ESCAPE.sub(r"\1", match[2]), match.end()
    if tags:
        yield line, tags
