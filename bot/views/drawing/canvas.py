"""What every picture is made of: its colours, lines of text, and the file.

Every picture has its own dark ground, so it reads the same in Discord's light and dark themes.
"""

from functools import lru_cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from bot.views.drawing import fonts
from core.words import _

# A colour is a place on one ramp, from blue through the ground to white. Smooth edges then blend
# as greys do, and a pixel is one byte, which makes the file several times quicker to compress.
ACCENT, GROUND, STRIPE, RULE, FAINT, INK = 0, 96, 108, 150, 202, 255
_BLUE, _DARK, _WHITE = (0x5F, 0xA8, 0xFF), (0x1E, 0x1F, 0x22), (0xF2, 0xF3, 0xF5)


def _ramp(start: tuple[int, ...], end: tuple[int, ...], steps: int) -> bytes:
    channels = list(zip(start, end, strict=True))
    return bytes(a + (b - a) * step // steps for step in range(steps) for a, b in channels)


PALETTE = _ramp(_BLUE, _DARK, GROUND) + _ramp(_DARK, _WHITE, INK - GROUND) + bytes(_WHITE)


def stand_in(number: int) -> str:
    """For a name that no font here can draw."""
    return _("Player {number}").format(number=number)


def _length(runs: list[fonts.Run], size: int) -> int:
    return ceil(sum(fonts.sized(run.font, size).getlength(run.text) for run in runs))


def _cut(text: str, size: int, room: int) -> list[fonts.Run]:
    """As much as fits, with an ellipsis if that is not all."""
    runs, kept = fonts.runs(text) or [], len(text)
    while kept and (length := _length(runs, size)) > room:
        kept = min(kept - 1, kept * room // length)
        runs = fonts.runs(text[:kept].rstrip() + "…") or []
    return runs


@lru_cache(maxsize=512)
def _mask(text: str, size: int, room: int | None) -> Image.Image | None:
    """Kept, as lettering is the slow part and a club's names come up again and again."""
    runs = fonts.runs(text)
    if runs is None:
        return None
    if room is not None:
        runs = _cut(text, size, room)
    mask = Image.new("L", (_length(runs, size), size * 3 // 2))
    pen, left = ImageDraw.Draw(mask), 0.0
    for run in runs:
        font = fonts.sized(run.font, size)
        pen.text((round(left), size * 11 // 10), run.text, 255, font, anchor="ls")
        left += font.getlength(run.text)
    return mask


def lettering(text: str, size: int, otherwise: str = "", room: int | None = None) -> Image.Image:
    """One line, at most `room` pixels wide. It reads `otherwise` if a letter has no font here."""
    return _mask(text, size, room) or _mask(otherwise, size, room) or Image.new("L", (0, 0))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("L", (width, height), GROUND)
        self.pen = ImageDraw.Draw(self.image)

    def write(self, line: Image.Image, left: float, middle: float, colour: int = INK) -> None:
        self.pen.bitmap((round(left), round(middle) - line.height // 2), line, colour)

    def png(self) -> bytes:
        """The last thing to do with a canvas."""
        file = BytesIO()
        self.image.putpalette(PALETTE)
        self.image.save(file, "PNG", compress_level=1)
        return file.getvalue()
