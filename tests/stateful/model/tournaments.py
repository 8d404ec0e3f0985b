"""Tournaments. What differs between formats is in the classes at the end."""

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

    @property
    def is_played(self):
        return bool(self.game) and not self.game.void

    @property
    def is_open(self):
        return len(self.players) == 2 and not self.is_played and not self.absent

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
    entrants: list = field(default_factory=list)
    ratings: dict = field(default_factory=dict)  # as it started
    withdrawn: dict = field(default_factory=dict)  # "withdrew", or "left" the table
    pairings: list = field(default_factory=list)
    cancelled: bool = False

    @property
    def finished(self):
        return bool(self.pairings) and not self.cancelled and self.is_complete()

    @property
    def running(self):
        return not self.cancelled and not self.finished

    def open_pairings(self):
        return [pairing for pairing in self.pairings if pairing.is_open and not self.cancelled]

    def withdraw(self, player, how):
        if self.pairings:
            self.withdrawn.setdefault(player, how)
            self.settle()
        else:
            self.entrants.remove(player)

    def put_back(self, player):
        del self.withdrawn[player]
        for pairing in filter(self.can_reopen, self.pairings):
            pairing.absent.discard(player)
        self.settle()

    def settle(self):
        """Whoever is out forfeits every pairing that is open, and keeps those they were given."""
        for pairing in self.pairings:
            if pairing.game and pairing.game.players != pairing.players:
                pairing.game = None
            if pairing.is_played:
                pairing.absent = set()
            elif pairing.is_open:
                pairing.absent = pairing.players & self.withdrawn.keys()

    def has_played(self, player):
        return any(pairing.is_played and player in pairing.players for pairing in self.pairings)

    def drop(self, player):
        """As if they had never entered, so their opponents have byes."""
        self.entrants.remove(player)
        self.withdrawn.pop(player, None)
        self.ratings.pop(player, None)
        for pairing in self.pairings:
            if player in pairing.players:
                pairing.players, pairing.game = pairing.players - {player}, None
                pairing.absent = set()

    def hand_over(self, gone, kept):
        if gone in self.entrants and kept in self.entrants:
            self.drop(next((p for p in (gone, kept) if not self.has_played(p)), gone))
        self.entrants = [kept if p is gone else p for p in self.entrants]
        for by_player in self.ratings, self.withdrawn:
            if gone in by_player:
                by_player[kept] = by_player.pop(gone)
        for pairing in self.pairings:
            pairing.players = {kept if p is gone else p for p in pairing.players}
            pairing.absent = {kept if p is gone else p for p in pairing.absent}
            pairing.first = kept if pairing.first is gone else pairing.first

    def worth(self, side):
        return 0 if side.forfeit and not side.outcome else self.rules[OUTCOMES[side.outcome]]

    def table(self):
        """Each entrant's rank, points, goals if there are any, and the tie-breaks that have a column."""
        tally = Tally(Counter(), self.ratings, defaultdict(list), self.worth)
        for side in (side for pairing in self.pairings for side in pairing.sides()):
            if side.opponent or self.bye_is_a_win:
                tally.points[side.player] += self.worth(side)
                tally.played[side.player].append(side)
        ahead = tally.ahead(self.entrants, self.tiebreaks)
        columns = [by for by in self.tiebreaks if by != "head-to-head"]
        goals = {p: () for p in self.entrants}
        if any(sum(s.score) != 1 for sides in tally.played.values() for s in sides if s.score):
            columns = [by for by in columns if by not in ("scored", "score difference")]
            for p in self.entrants:
                scored, lead = tally.value("scored", p), tally.value("score difference", p)
                goals[p] = scored, scored - lead, lead
        return {
            p: (ahead[p] + 1, tally.points[p], *goals[p], *(tally.value(by, p) for by in columns))
            for p in self.entrants
        }

    def winners(self):
        return {p for p, row in self.table().items() if row[0] == 1 and self.finished}


class RoundRobin(Tournament):
    options = (("format", "round robin"),)
    modelled_tiebreaks, field_sizes = TIEBREAKS, (2, 3, 4, 5)
    meetings, bye_is_a_win = itertools.combinations, False

    def pair(self, today, _published):
        self.pairings = [
            Pairing({a, b}, today, first=a) for a, b in self.meetings(self.entrants, 2)
        ]

    def is_complete(self):
        return not any(pairing.is_open for pairing in self.pairings)

    def can_reopen(self, _pairing):
        return True

    def wants_a_round(self):
        return False


class DoubleRoundRobin(RoundRobin):
    options = (("format", "double round robin"),)
    field_sizes, meetings = (2, 3), itertools.permutations


class Swiss(Tournament):
    """Its pairings are the bot's. FIDE's rules for unplayed rounds are checked against gacrux."""

    rounds, bye_is_a_win = 2, True
    options = (("format", "Swiss"), ("rounds", rounds))
    modelled_tiebreaks, field_sizes = ("wins", "score difference", "scored", "rating"), (4, 5)

    @property
    def round(self):
        return max((pairing.round for pairing in self.pairings), default=0)

    def pair(self, today, published):
        paired = [player for players in published for player in players]
        assert Counter(paired) == Counter(p for p in self.entrants if p not in self.withdrawn)
        number = self.round + 1
        self.pairings += [Pairing(players, today, number) for players in published]

    def is_complete(self):
        return self.round == self.rounds and not any(p.is_open for p in self.pairings)

    def can_reopen(self, pairing):
        return pairing.round == self.round

    def wants_a_round(self):
        return self.running and bool(self.pairings) and not self.open_pairings()


FORMATS = [RoundRobin, RoundRobin, DoubleRoundRobin, Swiss]
