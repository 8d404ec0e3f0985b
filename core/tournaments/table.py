"""A tournament's table. Unplayed games count as in FIDE's tie-break rules of 1 March 2026."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from math import ceil, log2
from typing import NamedTuple

from core import tiebreaks
from core.elo import DRAW, LOSS, WIN
from core.rankings import ranks
from core.results import Result
from core.rules import Rules
from core.tiebreaks import TieBreak, TieBreakReason

BYE = 0


class Format(StrEnum):
    round_robin = "round_robin"
    double_round_robin = "double_round_robin"
    swiss = "swiss"
    knockout = "knockout"
    double_elimination = "double_elimination"

    @property
    def is_bracket(self) -> bool:
        return self in (Format.knockout, Format.double_elimination)


class Withdrawal(IntEnum):
    none = 0
    withdrew = 1
    left = 2  # the league's table, so coming back to that undoes it


def usual_rules(form: Format) -> Rules:
    order = TieBreak.head_to_head, TieBreak.wins, TieBreak.sonneborn_berger
    if form is Format.swiss:
        order = TieBreak.buchholz, TieBreak.sonneborn_berger, TieBreak.head_to_head
    return Rules(win=2, draw=1, loss=0, tiebreaks=() if form.is_bracket else order)


def sensible_rounds(players: int) -> int:
    """Enough for a clear winner, and no more than a small field can safely pair."""
    return min(ceil(log2(players)) + 1, (players + 1) // 2)


class Entrant(NamedTuple):
    player: int
    rating: int  # as it was at the start
    withdrawn: int = Withdrawal.none
    seed: int = 0  # in a bracket; with none, the ratings give the order


class Pairing(NamedTuple):
    round: int
    a: int
    b: int  # or BYE
    a_out: bool = False  # withdrew before playing it
    b_out: bool = False
    result: Result | None = None
    forfeit: bool = False
    slot: int | None = None  # in a bracket
    through: int | None = None  # A's outcome in the tie, if its game was drawn
    published: int | None = None  # the day
    game: int | None = None
    opened: int | None = None  # the day that its time runs from, if that is later
    rests: bool = False  # a bye that was asked for, which is worth a draw

    @property
    def outcome(self) -> int | None:
        """A's, once a game has decided it. A draw decides no tie of a bracket."""
        if self.result and self.slot is not None and self.result.outcome == DRAW:
            decider = self.result.shoot_out_outcome
            return self.through if decider is None else decider
        return self.result.outcome if self.result else None

    @property
    def is_open(self) -> bool:
        return self.outcome is None and not (self.b == BYE or self.a_out or self.b_out)

    @property
    def is_walkover(self) -> bool:
        return self.b != BYE and self.outcome is None and not self.is_open


class Mark(NamedTuple):
    """One round on one player's card."""

    opponent: int  # or BYE
    outcome: int
    played: bool
    first: bool = True  # had side A
    scored: int = 0
    conceded: int = 0


Card = dict[int, Mark]  # by round; a round that was missed or is still to play has no mark


class Placed(NamedTuple):
    player: int
    rank: int
    points: int
    values: dict[TieBreak, int]  # in quarters; head-to-head has no value of its own
    reason: TieBreakReason | None


@dataclass(frozen=True)
class Crosstable:
    format: Format
    rules: Rules
    entrants: Sequence[Entrant]  # in seeded order
    pairings: Sequence[Pairing]
    resting: Collection[int] = ()  # who will miss the next round

    @property
    def swiss(self) -> bool:
        return self.format is Format.swiss

    @property
    def round(self) -> int:
        return max((pairing.round for pairing in self.pairings), default=0)

    def cards(self) -> dict[int, Card]:
        cards: dict[int, Card] = {entrant.player: {} for entrant in self.entrants}
        for number, a, b, a_out, b_out, result, forfeit, *_rest, rests in self.pairings:
            if b == BYE:
                if self.swiss:  # in a round robin everyone has one, so it is worth nothing
                    cards[a][number] = Mark(BYE, DRAW if rests else WIN, played=False)
            elif result:
                (for_a, for_b), own, other = (
                    result.outcomes,
                    result.score_a or 0,
                    result.score_b or 0,
                )
                cards[a][number] = Mark(b, for_a, not forfeit, True, own, other)
                cards[b][number] = Mark(a, for_b, not forfeit, False, other, own)
            elif a_out or b_out:
                cards[a][number] = Mark(b, LOSS if a_out else WIN, played=False)
                cards[b][number] = Mark(a, LOSS if b_out else WIN, played=False, first=False)
        return cards

    def worth(self, mark: Mark) -> int:
        """A forfeited game gives nothing, even where a loss does."""
        return self.rules.worth[mark.outcome] if mark.played or mark.outcome != LOSS else 0

    def table(self) -> list[Placed]:
        cards = self.cards()
        points = {player: sum(map(self.worth, card.values())) for player, card in cards.items()}
        measure = Measures(self, cards, points)
        levels = [
            level
            for total in sorted(set(points.values()), reverse=True)
            for level in tiebreaks.part(
                [player for player in points if points[player] == total],
                self.rules.tiebreaks,
                measure,
            )
        ]
        shown = [by for by in self.rules.tiebreaks if by is not TieBreak.head_to_head]
        numbers = ranks(len(level.players) for level in levels)
        return [
            Placed(
                player,
                next(numbers).competition,
                points[player],
                {by: measure(by, [player])[player] for by in shown},
                level.reason if player == level.players[0] else None,
            )
            for level in levels
            for player in level.players
        ]


