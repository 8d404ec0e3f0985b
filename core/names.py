"""Which names and notes are allowed, and when two names are the same."""

import re
import unicodedata

from core.refusal import Refusal
from core.words import _

MOST_LETTERS = 10
MOST_CHARACTERS = 40
MOST_NOTE = 200

# Persian and several Indian scripts need these between letters.
_JOINERS = "\u200c\u200d"
# Unicode files these under letters and marks, but they draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0"
_UNSEEN = re.compile(f"[{_JOINERS}{_BLANKS}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_STROKED = str.maketrans("øłđı", "oldi")


def tidy(name: str) -> str:
    """The name trimmed, with single spaces, and with its accents in one standard form."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def name_key(name: str) -> str:
    """What is compared: letter case does not count, and accents do."""
    if name.isascii():
        return " ".join(name.lower().split())
    return tidy(_UNSEEN.sub("", unicodedata.normalize("NFKD", name)).casefold())


def person_key(name: str) -> str:
    """For files, in which "Silva, Ana" is also "Ana Silva", and a final stop does not count."""
    family, _comma, given = name.partition(",")
    return name_key(name if "," in given else f"{given} {family}").rstrip(".")


def check_name(typed: str, *, full: bool = False) -> str:
    """A name of up to ten letters of any script, with their marks, or else a full name."""
    name = tidy(typed)
    if full:
        return _check_full_name(name)
    letters = [c for c in name if not (unicodedata.category(c)[0] == "M" or c in _JOINERS)]
    if not (
        name[:1].isalpha()
        and len(name) <= MOST_CHARACTERS
        and len(letters) <= MOST_LETTERS
        and all(c.isalpha() and c not in _BLANKS for c in letters)
    ):
        raise Refusal(_("Type a name of letters, up to 10."))
    return name


def _check_full_name(name: str) -> str:
    seen = "".join(c for c in name if c not in _JOINERS + _BLANKS)
    if not (
        len(name) <= MOST_CHARACTERS
        and seen.isprintable()
        and any(map(str.isalnum, seen))
        and not name.startswith("<@")  # it would be taken for a mention
    ):
        raise Refusal(
            _("Type a name of up to {most} characters, with a letter or digit."),
            most=MOST_CHARACTERS,
        )
    return name


def check_note(typed: str | None) -> str | None:
    """None if there is nothing in it."""
    return _short_text(
        typed, _("A note can have up to {most} characters, and that has {count}. Shorten it.")
    )


def check_reason(typed: str | None) -> str | None:
    return _short_text(
        typed, _("A reason can have up to {most} characters, and that has {count}. Shorten it.")
    )


def _short_text(typed: str | None, too_long: str) -> str | None:
    text = tidy(typed or "")
    if len(text) > MOST_NOTE:
        raise Refusal(too_long, most=MOST_NOTE, count=len(text))
    return text or None


def without_accents(key: str) -> str:
    """For suggestions, where it is enough to come close."""
    if key.isascii():
        return key
    bare = "".join(c for c in unicodedata.normalize("NFD", key) if not "\u0300" <= c <= "\u036f")
    return unicodedata.normalize("NFC", bare).translate(_STROKED)
