"""A knockout as a picture. Its rounds wrap into bands, one under another, to suit a phone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from bot.views.drawing.canvas import ACCENT, FAINT, INK, RULE, STRIPE, Canvas, lettering, stand_in
from bot.views.picture import Box, Column
from core.words import pgettext

MOST_COLUMNS = 4  # in a band
NARROW, WIDE = 780, 920  # the picture, and the picture if a band is full
SIZE, SMALL, TITLE = 24, 22, 32  # of text
LINE, PITCH = 33, 78  # a name's height, and from one box to the next
MARGIN, GAP, PADDING, HEADER = 20, 24, 9, 56

Links = list[tuple[int, int]]  # the keys of a feeder and of the box that it feeds


class Band(NamedTuple):
    columns: Sequence[Column]
    top: int
    middles: dict[int, int]  # of the boxes, by key, down from the top of the picture
    opens_section: bool


def wrapped(section: Sequence[Column]) -> Iterator[Sequence[Column]]:
    """In as few bands as will do, of nearly equal length."""
    count = ceil(len(section) / MOST_COLUMNS)
    edges = [ceil(len(section) * n / count) for n in range(1, count + 1)]
    return (section[start:end] for start, end in pairwise([0, *edges]))


def levels(columns: Sequence[Column], third_place: int | None = None) -> dict[int, int]:
    """How far down each box is: level with its feeders here, or else on a row of its own."""
    where = {box.key: (c, n) for c, col in enumerate(columns) for n, box in enumerate(col.boxes)}
    found: dict[int, int] = {}
    free = 0

    def level(key: int) -> int:
        nonlocal free
        if key not in found:
            c, n = where[key]
            boxes = columns[c].boxes
            highest = level(boxes[n - 1].key) + PITCH if n else 0
            fed = [level(f) for f in boxes[n].feeders if f in where and where[f][0] < c]
            if key == third_place:
                found[key] = highest + HEADER
            else:
                found[key] = max(highest, sum(fed) // len(fed) if fed else free)
            free = max(free, found[key] + PITCH)
        return found[key]

    for column in reversed(columns):
        for box in column.boxes:
            level(box.key)
    return found


def _third_place(sections: Sequence[Sequence[Column]]) -> int | None:
    match sections:
        case [[_, *_, Column(boxes=[_, Box(key=key, feeders=())])]]:
            return key
    return None


def _bands(sections: Sequence[Sequence[Column]]) -> tuple[list[Band], int]:
    """And the height of the picture."""
    bands, top = [], 2 * TITLE
    for section in sections:
        for n, columns in enumerate(wrapped([column for column in section if column.boxes])):
            found = levels(columns, _third_place(sections))
            middles = {key: top + HEADER + LINE + level for key, level in found.items()}
            bands.append(Band(columns, top, middles, opens_section=not n))
            top = max(middles.values()) + LINE + MARGIN + PADDING
    return bands, top


def _box(canvas: Canvas, box: Box, left: int, middle: int, width: int, names: list[str]) -> None:
    right = left + width
    canvas.pen.rectangle((left, middle - LINE, right, middle + LINE), STRIPE, RULE)
    canvas.pen.line((left, middle, right, middle), RULE)
    for side, top in enumerate((middle - LINE, middle)):
        colour = INK if box.winner is None else FAINT
        if side == box.winner:
            colour = ACCENT
            canvas.pen.rectangle((left, top, left + 4, top + LINE), ACCENT)
        score = lettering(box.scores[side], SIZE, room=width // 2)
        canvas.write(score, right - PADDING - score.width, top + LINE // 2 + 1, colour)
        room = width - 2 * PADDING - (score.width + PADDING if score.width else 0)
        if name := box.names[side]:
            line = lettering(name, SIZE, stand_in(names.index(name) + 1), room)
            canvas.write(line, left + PADDING + 1, top + LINE // 2 + 1, colour)


def _join(canvas: Canvas, band: Band, lefts: dict[int, int], width: int, links: Links) -> None:
    """A link to another band is a short line that leaves one box and enters the other."""
    for feeder, key in links:
        if key in lefts:
            end, turn = (lefts[key], band.middles[key]), lefts[key] - GAP // 2
            path = [(turn, end[1]), end]
            if feeder in lefts:
                y = band.middles[feeder]
                path = [(lefts[feeder] + width, y), (turn, y), *path]
            canvas.pen.line(path, RULE, 3)
        elif feeder in lefts:
            x, y = lefts[feeder] + width, band.middles[feeder]
            canvas.pen.line((x, y, x + GAP // 2, y), RULE, 3)


def draw(title: str, sections: Sequence[Sequence[Column]]) -> bytes:
    boxes = {box.key: box for section in sections for column in section for box in column.boxes}
    names = list(dict.fromkeys(name for box in boxes.values() for name in box.names if name))
    links = [(feeder, box.key) for box in boxes.values() for feeder in box.feeders]
    links = [(feeder, key) for feeder, key in links if feeder in boxes]
    bands, height = _bands(sections)
    across = max([2, *(len(band.columns) for band in bands)])
    canvas = Canvas(WIDE if across == MOST_COLUMNS else NARROW, height)
    room = canvas.image.width - 2 * MARGIN
    step = (room + GAP) // across
    width, third_place = step - GAP, _third_place(sections)
    untitled = pgettext("title of a picture", "Bracket")
    canvas.write(lettering(title, TITLE, untitled, room), MARGIN, TITLE)
    for band in bands:
        colour, weight = (FAINT, 3) if band.opens_section else (RULE, 1)
        canvas.pen.line((MARGIN, band.top, MARGIN + room, band.top), colour, weight)
        lefts = {b.key: MARGIN + n * step for n, col in enumerate(band.columns) for b in col.boxes}
        _join(canvas, band, lefts, width, links)
        for n, column in enumerate(band.columns):
            heading = lettering(column.heading, SMALL, room=step - PADDING)
            canvas.write(heading, MARGIN + n * step, band.top + HEADER // 2, FAINT)
        for key, left in lefts.items():
            _box(canvas, boxes[key], left, band.middles[key], width, names)
            if key == third_place:
                caption = lettering(pgettext("in a bracket", "Third place"), SMALL, room=width)
                canvas.write(caption, left, band.middles[key] - LINE - SMALL, FAINT)
    return canvas.png()
