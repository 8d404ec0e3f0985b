"""Finding a person's names in a text, as whole words in any letter case, and cutting them out."""

import re
from collections.abc import Collection, Sequence

GAP = "…"  # stands where a name was; it is never longer than one
# A word is made of letters, digits and marks. Thai, Chinese and others put no spaces between words.
_MARK = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
_SPACED = rf"(?:[{_MARK}]|[^\W_{_UNSPACED}])"

Spans = Sequence[tuple[int, int]]


class Finder:
    def __init__(self, names: Collection[str], others: Collection[str] = ()) -> None:
        """A name inside a longer one of `others`, as Will is in Will Lee, is left alone."""
        self._own = _pattern(names)
        holding = filter(self._own.search, others)
        self._longer = {name.casefold() for name in holding if not self._own.fullmatch(name)}

    def spans(self, text: str) -> Spans:
        own = [found.span() for found in self._own.finditer(text)]
        if not own:
            return []
        folded = text.casefold()
        others = _pattern([name for name in self._longer if name in folded])
        taken = [found.span() for found in others.finditer(text)]
        return [(a, b) for a, b in own if not any(start <= a and b <= end for start, end in taken)]


def _pattern(names: Collection[str]) -> re.Pattern[str]:
    forms = {form for name in names for form in (name, name.upper(), name.casefold()) if form}
    words = map(_whole_word, sorted(forms, key=len, reverse=True))
    return re.compile("|".join(words) or "(?!)", re.IGNORECASE)


def _whole_word(name: str) -> str:
    before = f"(?<!{_SPACED})" if re.match(_SPACED, name[0]) else ""
    after = f"(?!{_SPACED})" if re.match(_SPACED, name[-1]) else ""
    return before + re.sub("['’]", "['’]", re.escape(name)) + after


def cut(text: str, spans: Spans) -> str:
    for start, end in reversed(spans):
        text = text[:start] + GAP + text[end:]
    return text
