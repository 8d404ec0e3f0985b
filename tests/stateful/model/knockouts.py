"""Brackets, played through from the seeds after every change."""

from dataclasses import dataclass, field, replace
from math import inf

from tests.stateful.model.entries import Player
from tests.stateful.model.tournaments import Pairing, Tournament

NOBODY, UNKNOWN = "nobody", "unknown"
ORDERS = {2: (1, 2), 4: (1, 4, 2, 3), 8: (1, 8, 4, 5, 2, 7, 3, 6)}


@dataclass(eq=False)
class Tie(Pairing):
    slot: int = 0

    @property
    def is_level(self):
        return self.is_played and not self.is_decided

    @property
    def is_decided(self):
        result = self.is_played and self.game.result
        return bool(result and (result.outcome != 0.5 or result.shoot_out or self.through))

    @property
    def winner(self):
        if self.is_open:
            return UNKNOWN
        if not self.is_decided:
            return next(iter(self.players - self.absent), NOBODY)
        (a, b), result = self.game.seated, self.game.result
        if result.outcome == 0.5 and result.shoot_out:
            return a if result.shoot_out[0] > result.shoot_out[1] else b
        return {1: a, 0: b, 0.5: self.through, None: NOBODY}[result.outcome]


class Walk:
    """One pass through a bracket. A tie is kept only while the same two stand in its slot."""

    def __init__(self, known, withdrawn, day):
        self.known, self.withdrawn, self.day = known, withdrawn, day
        self.slot, self.ties = 0, []
        self.out = {}  # how far each got
        self.last = {}  # the latest stage at which each stands
        self.champion = None  # by winning a final against somebody

    def play(self, a, b, stage, *, drops=False, final=False):
        """The winner and the loser. Two who both stay away are both out."""
        self.slot += 1
        self.last |= {a: stage, b: stage}
        if NOBODY in (a, b):
            return b if a == NOBODY else a, NOBODY
        if UNKNOWN in (a, b):
            return UNKNOWN, UNKNOWN
        same = (tie for tie in self.known if (tie.slot, tie.players) == (self.slot, {a, b}))
        tie = next(same, None) or Tie({a, b}, self.day, slot=self.slot)
        tie.settle(self.withdrawn)
        self.ties.append(tie)
        if tie.winner == UNKNOWN:
            return UNKNOWN, UNKNOWN
        if tie.winner == NOBODY:
            self.out |= {a: stage, b: stage}
            return NOBODY, NOBODY
        [loser] = {a, b} - {tie.winner}
        self.champion = tie.winner if final else self.champion
        if not drops:
            self.out[loser] = stage
        return tie.winner, loser

    def round(self, players, stage, **kind):
        pairs = zip(players[::2], players[1::2], strict=True)
        return zip(*(self.play(a, b, stage, **kind) for a, b in pairs), strict=True)


@dataclass(eq=False)
class Knockout(Tournament):
    seeds: list = field(default_factory=list)
    released: int = 0  # games that were played on a result which no longer stands

    options, is_bracket = (("format", "Knockout"),), True
    field_sizes, third_place = (2, 3, 4, 5, 6, 8), False

    def start(self, in_joining_order, today):
        self.seeds = sorted(in_joining_order, key=lambda player: -self.ratings[player])
        self.settle(today)

    def walk(self, known, withdrawn, day=None):
        order = ORDERS[min(size for size in ORDERS if size >= len(self.seeds))]
        seeds, walk = dict(enumerate(self.seeds, 1)), Walk(known, withdrawn, day)
        self.play(walk, [seeds.get(seed, NOBODY) for seed in order])
        return walk

    def play(self, walk, players):
        stage = 0
        while len(players) > 1:
            stage += 1
            players, losers = walk.round(players, stage, final=len(players) == 2)
            if self.third_place and len(losers) == 2:
                walk.out |= {p: stage + 0.6 for p in losers if isinstance(p, Player)}
                walk.play(*losers, stage + 0.3)

    def settle(self, day=None):
        if self.seeds and not self.cancelled:
            ties = self.walk(self.pairings, self.withdrawn, day or self.now().date()).ties
            self.released += sum(tie.is_played and tie not in ties for tie in self.pairings)
            self.pairings = ties

    def was_played_on(self, player):
        """Whether the player's return would take the slot of a game."""
        known = [replace(tie, absent=tie.absent - {player}) for tie in self.pairings]
        ties = self.walk(known, self.withdrawn.keys() - {player}).ties
        return any(tie.is_played and tie not in ties for tie in known)

    def drop(self, player):
        self.entrants.remove(player)
        self.withdrawn.pop(player, None)
        self.seeds = [NOBODY if p is player else p for p in self.seeds]
        self.pairings = [tie for tie in self.pairings if player not in tie.players]

    def hand_over(self, gone, kept):
        super().hand_over(gone, kept)
        self.seeds = [kept if p is gone else p for p in self.seeds]

    def is_still_in(self, player):
        walk = self.walk(self.pairings, self.withdrawn)
        return (player not in walk.out and player is not walk.champion) or any(
            player in tie.players for tie in self.open_pairings()
        )

    def table(self):
        """Each entrant's place. Nobody is first if nobody is left."""
        walk = self.walk(self.pairings, self.withdrawn)
        out = {p: walk.last[p] for p in self.withdrawn if p is not walk.champion} | walk.out
        got = {player: out.get(player, inf) for player in self.entrants}
        best = 1 if inf in got.values() else 2
        return {p: (max(best, 1 + sum(s > got[p] for s in got.values())),) for p in got}


class WithThirdPlace(Knockout):
    options, third_place = (("format", "Knockout"), ("third_place", True)), True
    field_sizes = (3, 4, 4, 4, 5, 7)


class DoubleElimination(Knockout):
    options, field_sizes = (("format", "Double elimination"),), (2, 3, 4, 5, 6)

    def play(self, walk, players):
        upper, lower = walk.round(players, 1, drops=True)
        stage = 0
        while len(upper) > 1:
            lower, _out = walk.round(lower, stage + 1)
            stage += 2
            upper, dropped = walk.round(upper, stage, drops=True)
            crossed = [p for pair in zip(reversed(dropped), lower, strict=True) for p in pair]
            lower, _out = walk.round(crossed, stage)
        winner, loser = walk.play(*upper, *lower, stage + 2, final=True)
        if isinstance(loser, Player) and loser is upper[0]:
            del walk.out[loser]
            walk.champion = None
            walk.play(loser, winner, stage + 2, final=True)
