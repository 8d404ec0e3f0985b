"""The one table formatter: columns that line up in a code block, for names in any script."""

from collections.abc import Sequence

import wcwidth

from bot.views.text import in_line

DESKTOP, PHONE = 45, 28  # columns that a code block in an embed shows without wrapping


def width(text: str) -> int:
    return len(text) if text.isascii() else wcwidth.width(text)


def clipped(text: str, most: int) -> str:
    return text if width(text) <= most else wcwidth.clip(text, 0, most - 1).rstrip() + "…"


def natural_width(rows: Sequence[Sequence[str]]) -> int:
    """The columns that a grid takes when every row is on one line."""
    return sum(max(map(width, column)) + 1 for column in zip(*rows, strict=True)) - 1


def grid(rows: Sequence[Sequence[str]], most: int, name_at: int = 0) -> str:
    """Names to the left and the rest to the right, within `most` columns.

    A name too long for its column is never cut, since two players could then look alike.
    It runs on over the numbers' columns, and the numbers go on the next line.
    """
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    spare = most - (sum(widths) + len(widths) - 1)
    room = widths[name_at] = max(widths[name_at] + min(spare, 0), 0)
    indent = sum(widths[:name_at]) + name_at
    out = []
    for row in rows:
        cells = [" " * (size - width(cell)) + cell for cell, size in zip(row, widths, strict=True)]
        name = row[name_at]
        if width(name) > room:
            first, *rest = wcwidth.wrap(name, most - indent)
            out.append(" ".join([*cells[:name_at], in_line(first)]))
            out += [" " * indent + in_line(part) for part in rest]
            cells[:name_at], name = [" " * size for size in widths[:name_at]], ""
        cells[name_at] = in_line(name) + " " * (room - width(name))
        out.append(" ".join(cells).rstrip())
    return "\n".join(out)


def block(rows: Sequence[Sequence[str]], most: int, name_at: int = 0) -> str:
    body = grid(rows, most, name_at).replace("`", "'")
    return f"```\n{body}\n```"