class _Record(NamedTuple):
    rating: int
    wins: int
    scored: int
    conceded: int


class Measures:
    """A `tiebreaks.Measure`. A round robin needs the cards of only those who are measured."""

    def __init__(
        self, crosstable: Crosstable, cards: Mapping[int, Card], points: Mapping[int, int]
    ) -> None:
        self.crosstable, self.cards, self.points = crosstable, cards, points
        self.ratings = {entrant.player: entrant.rating for entrant in crosstable.entrants}
        if crosstable.swiss:
            self.rounds = crosstable.round
            self.waiting = {
                (p.round, side) for p in crosstable.pairings if p.is_open for side in (p.a, p.b)
            }
            self.adjusted = {player: self._adjusted(player) for player in cards}

    def __call__(self, by: TieBreak, level: list[int]) -> dict[int, int]:
        if by is TieBreak.head_to_head:
            return self._head_to_head(level)
        if weights := tiebreaks.opponent_weights(by, self.crosstable.rules.worth):
            # A forfeit scores nothing, whatever a loss is worth.
            forfeit = weights[LOSS] if by is TieBreak.buchholz else 0
            return {player: self._opposition(player, weights, forfeit) for player in level}
        return {player: tiebreaks.own_value(by, self._record(player)) for player in level}

    def _record(self, player: int) -> _Record:
        marks = self.cards[player].values()
        wins = sum(mark.outcome == WIN for mark in marks)
        scored, conceded = sum(m.scored for m in marks), sum(m.conceded for m in marks)
        return _Record(self.ratings[player], wins, scored, conceded)

    def _missed(self, player: int) -> list[int]:
        card, rounds = self.cards[player], range(1, self.rounds + 1)
        return [n for n in rounds if n not in card and (n, player) not in self.waiting]

    def _adjusted(self, player: int) -> int:
        """Article 16.3: to opponents, rounds missed after the last one attended count as draws."""
        attended = [
            n for n, mark in self.cards[player].items() if mark.played or mark.outcome == WIN
        ]
        attended += [n for n in range(1, self.rounds + 1) if (n, player) in self.waiting]
        since = sum(number > max(attended, default=0) for number in self._missed(player))
        return self.points[player] + since * self.crosstable.rules.worth[DRAW]

    def _opposition(self, player: int, weights: tuple[int, int, int], forfeit: int) -> int:
        marks = list(self.cards[player].values())
        if self.crosstable.swiss:
            marks += [Mark(BYE, LOSS, played=False)] * len(self._missed(player))
        return sum(
            self._opponent_score(player, mark)
            * (weights[mark.outcome] if mark.played or mark.outcome != LOSS else forfeit)
            for mark in marks
        )

    def _opponent_score(self, player: int, mark: Mark) -> int:
        """Article 16.4: an unplayed round is against a dummy on one's own score, within a cap."""
        if not self.crosstable.swiss:
            return self.points[mark.opponent]
        if mark.played:
            return self.adjusted[mark.opponent]
        all_draws = self.crosstable.rules.worth[DRAW] * self.rounds
        return min(self.points[player], self.adjusted.get(mark.opponent, all_draws))

    def _head_to_head(self, level: list[int]) -> dict[int, int]:
        """Article 6. A Swiss leaves out forfeits and, where some have not met, parts only those
        who would be ahead whatever the missing games gave."""
        swiss, among = self.crosstable.swiss, set(level)
        met = {
            player: [
                m
                for m in self.cards[player].values()
                if m.opponent in among and (m.played or not swiss)
            ]
            for player in level
        }
        points = {
            player: 2 * sum(map(self.crosstable.worth, marks)) for player, marks in met.items()
        }
        unmet = {player: len(level) - 1 - len(marks) for player, marks in met.items()}
        if not swiss or not any(unmet.values()):
            return points
        at_best = {p: points[p] + 2 * self.crosstable.rules.win * unmet[p] for p in level}
        rest = sorted(level, key=lambda player: (-points[player], -at_best[player]))
        while rest[1:] and points[rest[0]] > max(at_best[player] for player in rest[1:]):
            rest.pop(0)
        return points | dict.fromkeys(rest, points[rest[0]])
