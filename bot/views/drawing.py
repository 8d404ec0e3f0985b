"""Drawing with matplotlib. Not for the event loop, and for one thread at a time.

Every picture has its own dark ground, so it reads the same in Discord's light and dark themes.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from io import BytesIO
from itertools import groupby

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.ft2font import FaceFlags, FT2Font
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from bot.store.careers import CareerEntry
from core.words import _, pgettext

GROUND, STRIPE, INK, FAINT, ACCENT = "#1e1f22", "#2b2d31", "#f2f3f5", "#a8adb4", "#5fa8ff"
USUAL_FONT = "DejaVu Sans"  # comes with matplotlib
MOST_SEASONS = 8  # marked on a chart
# A table is laid out in points, on rows of this height with text of this size.
ROW, SIZE, TITLE, MARGIN = 26, 15, 18, 14


@lru_cache(maxsize=4096)
def _family_with(character: str) -> str | None:
    usual_first = sorted(
        font_manager.fontManager.ttflist, key=lambda f: (f.name != USUAL_FONT, "Sans" not in f.name)
    )
    for entry in usual_first:
        if entry.weight == 400 and entry.style == "normal" and "Last Resort" not in entry.name:
            font = FT2Font(entry.fname)
            if font.get_char_index(ord(character)) and FaceFlags.COLOR not in font.face_flags:
                return entry.name
    return None


def lettering(text: str, otherwise: str) -> tuple[str, list[str]]:
    """The text and fonts for it or, if this machine has none for some letter, a stand-in."""
    needed = {_family_with(c) for c in text if not c.isascii() and unicodedata.category(c) != "Cf"}
    if None in needed:
        return otherwise, [USUAL_FONT]
    return text, [USUAL_FONT, *sorted(filter(None, needed - {USUAL_FONT}))]


def write(axes: Axes, x: float, y: float, text: str, otherwise: str, size: int = SIZE) -> None:
    shown, families = lettering(text, otherwise)
    axes.text(x, y, shown, family=families, size=size, color=INK, parse_math=False)


def _width(text: str, otherwise: str, size: int = SIZE) -> int:
    shown, families = lettering(text, otherwise)
    font = font_manager.FontProperties(family=families, size=size)
    return int(text_to_path.get_text_width_height_descent(shown, font, ismath=False)[0]) + 1


def png(figure: Figure) -> bytes:
    picture = BytesIO()
    FigureCanvasAgg(figure).print_png(picture, pil_kwargs={"compress_level": 1})  # type: ignore[no-untyped-call]
    return picture.getvalue()


@lru_cache(maxsize=2048)
def _outline(cell: str) -> tuple[Path, int]:
    """And its width. Thousands of cells are too slow to draw as text objects."""
    path = TextPath((0, 0), cell, size=SIZE, prop=font_manager.FontProperties(family=USUAL_FONT))
    return path, int(path.get_extents().x1)


def _stand_in(number: str) -> str:
    """For a name that no font here can draw."""
    return _("Player {number}").format(number=number)


def table(title: str, rows: Sequence[Sequence[str]]) -> bytes:
    untitled = pgettext("title of a picture", "Table")
    columns = list(zip(*rows, strict=True))
    widths = [
        14 + max(_outline(cell)[1] for cell in set(cells) if cell)
        for cells in columns[:1] + columns[2:]
    ]
    widths.insert(1, 24 + max(_width(name, _stand_in("00")) for name in columns[1]))
    widths[1] += max(0, _width(title, untitled, TITLE) - sum(widths))
    width, height = sum(widths) + 2 * MARGIN, ROW * (len(rows) + 2) + MARGIN
    figure = Figure((width / 72, height / 72), dpi=min(144, 72 * 2400 // width), facecolor=GROUND)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    write(axes, MARGIN, height - 1.2 * ROW, title, untitled, TITLE)

    cells: dict[str, list[Path]] = defaultdict(list)
    for number, row in enumerate(rows):
        base = height - ROW * (number + 2.6)
        if number % 2:
            axes.axhspan(base - 7.5, base + ROW - 7.5, color=STRIPE, linewidth=0)
        right = MARGIN
        for column, (cell, size) in enumerate(zip(row, widths, strict=True)):
            if column == 1:
                write(axes, right + 12, base, cell, _stand_in(str(number)))
            right += size
            if cell and column != 1:
                colour = FAINT if not number or not column or cell in ".x" else INK
                path, length = _outline(cell)
                cells[colour].append(path.transformed(Affine2D().translate(right - length, base)))
    for colour, paths in cells.items():
        axes.add_collection(PathCollection(paths, facecolors=colour, linewidths=0), autolim=False)
    return png(figure)


def _tick(day: date, *, span: int) -> str:
    month = f"{day:%b}"
    if span < 300:
        return pgettext("date on a chart", "{day} {month}").format(day=day.day, month=month)
    return pgettext("date on a chart", "{month} {year}").format(month=month, year=day.year)


def chart(career: Sequence[CareerEntry]) -> bytes:
    """Rating over time. A day's games are spread across that day."""
    xs, ratings = [], []
    starts: dict[int, float] = {}
    for day, turns in groupby(career, lambda turn: turn.day):
        today = list(turns)
        for n, turn in enumerate(today):
            starts.setdefault(turn.season, day + n / len(today))
            xs += [day + n / len(today), day + (n + 1) / len(today)]
            ratings += [turn.before, turn.after]

    figure = Figure((4.8, 2.8), dpi=150, facecolor=GROUND)
    axes = figure.add_axes((0.14, 0.13, 0.82, 0.77), facecolor=GROUND)
    axes.plot(xs, ratings, color=ACCENT, linewidth=2, marker="o", markevery=[-1])
    first, last = career[0].day, career[-1].day
    days = sorted({first, (first + last) // 2, last})
    labels = [_tick(date.fromordinal(day), span=last - first) for day in days]
    axes.set_xticks([day + 0.5 for day in days], labels)
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.ticklabel_format(axis="y", useOffset=False)
    axes.set_ylim(min(ratings) - 10, max(ratings) + 10)
    axes.margins(x=0.07)
    axes.tick_params(colors=FAINT, labelsize=12, length=0)
    axes.grid(axis="y", color=STRIPE, linewidth=1.2)
    axes.spines[:].set_visible(False)
    for season, x in list(starts.items())[-MOST_SEASONS:] if max(starts) > 1 else ():
        axes.axvline(x, color=FAINT, linewidth=1, linestyle=":")
        label = pgettext("short for a season", "S{season}").format(season=season)
        axes.text(x, 1.02, label, color=FAINT, size=12, transform=axes.get_xaxis_transform())
    return png(figure)
