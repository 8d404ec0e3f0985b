"""The one table formatter: columns that line up in a code block, for names in any script."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from bot.views.text import in_line

DESKTOP, PHONE = 45, 26  # columns that a code block shows without wrapping; a phone is 360 px
LONGEST_HEADING = 5
NARROW = re.compile("[ -~®-ɏ…]*")  # Latin letters, each one column wide
SHORTEST = 6  # columns of a name; with less room, it gets a line of its own


def width(text: str) -> int:
    if text.isascii() or NARROW.fullmatch(text):
        return len(text)
    import wcwidth  # 2 MB, which most leagues never need

    return wcwidth.width(text)


def clipped(text: str, most: int) -> str:
    if width(text) <= most:
        return text
    return next(
        cut for n in range(len(text), -1, -1) if width(cut := text[:n].rstrip() + "…") <= most
    )


def _wrapped(name: str, most: int) -> list[str]:
    import wcwidth

    return wcwidth.wrap(name, most, subsequent_indent=" ")


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    columns = zip(*rows, strict=True)
    return [max(map(len if "".join(column).isascii() else width, column)) for column in columns]


def _briefly(rows: Sequence[Sequence[str]], name_at: int) -> Sequence[Sequence[str]]:
    """However a heading is translated, it leaves room for the numbers and the names."""
    if max(map(len, rows[0])) <= LONGEST_HEADING and "".join(rows[0]).isascii():
        return rows
    widths = _widths(rows[1:]) if rows[1:] else [0] * len(rows[0])
    room = (
        max(size, SHORTEST if at == name_at else LONGEST_HEADING) for at, size in enumerate(widths)
    )
    return [list(map(clipped, rows[0], room)), *rows[1:]]


def fits(rows: Sequence[Sequence[str]], most: int, gap: int = 1) -> bool:
    """Whether every row goes on one line."""
    return sum(_widths(rows)) + gap * (len(rows[0]) - 1) <= most


def grid(rows: Sequence[Sequence[str]], most: int, name_at: int = 0, gap: int = 1) -> str:
    """Names to the left and numbers to the right, within `most` columns.

    A name too long for its column runs on over the numbers' columns, and they follow its end.
    """
    rows = _briefly(rows, name_at)
    widths = _widths(rows)
    spare = most - (sum(widths) + gap * (len(widths) - 1))
    room = max(widths[name_at] + min(spare, 0), 0)
    lead = "".join(f"%{size}s{' ' * gap}" for size in widths[:name_at])
    layout = lead + "%s" + "".join(f"{' ' * gap}%{size}s" for size in widths[name_at + 1 :])
    indent = " " * (sum(widths[:name_at]) + gap * name_at)
    out = []
    for row in rows:
        cells = list(row)
        if (padding := room - width(name := cells[name_at])) < 0:
            *upper, name = _wrapped(name, most - len(indent))
            if not upper or width(name) > room:
                upper, name = [*upper, name], ""
            out.append(lead % tuple(cells[:name_at]) + in_line(upper[0]))
            out += [indent + in_line(part) for part in upper[1:]]
            cells[:name_at], padding = [""] * name_at, room - width(name)
        cells[name_at] = in_line(name) + " " * padding
        out.append((layout % tuple(cells)).rstrip())
    return "\n".join(out)


def narrow(rows: Sequence[Sequence[str]], name_at: int = 0, gap: int = 1) -> str:
    """For a phone, with one line a row where shortening the names can do that."""
    widths = _widths(rows := _briefly(rows, name_at))
    room = PHONE - sum(widths) - gap * (len(widths) - 1) + widths[name_at]
    if SHORTEST <= room < widths[name_at]:
        names = shortened([row[name_at] for row in rows], room)
        rows = [
            [*row[:name_at], name, *row[name_at + 1 :]]
            for row, name in zip(rows, names, strict=True)
        ]
    return grid(rows, PHONE, name_at, gap)


def shortened(names: Sequence[str], most: int) -> list[str]:
    """No two read alike: those that start the same keep their ends, or else where they differ."""
    short = [clipped(name, most) for name in names]
    if short == list(names):
        return short
    for way in _by_its_end, _by_its_difference, _by_a_number:
        counts = Counter(map(str.casefold, short))
        alike = [
            n for n, text in enumerate(short) if counts[text.casefold()] > 1 and text != names[n]
        ]
        for n in alike:
            short[n] = way(names[n], [names[other] for other in alike], most)
    return short


def _by_its_end(name: str, _alike: list[str], most: int) -> str:
    end = clipped(name[::-1], most // 2 + 1)[::-1].removeprefix("…")
    return clipped(name, most - width(end)) + end


def _by_its_difference(name: str, alike: list[str], most: int) -> str:
    same = max((_shared(name, other) for other in alike if other != name), default=0)
    start = clipped(name, most // 2)
    return start + clipped(name[max(same - 1, 0) :], most - width(start))


def _shared(name: str, other: str) -> int:
    return sum(1 for _same in takewhile(bool, map(eq, name, other)))


def _by_a_number(name: str, alike: list[str], most: int) -> str:
    number = f"#{alike.index(name) + 1}"
    return clipped(name, most - len(number)) + number


def unfenced(block: str) -> str:
    return block.removeprefix("```\n").removesuffix("\n```").replace("ˋ", "`")


def fenced(body: str) -> str:
    return "```\n" + body.replace("`", "ˋ") + "\n```"


def block(rows: Sequence[Sequence[str]], most: int, name_at: int = 0) -> str:
    return fenced(narrow(rows, name_at) if most == PHONE else grid(rows, most, name_at))
