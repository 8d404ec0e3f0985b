"""The words that people can type. Each catalogue lists its own, with commas between them."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from core.names import name_key, without_accents
from core.words import ENGLISH, language, languages, pgettext, spoken

Words = tuple[str, ...]


class Vocabulary(NamedTuple):
    """Beside the English, which is always understood."""

    languages: Words = ()
    draw: Words = ()
    both_absent: Words = ()
    won: Words = ()
    beat: Words = ()
    lost_to: Words = ()
    drew_with: Words = ()
    versus: Words = ()
    to: Words = ()
    penalties: Words = ()
    extra_time: Words = ()
    forfeit: Words = ()
    today: Words = ()
    yesterday: Words = ()
    last: Words = ()
    on: Words = ()
    by: Words = ()

    def without(self, names: Collection[str]) -> "Vocabulary":
        """A player's name always wins over a translated word."""
        if _keys(self).isdisjoint(names):
            return self
        kept = (tuple(word for word in words if name_key(word) not in names) for words in self[1:])
        return Vocabulary(self.languages, *kept)


ONLY_ENGLISH = Vocabulary()


@lru_cache(maxsize=64)
def _keys(vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(name_key(word) for words in vocabulary[1:] for word in words)


def _lists() -> list[str]:
    return [
        pgettext("typed as a result", "draw"),
        pgettext("typed as a result", "both absent"),
        pgettext("typed after the winner's name", "won, wins"),
        pgettext("typed between two names", "beat, beats, won against"),
        pgettext("typed between two names", "lost to, loses to"),
        pgettext("typed between two names", "drew with, tied with"),
        pgettext("typed between two names, before the result", "versus, and"),
        pgettext("typed between the two numbers of a score", "to"),
        pgettext("typed before or after a shoot-out's score", "pens, on penalties"),
        pgettext("typed after a score", "aet, after extra time"),
        pgettext("typed at the end of a game's line", "forfeit, by forfeit, walkover"),
        pgettext("typed as a date", "today, tonight"),
        pgettext("typed as a date", "yesterday, last night"),
        pgettext("typed beside a weekday", "last"),
        pgettext("typed before a weekday or a date", "on"),
        pgettext("typed between the loser's name and the score", "by"),
    ]


def listed(text: str) -> Words:
    """Each with and without its accents, as they are often left out on a phone."""
    words = [word.strip() for word in text.split(",") if word.strip()]
    keys = [*map(str.lower, words), *map(name_key, words)]  # which would turn ß into ss
    return tuple(dict.fromkeys([*keys, *map(without_accents, keys)]))


@lru_cache(maxsize=64)
def of(*codes: str) -> Vocabulary:
    others = tuple(
        dict.fromkeys(code for code in (language(c).code for c in codes) if code != ENGLISH)
    )
    lists = zip(*(language(code).run(_lists) for code in others), strict=True)
    return Vocabulary(others, *(listed(",".join(texts)) for texts in lists))


def understood(league: str = ENGLISH) -> Vocabulary:
    """From somebody who reads the language that is being spoken, in a league with its own."""
    return of(spoken().code, league)


def of_files() -> Vocabulary:
    return of(*languages())


def any_of(english: str, words: Iterable[str]) -> str:
    """A pattern for the English, which is one already, or any of the words."""
    return f"(?:{'|'.join([*map(re.escape, sorted(words, key=len, reverse=True)), english])})"
