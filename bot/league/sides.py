"""From what somebody typed to the sides they meant: "Ana + Ben", or "Dev, Ana = Gus, Ben"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from bot.league import finding
from bot.store import players
from bot.store.context import Context
from bot.store.players import Player
from core.names import name_key, tidy
from core.refusal import Refusal
from core.sides import MOST_SEATS
from core.words import _

JOINS, TIES = "+&", "="
# Two mentions need no sign between them, and the end of one is no sign.
_IN_A_SIDE = re.compile(r"(<@!?\d+>)|[+]|(?<!<@)&")
_LOOSELY = re.compile(r"(<@!?\d+>)|[+,/]|(?<!<@)&| and ")  # where only one side can be meant
_IN_AN_ORDER = re.compile(r"(<@!?\d+>)|[+&=,>;]")
_PLACE = re.compile(r"\s*#?(\d{1,2})(?:(?:st|nd|rd|th)\b[.:]?|\.?[ºª°]|[.):]|\s)\s*(?=\S)")
MOST_SIGNS = 3  # in a name that stands among others
LONGEST_SUGGESTION = 100


class Side(NamedTuple):
    players: tuple[Player, ...]

    @property
    def name(self) -> str:
        return name_of([player.name for player in self.players])

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple([player.id for player in self.players])

    @property
    def key(self) -> str:
        """For a button. `read_key` is the reverse."""
        return "+".join(map(str, self.ids))


class Order(NamedTuple):
    sides: list[Side]
    places: list[int]


class _Part(NamedTuple):
    sign: str  # before it
    start: int
    end: int


Typed = str | Sequence[int]  # a button gives a side's ids


def name_of(names: Sequence[str]) -> str:
    return " + ".join(names)


def read_key(key: str) -> tuple[int, ...]:
    return tuple(int(player) for player in key.split("+") if player)


def _parts(text: str, signs: re.Pattern[str]) -> list[_Part]:
    parts, sign, start, mentioned = [], "", 0, False
    for found in signs.finditer(text):
        if not found[1]:
            parts.append(_Part(sign, start, found.start()))
            sign, start = found[0], found.end()
        elif mentioned:
            parts.append(_Part(sign, start, found.start()))
            sign, start = "," if signs is _IN_AN_ORDER else "+", found.start()
        mentioned = bool(found[1])
    return [*parts, _Part(sign, start, len(text))]


def _named(ctx: Context, text: str, signs: re.Pattern[str]) -> Iterator[tuple[str, Player | str]]:
    """Each name with the sign before it, and its player if it has one. A name may hold signs, so
    the longest run that is somebody's wins."""
    parts, at = _parts(text, signs), 0
    if len(parts) > MOST_SIGNS + 1 and (whole := finding.look_up(ctx, text)):
        yield "", whole
        return
    if len(parts) > 4 * MOST_SEATS:
        raise _too_many(len(parts))
    runs = [
        [text[start : p.end] for p in parts[n : n + MOST_SIGNS + 1]]
        for n, (_sign, start, _end) in enumerate(parts)
    ]
    keys = [list(map(name_key, run)) for run in runs]
    known = players.by_keys(ctx, chain.from_iterable(keys))
    while at < len(parts):
        found = [(n, known[key]) for n, key in enumerate(keys[at]) if key in known]
        extra, player = found[-1] if found else (0, finding.look_up(ctx, runs[at][0]))
        yield parts[at].sign, player or tidy(runs[at][0])
        at += 1 + extra


def _too_many(count: int) -> Refusal:
    text = _("That names {count:,} players, and a game has up to {most}. Leave some out.")
    return Refusal(text, count=count, most=MOST_SEATS)


def _players(ctx: Context, text: str, signs: re.Pattern[str]) -> list[tuple[str, Player]]:
    named = list(_named(ctx, text, signs))
    if len(named) > MOST_SEATS:
        raise _too_many(len(named))
    found: list[tuple[str, Player]] = []
    for sign, who in named:
        if who == "" and found:
            text = _("A name is missing after {name}. Add it, or take the {sign} away.")
            raise Refusal(text, name=found[-1][1].name, sign=sign)
        if who == "" and (named[1:] or signs is _IN_AN_ORDER):
            raise Refusal(_("A name is missing at the start. Begin with a player."))
        found.append((sign, _find_one(ctx, who, signs) if isinstance(who, str) else who))
    return found


