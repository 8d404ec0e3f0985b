"""Which font draws which letters: the project's own if it can, and else one of this machine's."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import features
from PIL.ImageFont import FreeTypeFont, Layout

USUAL_FONT = Path(__file__).with_name("dejavu") / "DejaVuSans.ttf"
FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
UPRIGHT = {"Regular", "Book", "Normal", "Roman", "Medium", "W3"}
IN_NO_FONT = "\U0010ffff"
RIGHT_TO_LEFT = {"R", "AL"}
# Pillow joins and reorders letters only where the machine has the FriBiDi library.
CAN_SHAPE = bool(features.check("raqm"))


class Run(NamedTuple):
    text: str
    font: Path


@lru_cache(maxsize=32)
def sized(font: Path, size: int) -> FreeTypeFont:
    return FreeTypeFont(font, size)


def _probe(font: Path) -> FreeTypeFont:
    return FreeTypeFont(font, 17, layout_engine=Layout.BASIC)


_kept_probe = lru_cache(maxsize=8)(_probe)


def _files() -> Iterator[Path]:
    for folder in FOLDERS:
        for file in Path(os.path.expandvars(os.path.expanduser(folder))).rglob("*"):  # noqa: PTH111
            if file.suffix.lower() in {".ttf", ".ttc", ".otf"}:
                yield file


@cache
def _installed() -> list[Path]:
    """Upright fonts, with those most like the usual one first."""
    found = []
    for file in _files():
        try:
            family, style = _probe(file).getname()
        except OSError:  # damaged, or colour emoji that come in one size
            continue
        if family and style in UPRIGHT and "LastResort" not in family.replace(" ", ""):
            found.append(("Sans" not in family, style == "Medium", file))
    return [file for *_order, file in sorted(found)]


@lru_cache(maxsize=8192)
def _has(font: Path, character: str) -> bool:
    return _draws(_kept_probe(font), character)


def _draws(font: FreeTypeFont, character: str) -> bool:
    """Pillow does not say what a font lacks, but draws all of it as the same box."""
    try:
        drawn, box = (bytes(font.getmask(c)) for c in (character, IN_NO_FONT))
    except OSError:
        return False
    return drawn != box and any(drawn)


@lru_cache(maxsize=4096)
def _font_with(character: str) -> Path | None:
    if _has(USUAL_FONT, character):
        return USUAL_FONT
    return next((font for font in _installed() if _draws(_probe(font), character)), None)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or unicodedata.name(character, "").startswith(
        "VARIATION SELECTOR"
    )


def _needs_shaping(character: str) -> bool:
    """Scripts written from the right, and those of South and South-East Asia."""
    return (
        unicodedata.bidirectional(character) in RIGHT_TO_LEFT
        or "\u0900" <= character <= "\u0dff"
        or "\u0f00" <= character <= "\u109f"
        or "\u1780" <= character <= "\u18af"
    )


def _starts_at_the_right(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((d for d in directions if d == "L" or d in RIGHT_TO_LEFT), "L") != "L"


def runs(text: str) -> list[Run] | None:
    """The text in pieces of one font each, left to right. None if this machine cannot draw it."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not CAN_SHAPE:
        if any(map(_needs_shaping, text)):
            return None
        text = "".join(c for c in text if not _is_invisible(c))
    found: list[Run] = []
    for character in text:
        last = found[-1].font if found else USUAL_FONT
        font: Path | None
        if character == " " or _is_invisible(character):
            font = last
        elif character.isascii():
            font = USUAL_FONT
        else:
            font = last if _has(last, character) else _font_with(character)
        if font is None:
            return None
        before = found.pop().text if found and font == last else ""
        found.append(Run(before + character, font))
    return found[::-1] if _starts_at_the_right(text) else found
