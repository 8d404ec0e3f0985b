"""Knockouts. A bracket's slots are fixed by its size, and who stands in each follows from the
seeds and the results."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from core.elo import LOSS, WIN
from core.results import ABSENT
from core.tournaments.table import BYE, Entrant, Pairing, Placed

MOST_ENTRANTS = 256


class Part(Enum):
    winners = 0  # all of a single elimination but the game for third place
    losers = 1
    third_place = 2
    final = 3  # between the two sides of a double elimination
    replay = 4  # of that final, if the unbeaten player lost it


class Take(Enum):
    seed = 0
    winner = 1
    loser = 2


class Source(NamedTuple):
    take: Take
    number: int  # a seed, or an earlier slot


class Slot(NamedTuple):
    part: Part
    column: int  # from 1, within its part
    round: int  # one more than the latest slot that it waits for
    sources: tuple[Source, Source]


class Shape(NamedTuple):
    columns: int  # on the winners' side: there are 2 ** columns seeds
    double: bool = False
    third_place: bool = False


class Tie(NamedTuple):
    """A slot as it stands. A player is None until known, and BYE if there is nobody."""

    slot: Slot
    players: tuple[int | None, int | None]
    pairing: Pairing | None  # if both are somebody
    winner: int | None
    loser: int | None


def columns_for(entrants: int) -> int:
    return (entrants - 1).bit_length()


def seed_order(columns: int) -> list[int]:
    """For eight, 1 8 4 5 2 7 3 6."""
    order = [1]
    for _column in range(columns):
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def _crossed(drops: list[Source], column: int) -> list[Source]:
    """Each round's losers drop in another order, far from those whom they have beaten."""
    half = len(drops) // 2
    turned = drops[half:] + drops[:half]
    return [drops[::-1], turned[::-1], turned, drops][(column - 2) % 4]


@lru_cache(maxsize=32)
def slots_of(shape: Shape) -> list[Slot]:
    """Each comes after those that it waits for."""
    slots: list[Slot] = []

    def play(part: Part, pairs: Iterable[tuple[Source, Source]]) -> tuple[list[Source], ...]:
        first = len(slots)
        column = 1 + max((slot.column for slot in slots if slot.part is part), default=0)
        for pair in pairs:
            waits = [slots[source.number].round for source in pair if source.take is not Take.seed]
            slots.append(Slot(part, column, 1 + max(waits, default=0), pair))
        numbers = range(first, len(slots))
        return tuple([Source(take, n) for n in numbers] for take in (Take.winner, Take.loser))

    def in_pairs(sources: list[Source]) -> Iterable[tuple[Source, Source]]:
        return zip(sources[::2], sources[1::2], strict=True)

    upper, lower = [Source(Take.seed, seed) for seed in seed_order(shape.columns)], list[Source]()
    for column in range(1, shape.columns + 1):
        upper, drops = play(Part.winners, in_pairs(upper))
        if shape.double:
            pairs = zip(_crossed(drops, column), lower, strict=True)
            lower = play(Part.losers, pairs)[0] if lower else drops
            lower = play(Part.losers, in_pairs(lower))[0] if lower[1:] else lower
        elif shape.third_place and len(drops) == 2:
            play(Part.third_place, in_pairs(drops))
    if shape.double:
        [won], [lost] = play(Part.final, [(upper[0], lower[0])])
        play(Part.replay, [(lost, won)])
    return slots


def _decided(pairing: Pairing) -> tuple[int | None, int | None]:
    """Its winner and loser. Two who both stay away are both out."""
    if pairing.is_open:
        return None, None
    outcome = pairing.outcome
    if outcome is None:
        outcome = ABSENT if pairing.a_out and pairing.b_out else LOSS if pairing.a_out else WIN
    if outcome == ABSENT:
        return BYE, BYE
    return (pairing.a, pairing.b) if outcome == WIN else (pairing.b, pairing.a)


def derive(shape: Shape, entrants: Sequence[Entrant], pairings: Iterable[Pairing]) -> list[Tie]:
    """By slot. A pairing whose players no longer stand in its slot is passed over."""
    seeds = {entrant.seed: entrant.player for entrant in entrants}
    out = {entrant.player for entrant in entrants if entrant.withdrawn}
    known = {(pairing.slot, pairing.a, pairing.b): pairing for pairing in pairings}
    ties: list[Tie] = []

    def player(source: Source) -> int | None:
        if source.take is Take.seed:
            return seeds.get(source.number, BYE)
        return (
            ties[source.number].winner if source.take is Take.winner else ties[source.number].loser
        )

    for number, slot in enumerate(slots_of(shape)):
        a, b = map(player, slot.sources)
        if slot.part is Part.replay and b is not None and b == ties[-1].players[0]:
            a = BYE  # the unbeaten player won the final
        if a and b:
            fresh = Pairing(slot.round, a, b, a in out, b in out, slot=number)
            pairing = known.get((number, a, b)) or known.get((number, b, a), fresh)
            ties.append(Tie(slot, (a, b), pairing, *_decided(pairing)))
        else:
            bye = BYE in (a, b)
            winner = (b if a == BYE else a) if bye else None
            ties.append(Tie(slot, (a, b), None, winner, BYE if bye else None))
    return ties


def _stage(shape: Shape, slot: Slot) -> int:
    """How far someone has got whose last game is here."""
    if slot.part in (Part.final, Part.replay):
        return 4 * shape.columns
    if slot.part is Part.third_place:
        return 4 * shape.columns - 2
    if shape.double:  # on the winners' side, as if in the round that they would have dropped to
        return slot.column if slot.part is Part.losers else max(1, 2 * slot.column - 2)
    return 4 * slot.column


def places(shape: Shape, entrants: Sequence[Entrant], ties: Sequence[Tie]) -> list[Placed]:
    """Those who go out in the same round share a place, and so do all who are still in."""
    on = 4 * shape.columns + 1
    stages, wins = {e.player: on for e in entrants}, dict.fromkeys((e.player for e in entrants), 0)
    again = {s.number for tie in ties for s in tie.slot.sources if s.take is Take.loser}
    for number, (slot, players, pairing, winner, loser) in enumerate(ties):
        for player in filter(None, players):
            wins[player] += bool(pairing) and player == winner
            if slot.part is Part.third_place:
                stages[player] = _stage(shape, slot) + (winner in (player, None))
            elif pairing and winner is not None and player != winner:
                goes_on = player == loser and number in again and shape.double
                stages[player] = on if goes_on and _plays_on(ties, number) else _stage(shape, slot)
    for player in (e.player for e in entrants if e.withdrawn and stages[e.player] == on):
        last = [tie for tie in ties if player in tie.players][-1]
        final = ties[-2] if shape.double else ties[-1]
        if not (player == ties[-1].winner and final.pairing):  # byes give no title to the absent
            stages[player] = _stage(shape, last.slot)
    order = sorted(stages, key=lambda player: -stages[player])
    vacant = on not in stages.values()  # neither finalist came
    ahead = {stage: n for n, stage in reversed([*enumerate(map(stages.__getitem__, order))])}
    return [Placed(p, max(1 + ahead[stages[p]], 1 + vacant), 2 * wins[p], {}, None) for p in order]


def _plays_on(ties: Sequence[Tie], lost: int) -> bool:
    return ties[lost].slot.part is not Part.final or ties[lost + 1].pairing is not None


def by_slot(ties: Sequence[Tie]) -> Mapping[int, Pairing]:
    return {number: tie.pairing for number, tie in enumerate(ties) if tie.pairing}
