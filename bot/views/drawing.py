"""Drawing with matplotlib. Not for the event loop, and for one thread at a time.

Every picture has its own dark ground, so it reads the same in Discord's light and dark themes.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.ft2font import FaceFlags, FT2Font
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from bot.views import grid

GROUND, STRIPE, INK, FAINT, ACCENT = "#1e1f22", "#2b2d31", "#f2f3f5", "#a8adb4", "#5fa8ff"
USUAL_FONT = "DejaVu Sans"  # comes with matplotlib
# A table is laid out in points, on rows of this height with text of this size.
ROW, SIZE, MARGIN, LETTER = 26, 15, 14, 10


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


def png(figure: Figure) -> bytes:
    picture = BytesIO()
    FigureCanvasAgg(figure).print_png(picture, pil_kwargs={"compress_level": 1})  # type: ignore[no-untyped-call]
    return picture.getvalue()


@lru_cache(maxsize=2048)
def _outline(cell: str) -> Path:
    """Right-aligned. Thousands of cells are too slow to draw as text objects."""
    path = TextPath((0, 0), cell, size=SIZE, prop=font_manager.FontProperties(family=USUAL_FONT))
    return path.transformed(Affine2D().translate(-path.vertices[:, 0].max(), 0))


def table(title: str, rows: Sequence[Sequence[str]]) -> bytes:
    widths = [LETTER * max(map(grid.width, column)) + 12 for column in zip(*rows, strict=True)]
    widths[1] = max(widths[1], LETTER * len("Player 00")) + 12
    widths[1] += max(0, LETTER * 13 * grid.width(title) // 10 - sum(widths))
    width, height = sum(widths) + 2 * MARGIN, ROW * (len(rows) + 2) + MARGIN
    figure = Figure((width / 72, height / 72), dpi=min(144, 72 * 2400 // width), facecolor=GROUND)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    write(axes, MARGIN, height - 1.2 * ROW, title, "Table", size=18)

    cells: dict[str, list[tuple[Path, tuple[float, float]]]] = defaultdict(list)
    for number, row in enumerate(rows):
        base = height - ROW * (number + 2.6)
        if number % 2:
            axes.axhspan(base - 7.5, base + ROW - 7.5, color=STRIPE, linewidth=0)
        right = MARGIN
        for column, (cell, size) in enumerate(zip(row, widths, strict=True)):
            if column == 1:
                write(axes, right + 12, base, cell, f"Player {number}")
            right += size
            if cell and column != 1:
                colour = FAINT if not number or not column or cell in ".x" else INK
                cells[colour].append((_outline(cell), (right, base)))
    for colour, placed in cells.items():
        paths = [Path(path.vertices + offset, path.codes) for path, offset in placed]  # type: ignore[operator]
        axes.add_collection(PathCollection(paths, facecolors=colour, linewidths=0), autolim=False)
    return png(figure)
