"""Words and numbers as the bot writes them."""

import re

from core.numbers import halves_text

# Control characters, and those that reverse the text that follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_MARKUP = re.compile(r"[\\*_~`|<\[\]]|^[#>+-]|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)\. ")


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def plain(text: str, most: int = 200) -> str:
    """A user's text on one line, with no formatting, links or mentions left live in it."""
    text = shorten(_UNPRINTABLE.sub(" ", text).strip(), most)
    text = _LIST_NUMBER.sub(r"\1\\. ", _MARKUP.sub(r"\\\g<0>", text))
    return text.replace("@", "@\u200b")


def signed(change: int) -> str:
    return f"{change:+}" if change else "0"


def percent(permille: int) -> str:
    return f"{permille // 10}.{permille % 10}%"


def points_text(halves: int) -> str:
    return f"{halves_text(halves)} {'point' if abs(halves) == 2 else 'points'}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def lines(*parts: str) -> str:
    """The parts that are not empty, one to a line."""
    return "\n".join(filter(None, parts))
