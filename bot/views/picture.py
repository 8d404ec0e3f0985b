"""Pictures that are drawn only when a reply is sent, so that Pillow loads only then."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.store.careers import CareerEntry
from bot.views.reply import Attachment
from bot.views.text import shorten

MOST_ALT = 1000


class Box(NamedTuple):
    """One game of a bracket."""

    key: int
    names: tuple[str, str]  # "" where not yet known
    scores: tuple[str, str]
    winner: int | None  # 0 or 1
    feeders: tuple[int, ...]  # keys of the boxes whose winners come here, in the picture or not


class Column(NamedTuple):
    heading: str
    boxes: list[Box]  # top to bottom, without byes


def table_picture(title: str, rows: Sequence[Sequence[str]], alt: str) -> Attachment:
    """Each row starts with a number and a name. The first row is the heading."""

    @cache
    def draw() -> bytes:
        from bot.views.drawing import table

        return table.draw(title, rows)

    return Attachment("table.png", draw, shorten(alt, MOST_ALT))


def chart_picture(career: Sequence[CareerEntry], alt: str) -> Attachment:
    def draw() -> bytes:
        from bot.views.drawing import chart

        return chart.draw(career)

    return Attachment("rating.png", draw, shorten(alt, MOST_ALT))


def bracket_picture(title: str, sections: Sequence[Sequence[Column]], alt: str) -> Attachment:
    """Keys are unique across sections. In a lone section, a box with no feeders under the final
    is captioned as the game for third place."""

    @cache
    def draw() -> bytes:
        from bot.views.drawing import bracket

        return bracket.draw(title, sections)

    return Attachment("bracket.png", draw, shorten(alt, MOST_ALT))
