"""The one way for a sentence to reach a user, so that every one of them can be translated.

Write each case as a whole sentence with named placeholders, where it is used. Call `_` when the
sentence is needed, never at import. A language does not follow work to another thread or process:
hand it over with `Language.run`.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import ParamSpec, TypeVar, TypeVarTuple

P = ParamSpec("P")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")

FOLDER = Path(__file__).parents[1] / "bot" / "locales"
ENGLISH = "en"

_spoken: ContextVar["Language"] = ContextVar("language")


class Language:
    """Get one from `language`. Its catalogue is read when it is first spoken."""

    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def catalogue(self) -> NullTranslations:
        return read_catalogue(self.code)

    @cached_property
    def gettext(self) -> Callable[[str], str]:
        return cache(self.catalogue.gettext)

    @cached_property
    def pgettext(self) -> Callable[[str, str], str]:
        return cache(self.catalogue.pgettext)

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        before = _spoken.set(self)
        try:
            return work(*args, **kwargs)
        finally:
            _spoken.reset(before)

    def speak(self) -> None:
        """For the rest of this task."""
        _spoken.set(self)

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        return language, (self.code,)


@cache
def read_catalogue(code: str) -> NullTranslations:
    """The start reads them all, and then clears this cache."""
    if code == ENGLISH:
        return NullTranslations()
    with (FOLDER / code / "LC_MESSAGES" / "messages.mo").open("rb") as file:
        return GNUTranslations(file)


@cache
def languages() -> dict[str, Language]:
    """By code, English first."""
    codes = sorted(file.parents[1].name for file in FOLDER.glob("*/LC_MESSAGES/messages.mo"))
    return {ENGLISH: _ENGLISH} | {code: Language(code) for code in codes}


@cache
def language(code: str) -> Language:
    """The nearest that there is to a code such as "pt-BR" or "es-419", or else English."""
    code, known = code.replace("-", "_"), languages()
    related = (own for other, own in known.items() if other.split("_")[0] == code.split("_")[0])
    return known.get(code) or next(related, _ENGLISH)


_ENGLISH = Language(ENGLISH)


@cache
def own_name(code: str) -> str:
    return read_catalogue(code).pgettext("this language's own name for itself", "English")


def spoken() -> Language:
    return _spoken.get(_ENGLISH)


def once_a_language(words: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    """For a few words that are asked for often, and depend only on their arguments."""
    kept = lru_cache(maxsize=256)(lambda _language, *args: words(*args))
    return lambda *args: kept(_spoken.get(_ENGLISH), *args)


def _(message: str) -> str:
    return _spoken.get(_ENGLISH).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _spoken.get(_ENGLISH).catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word too short to translate without knowing where it stands."""
    return _spoken.get(_ENGLISH).pgettext(context, message)
