"""Finding a person's names in a text, as whole words in any letter case, and cutting them out."""

import re
from collections.abc import Collection, Sequence

GAP = "…"  # stands where a name was; it is never longer than one
# A letter or digit of a script that puts spaces between words. Thai, Chinese and others do not.
_SPACED = r"[^\W_\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7af\uf900-\ufaff\U00020000-\U0003ffff]"

Spans = Sequence[tuple[int, int]]


class Finder:
    def __init__(self, names: Collection[str], others: Collection[str] = ()) -> None:
        """A name inside a longer one of `others`, as Will is in Will Lee, is left alone."""
        self._own = _pattern(names)
        longer = [
            name for name in others if self._own.search(name) and not self._own.fullmatch(name)
        ]
        self._either = _pattern([*names, *longer])

    def spans(self, text: str) -> Spans:
        return [
            found.span() for found in self._either.finditer(text) if self._own.fullmatch(found[0])
        ]


def _pattern(names: Collection[str]) -> re.Pattern[str]:
    forms = {form for name in names for form in (name, name.upper(), name.casefold()) if form}
    words = map(_whole_word, sorted(forms, key=len, reverse=True))
    return re.compile("|".join(words) or "(?!)", re.IGNORECASE)


def _whole_word(name: str) -> str:
    before = f"(?<!{_SPACED})" if re.match(_SPACED, name[0]) else ""
    after = f"(?!{_SPACED})" if re.match(_SPACED, name[-1]) else ""
    return before + re.escape(name) + after


def cut(text: str, spans: Spans) -> str:
    for start, end in reversed(spans):
        text = text[:start] + GAP + text[end:]
    return text
