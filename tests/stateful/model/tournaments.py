"""Tournaments. What differs between formats is in the classes at the end, and in `knockouts`."""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from tests.stateful.model.entries import Game, Player, Side
from tests.stateful.model.tiebreaks import OUTCOMES, TIEBREAKS, Tally


@dataclass(eq=False)
class Pairing:
    players: set  # one alone has a bye
    published: date
    round: int = 1
    first: Player = None  # who has side A, where two meet both ways round
    game: Game = None  # a void one keeps its claim until another takes the pairing
    absent: set = field(default_factory=set)
    through: Player = None  # after a draw in a bracket

    is_level = False

    @property
    def is_played(self):
        return bool(self.game) and not self.game.void

    @property
    def is_decided(self):
        return self.is_played

    @property
    def is_open(self):
        return len(self.players) == 2 and not self.is_decided and not self.absent

    def settle(self, withdrawn):
        """Whoever is out forfeits every pairing that is open, and keeps those they were given."""
        if self.game and self.game.players != self.players:
            self.game = self.through = None
        if self.is_decided:
            self.absent = set()
        elif self.is_open:
            self.absent = self.players & set(withdrawn)

    def sides(self):
        if self.is_played:
            return self.game.sides()
        if self.is_open:
            return []
        return [
            Side(p, next(iter(self.players - {p}), None), int(p not in self.absent), forfeit=True)
            for p in self.players
        ]


@dataclass(eq=False)
class Tournament:
    name: str
    rules: dict
    tiebreaks: list
    now: object  # the clock
    entrants: list = field(default_factory=list)
    ratings: dict = field(default_factory=dict)  # as it started
    withdrawn: dict = field(default_factory=dict)  # "withdrew", or "left" the table
    pairings: list = field(default_factory=list)
    cancelled: bool = False
    ended: bool = False  # early, by a moderator
    rounds: int = 0  # of a Swiss
    rests: set = field(default_factory=set)  # half-point byes, each as a player and a round

    is_bracket, round = False, 0

    @property
    def started(self):
        return bool(self.ratings)

    @property
    def active(self):
        return [player for player in self.entrants if player not in self.withdrawn]

    @property
    def finished(self):
        return self.started and not self.cancelled and (self.ended or self.is_complete())

    @property
    def running(self):
        return not self.cancelled and not self.finished

    def open_pairings(self):
        return [p for p in self.pairings if p.is_open and not (self.cancelled or self.ended)]

    def is_complete(self):
        return not any(pairing.is_open for pairing in self.pairings)

    def can_reopen(self, _pairing):
        return True

    def wants_a_round(self):
        return False

    def was_played_on(self, _player):
        return False

    def finish(self):
        self.ended = True

    def again(self, name):
        return type(self)(name, self.rules, self.tiebreaks, self.now, rounds=self.rounds)

    def withdraw(self, player, how):
        if self.started:
            self.withdrawn.setdefault(player, how)
            self.settle()
        else:
            self.entrants.remove(player)

    def put_back(self, player):
        del self.withdrawn[player]
        for pairing in filter(self.can_reopen, self.pairings):
            pairing.absent.discard(player)
        self.settle()

    def settle(self, _day=None):
        for pairing in self.pairings:
            pairing.settle(self.withdrawn)

    def has_played(self, player):
        return any(pairing.is_played and player in pairing.players for pairing in self.pairings)

    def drop(self, player):
        """As if they had never entered, so their opponents have byes."""
        self.entrants.remove(player)
        self.withdrawn.pop(player, None)
        self.ratings.pop(player, None)
        self.rests = {rest for rest in self.rests if player not in rest}
        for pairing in self.pairings:
            if player in pairing.players:
                pairing.players, pairing.game = pairing.players - {player}, None
                pairing.absent = set()

    def hand_over(self, gone, kept):
        if gone in self.entrants and kept in self.entrants:
            self.drop(next((p for p in (gone, kept) if not self.has_played(p)), gone))
        self.entrants = [kept if p is gone else p for p in self.entrants]
        self.rests = {(kept if p is gone else p, number) for p, number in self.rests}
        for by_player in self.ratings, self.withdrawn:
            if gone in by_player:
                by_player[kept] = by_player.pop(gone)
        for pairing in self.pairings:
            pairing.players = {kept if p is gone else p for p in pairing.players}
            pairing.absent = {kept if p is gone else p for p in pairing.absent}
            pairing.first = kept if pairing.first is gone else pairing.first
            pairing.through = kept if pairing.through is gone else pairing.through

    def worth(self, side):
        return 0 if side.forfeit and not side.outcome else self.rules[OUTCOMES[side.outcome]]

    def table(self):
        """Each entrant's rank, points, any goals, and the tie-breaks that have a column."""
        tally = Tally(Counter(), self.ratings, defaultdict(list), self.worth)
        sides = [side for pairing in self.pairings for side in pairing.sides()]
        sides += [Side(p, None, 0.5) for p, number in self.rests if number <= self.round]
        for side in sides:
            if side.opponent or self.bye_is_a_win:
                tally.points[side.player] += self.worth(side)
                tally.played[side.player].append(side)
        ahead = tally.ahead(self.entrants, self.tiebreaks)
        columns = [by for by in self.tiebreaks if by != "head-to-head"]
        goals = dict.fromkeys(self.entrants, ())
        scores = {s.score for sides in tally.played.values() for s in sides}
        if scores - {(), (1, 0), (0, 1), (0.5, 0.5), (1, 1), (0, 0)}:
            columns = [by for by in columns if by not in ("scored", "score difference")]
            for p in self.entrants:
                scored, lead = tally.value("scored", p), tally.value("score difference", p)
                goals[p] = scored, scored - lead, lead
        return {
            p: (ahead[p] + 1, tally.points[p], *goals[p], *(tally.value(by, p) for by in columns))
            for p in self.entrants
        }

    def is_still_in(self, _player):
        return True

    def winners(self):
        return {p for p, row in self.table().items() if row[0] == 1 and self.finished}