def _find_one(ctx: Context, typed: str, signs: re.Pattern[str]) -> Player:
    """Known names in an unknown one mean that a sign is missing, rather than a player."""
    if player := finding.look_up(ctx, typed):
        return player
    known = finding.count_within(ctx, typed)
    nobody = Refusal(_("Nobody called {name} is in the league."), name=tidy(typed))
    if signs is not _IN_AN_ORDER:
        if known > 1:
            raise nobody.followed_by(_("Put a + between the names of a side, as in Ana + Ben."))
    elif known > 1 or (known and not finding.suggest(ctx, typed, most=1)):
        raise nobody.followed_by(_("Put a comma between places, as in Dev, Ana, Gus."))
    return finding.find(ctx, typed)


def _unnumbered(ctx: Context, text: str) -> str:
    """An order without the numbers of "1. Ana, 2. Ben", unless they are part of a name."""
    parts = _parts(text, _IN_AN_ORDER)
    numbered = [(p, found) for p in parts if (found := _PLACE.match(text, p.start, p.end))]
    if not numbered:
        return text
    unknown = {who for _sign, who in _named(ctx, text, _IN_AN_ORDER) if isinstance(who, str)}
    numbered = [(p, found) for p, found in numbered if tidy(text[p.start : p.end]) in unknown]
    for (_part, before), (part, number) in pairwise(numbered):
        step = int(number[1]) - int(before[1])
        if (step != 0) if part.sign in JOINS + TIES else (step <= 0):
            raise Refusal(
                _("The numbers do not fit the order. Put first place first, and = for a tie.")
            )
    for _part, number in reversed(numbered):
        text = f"{text[: number.start()]} {text[number.end() :]}"
    return text


def find(ctx: Context, typed: Typed) -> Side:
    if not isinstance(typed, str):
        return Side(tuple(finding.find(ctx, player) for player in typed))
    if not _LOOSELY.search(typed):
        return Side((_find_one(ctx, typed, _IN_A_SIDE),))
    if side := look_up(ctx, typed, _LOOSELY):
        return side
    return Side(tuple(player for _sign, player in _players(ctx, typed, _IN_A_SIDE)))


def look_up(ctx: Context, typed: str, signs: re.Pattern[str] = _IN_A_SIDE) -> Side | None:
    found = []
    with suppress(Refusal):
        for _sign, who in _named(ctx, typed, signs):
            if isinstance(who, str):
                return None
            found.append(who)
    return Side(tuple(found)) if found else None


def check(*sides: Side) -> tuple[Side, ...]:
    ids = [player.id for side in sides for player in side.players]
    if len(ids) > MOST_SEATS:
        raise _too_many(len(ids))
    if len(set(ids)) < len(ids):
        twice = next(p for side in sides for p in side.players if ids.count(p.id) > 1)
        raise Refusal(_("A player cannot play themselves. Name {name} only once."), name=twice.name)
    return sides


def find_two(ctx: Context, typed_a: Typed, typed_b: Typed) -> tuple[Side, ...]:
    return check(find(ctx, typed_a), find(ctx, typed_b))


def find_order(ctx: Context, typed: str) -> Order:
    """Sides that tie share the better place, and the next is as many further down."""
    teams: list[list[Player]] = []
    places: list[int] = []
    if not _IN_AN_ORDER.search(typed):
        raise _one_side(tidy(typed))
    typed = _unnumbered(ctx, typed.strip().rstrip(",;"))
    for sign, player in _players(ctx, typed, _IN_AN_ORDER):
        if sign and sign in JOINS:
            teams[-1].append(player)
        else:
            teams.append([player])
            places.append(places[-1] if sign == TIES else len(teams))
    sides = check(*(Side(tuple(team)) for team in teams))
    if len(sides) < 2:
        raise _one_side(sides[0].name)
    return Order(list(sides), places)


def _one_side(name: str) -> Refusal:
    text = _("{name} is only one side. Put a comma between places, as in Dev, Ana, Gus.")
    return Refusal(text, name=name)


def suggest(ctx: Context, typed: str, *, retired: bool, order: bool = False) -> list[str]:
    """Ways to finish the last name, each after the names before it."""
    signs = _IN_AN_ORDER if order else _IN_A_SIDE
    if not signs.search(typed):
        return finding.suggest(ctx, typed, retired=retired)
    *earlier, last = _parts(typed, signs)
    taken = {name_key(typed[part.start : part.end]) for part in earlier}
    names = finding.suggest(ctx, typed[last.start :].strip(), 25 + len(taken), retired=retired)
    before = f"{typed[: last.start].strip()} " if earlier else ""
    whole = finding.suggest(ctx, typed, retired=retired)
    found = [name for name in whole if name_key(name).startswith(name_key(typed))]
    found += [before + name for name in names if name_key(name) not in taken]
    return [text for text in dict.fromkeys(found) if len(text) <= LONGEST_SUGGESTION][:25]
