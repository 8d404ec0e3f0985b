"""A table as a picture."""

from collections.abc import Sequence

from PIL.Image import Image

from bot.views.drawing.canvas import FAINT, INK, STRIPE, Canvas, lettering, stand_in
from core.words import pgettext

SIZE, SMALLEST, WIDEST = 26, 8, 2400  # pixels. Text shrinks to keep a table within the width.
NAME = 1  # the column


def _cells(rows: Sequence[Sequence[str]], size: int) -> list[list[Image]]:
    return [
        [
            lettering(cell, size, stand_in(number) if column == NAME else "")
            for column, cell in enumerate(row)
        ]
        for number, row in enumerate(rows)
    ]


def _widths(cells: list[list[Image]], size: int) -> list[int]:
    return [size + max(cell.width for cell in column) for column in zip(*cells, strict=True)]


def draw(title: str, rows: Sequence[Sequence[str]]) -> bytes:
    size, cells = SIZE, _cells(rows, SIZE)
    if (natural := sum(_widths(cells, size))) > WIDEST:
        size = max(SMALLEST, SIZE * WIDEST // natural)
        cells = _cells(rows, size)
    heading = lettering(title, size * 6 // 5, pgettext("title of a picture", "Table"), WIDEST)
    widths, pitch = _widths(cells, size), size * 7 // 4
    widths[NAME] += max(0, size + heading.width - sum(widths))
    width = sum(widths) + size
    canvas = Canvas(width, pitch * (len(rows) + 2))
    canvas.write(heading, size, pitch * 0.9)
    for number, row in enumerate(rows):
        top, right = pitch * number + pitch * 8 // 5, 0
        if number % 2:
            canvas.pen.rectangle((0, top, width, top + pitch - 1), STRIPE)
        for column, cell in enumerate(cells[number]):
            left = right + (size if column == NAME else widths[column] - cell.width)
            faint = not number or not column or (column != NAME and row[column] in ".x")
            canvas.write(cell, left, top + pitch // 2, FAINT if faint else INK)
            right += widths[column]
    return canvas.png()
