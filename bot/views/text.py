"""Words and numbers as the bot writes them."""

import re
from collections.abc import Sequence
from itertools import accumulate

from bot.locales.formats import list_text
from core.numbers import halves_text
from core.words import _, ngettext, once_a_language, pgettext

# Control characters, and those that reverse the text that follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_MARKUP = re.compile(r"[\\*_~`|<\[\]]|^[#>+-]|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)\. ")


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def in_line(text: str) -> str:
    """Stop a right-to-left name from pulling the numbers beside it into its own direction."""
    return text if text.isascii() or not _RIGHT_TO_LEFT.search(text) else f"\u200e{text}\u200e"


def plain(text: str, most: int = 200) -> str:
    """A user's text on one line, with no formatting, links or mentions left live in it."""
    if len(text) <= most and text.isascii() and text.isalpha():
        return text
    text = shorten(_UNPRINTABLE.sub(" ", text).strip(), most)
    text = _LIST_NUMBER.sub(r"\1\\. ", _MARKUP.sub(r"\\\g<0>", text))
    return in_line(text.replace("@", "@\u200b"))


def signed(change: int) -> str:
    return f"{change:+}" if change else "0"


def percent(permille: int) -> str:
    return f"{permille // 10}.{permille % 10}%"


def points_text(halves: int) -> str:
    text = ngettext("{points} point", "{points} points", 1 if abs(halves) == 2 else 2)
    return text.format(points=halves_text(halves))


def players_text(count: int) -> str:
    return ngettext("{count:,} player", "{count:,} players", count).format(count=count)


def results_text(count: int) -> str:
    return ngettext("{count:,} result", "{count:,} results", count).format(count=count)


def and_more(count: int) -> str:
    return _("…and {count:,} more.").format(count=count) if count else ""


def lines(*parts: str) -> str:
    """The parts that are not empty, one to a line."""
    return "\n".join(filter(None, parts))


def who(account: int | None) -> str:
    return f"<@{account}>" if account else _("Someone")


def when(moment: int) -> str:
    """Discord shows this in each reader's own time zone."""
    return f"<t:{moment}:f>"


def fitted(parts: Sequence[str], room: int) -> str:
    """As many of the lines as there is room for, and a count of the rest."""
    kept = sum(used <= room for used in accumulate(len(part) + 1 for part in parts))
    return lines(*parts[:kept], and_more(len(parts) - kept))


def quarters_text(quarters: int) -> str:
    whole, part = divmod(abs(quarters), 4)
    return f"{'-' if quarters < 0 else ''}{whole}{('', '.25', '.5', '.75')[part]}"


def names_text(names: Sequence[str], most: int = 3) -> str:
    """Such as "Ana, Ben and Cy", or "Ana, Ben and 5 others"."""
    shown = [plain(name) for name in names[:most]] or [_("nobody")]
    if len(names) > most:
        shown[-1] = _("{count:,} others").format(count=len(names) - most + 1)
    return list_text(shown)


def ordinal(number: int) -> str:
    match 0 if 10 < number % 100 < 14 else number % 10:
        case 1:
            return pgettext("1, 21", "{n}st").format(n=number)
        case 2:
            return pgettext("2, 22", "{n}nd").format(n=number)
        case 3:
            return pgettext("3, 23", "{n}rd").format(n=number)
    return pgettext("4, 11", "{n}th").format(n=number)


def rank_text(rank: int, shared: bool) -> str:
    """For a table's column."""
    return f"={rank}" if shared else str(rank)


def place_text(rank: int, shared: bool) -> str:
    return f"={ordinal(rank)}" if shared else ordinal(rank)


def record_text(record: Sequence[int]) -> str:
    losses, draws, wins = record
    text = (
        _("won {wins:,}, drew {draws:,}, lost {losses:,}")
        if draws
        else _("won {wins:,}, lost {losses:,}")
    )
    return text.format(wins=wins, draws=draws, losses=losses)


@once_a_language
def outcome_letters() -> tuple[str, str, str]:
    return pgettext("loss", "L"), pgettext("draw", "D"), pgettext("win", "W")


def form_text(outcomes: Sequence[int]) -> str:
    """Oldest first."""
    return "".join(map(outcome_letters().__getitem__, outcomes)) or "-"