class RoundRobin(Tournament):
    options = (("format", "round robin"),)
    modelled_tiebreaks, field_sizes = TIEBREAKS, (2, 3, 4, 5)
    meetings, bye_is_a_win = itertools.combinations, False

    def start(self, _in_joining_order, today):
        self.pairings = [
            Pairing({a, b}, today, first=a) for a, b in self.meetings(self.entrants, 2)
        ]


class DoubleRoundRobin(RoundRobin):
    options = (("format", "double round robin"),)
    field_sizes, meetings = (2, 3), itertools.permutations


class Swiss(Tournament):
    """Its pairings are the bot's. FIDE's rules for unplayed rounds are checked against gacrux."""

    options, bye_is_a_win = (("format", "Swiss"),), True
    modelled_tiebreaks, field_sizes = ("wins", "score difference", "scored", "rating"), (4, 5, 6)

    @property
    def round(self):
        return max((pairing.round for pairing in self.pairings), default=0)

    def this_round(self):
        return [pairing for pairing in self.pairings if pairing.round == self.round]

    def pair(self, today, boards):
        number = self.round + 1
        paired = [player for players in boards for player in players]
        self.rests -= {(player, number) for player in self.withdrawn}
        assert Counter(paired) == Counter(p for p in self.active if (p, number) not in self.rests)
        self.publish(today, number, boards)

    def publish(self, today, number, boards):
        self.pairings += [Pairing(players, today, number) for players in boards]

    def take_back(self, pairings):
        self.pairings = [pairing for pairing in self.pairings if pairing not in pairings]

    def finish(self):
        if not any(pairing.is_played for pairing in self.this_round()):
            self.take_back(self.this_round())
        self.ended = True

    def is_complete(self):
        return self.round == self.rounds and not any(p.is_open for p in self.pairings)

    def can_reopen(self, pairing):
        return pairing.round == self.round

    def wants_a_round(self):
        return self.running and bool(self.pairings) and not self.open_pairings()
