"""The one table formatter: columns that line up in a code block, for names in any script."""

from collections.abc import Sequence

from bot.views.text import in_line

DESKTOP, PHONE = 45, 28  # columns that a code block in an embed shows without wrapping


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    import wcwidth  # on first use, for a quicker start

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


def fits(rows: Sequence[Sequence[str]], most: int) -> bool:
    """Whether every row goes on one line."""
    return sum(_widths(rows)) + len(rows[0]) - 1 <= most


def grid(rows: Sequence[Sequence[str]], most: int, name_at: int = 0) -> str:
    """Names to the left and numbers to the right, within `most` columns.

    A name too long for its column is never cut, since two players could then look alike.
    It runs on over the numbers' columns, and the numbers follow its end.
    """
    widths = _widths(rows)
    spare = most - (sum(widths) + len(widths) - 1)
    room = max(widths[name_at] + min(spare, 0), 0)
    lead = "".join(f"%{size}s " for size in widths[:name_at])
    layout = lead + "%s" + "".join(f" %{size}s" for size in widths[name_at + 1 :])
    indent = " " * (sum(widths[:name_at]) + name_at)
    out = []
    for row in rows:
        cells = list(row)
        if (gap := room - width(name := cells[name_at])) < 0:
            *upper, name = _wrapped(name, most - len(indent))
            if not upper or width(name) > room:
                upper, name = [*upper, name], ""
            out.append(lead % tuple(cells[:name_at]) + in_line(upper[0]))
            out += [indent + in_line(part) for part in upper[1:]]
            cells[:name_at], gap = [""] * name_at, room - width(name)
        cells[name_at] = in_line(name) + " " * gap
        out.append((layout % tuple(cells)).rstrip())
    return "\n".join(out)


def unfenced(block: str) -> str:
    return block.removeprefix("```\n").removesuffix("\n```").replace("ˋ", "`")


def fenced(body: str) -> str:
    return "```\n" + body.replace("`", "ˋ") + "\n```"


def block(rows: Sequence[Sequence[str]], most: int, name_at: int = 0) -> str:
    return fenced(grid(rows, most, name_at))
