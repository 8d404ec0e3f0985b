"""Pictures that are drawn only when a reply is sent, so that matplotlib loads only then."""

from collections.abc import Sequence
from functools import cache

from bot.store.careers import CareerEntry
from bot.views.reply import Attachment
from bot.views.text import shorten

MOST_ALT = 1000


def table_picture(title: str, rows: Sequence[Sequence[str]], alt: str) -> Attachment:
    """Each row starts with a number and a name. The first row is the heading."""

    @cache
    def draw() -> bytes:
        from bot.views import drawing

        return drawing.table(title, rows)

    return Attachment("table.png", draw, shorten(alt, MOST_ALT))


def chart_picture(career: Sequence[CareerEntry], alt: str) -> Attachment:
    def draw() -> bytes:
        from bot.views import drawing

        return drawing.chart(career)

    return Attachment("rating.png", draw, shorten(alt, MOST_ALT))
