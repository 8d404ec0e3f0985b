"""Points and ratings, derived from the log. Nothing else works them out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, NamedTuple

from core import elo, sides
from core.elo import DRAW, EVEN, LOSS, WIN
from core.results import ABSENT, Result
from core.rules import Rules

# One entry of the log, as a plain tuple because a replay reads millions of them:
#   number, a, b, outcome, kind, score_a, score_b, points, before_a, before_b, change_a, change_b
# The last four are what the previous replay found. An adjustment has no b; it gives
# `points` to a, and its `change_a` is given rather than derived.
# A game with sides has its seats, each in the order of a `Seat`, in place of a.
Step = tuple[int, Any, int, int, int, int, int, int, int, int, int, int]
# before_a, before_b, change_a, change_b, number. With sides, A's two are lists, by seat.
Rated = tuple[Any, int, Any, int, int]
PLAYED, FORFEIT, ADJUSTMENT, NO_SHOW, SIDES, SIDES_FORFEIT = range(6)  # the kinds of step


@dataclass(slots=True)
class Totals:
    """Where one player stands in one season. Points and scores are in halves."""

    rating: int
    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    scored: int = 0
    conceded: int = 0
    rated: int = 0  # games that could move the rating, in every season so far
    evenness: int = 0  # of the games played as A, so that the league's sum has each game once
    listed: int = 0  # even with no games: joined this season, or took part in the last
    spare_draws: int = 0  # to leave out of the league's sum, which has a drawn pair of sides twice
    spare_games: int = 0  # as a third or later player, so that the rest add up to twice the games

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def __copy__(self) -> "Totals":
        return Totals(*_values(self))  # several times as quick as the usual way


_values = attrgetter(*(field.name for field in fields(Totals)))


def replay(totals: Mapping[int, Totals], steps: Iterable[Step], rules: Rules) -> list[Rated]:
    """Play the steps in order onto `totals`. Returns those whose ratings differ from before.

    The loop repeats `_with_sides` for one against one, for speed. A test holds the two equal.
    """
    changes = elo.changes(rules.k, rules.divisor)
    quicker, newcomer_games = elo.changes(rules.newcomer_k, rules.divisor), rules.newcomer_games
    for_a_loss, for_a_draw, for_a_win = rules.worth
    differing: list[Rated] = []
    for number, a, b, outcome, kind, score_a, score_b, points, was_a, was_b, by_a, by_b in steps:
        if kind >= ADJUSTMENT:
            step = number, a, b, outcome, kind, score_a, score_b, points, was_a, was_b, by_a, by_b
            differing += (
                _with_sides(totals, step, rules) if kind >= SIDES else _unplayed(totals, step)
            )
            continue
        first = totals[a]
        before_a = first.rating
        second = totals[b]
        before_b = second.rating
        if kind:  # a forfeit
            change_a = change_b = 0
        else:
            moves = changes[before_a - before_b]
            first.evenness += moves[EVEN]
            change_a = moves[outcome]
            change_b = -change_a
            if newcomer_games:
                newcomers = quicker[before_a - before_b][outcome]
                change_a = newcomers if first.rated < newcomer_games else change_a
                change_b = -newcomers if second.rated < newcomer_games else change_b
            first.rating = before_a + change_a
            second.rating = before_b + change_b
            first.rated += 1
            second.rated += 1
        if outcome == DRAW:
            first.draws += 1
            second.draws += 1
            first.points += for_a_draw
            second.points += for_a_draw
        else:
            winner = first if outcome else second
            loser = second if outcome else first
            winner.wins += 1
            loser.losses += 1
            winner.points += for_a_win
            if for_a_loss:
                loser.points += for_a_loss
        if score_a or score_b:
            first.scored += score_a
            first.conceded += score_b
            second.scored += score_b
            second.conceded += score_a
        if before_a != was_a or before_b != was_b or change_a != by_a or change_b != by_b:
            differing.append((before_a, before_b, change_a, change_b, number))
    return differing


def _unplayed(totals: Mapping[int, Totals], step: Step) -> list[Rated]:
    """An adjustment, or a game that neither player came to."""
    number, a, b, _outcome, kind, _score_a, _score_b, points, was_a, was_b, by_a, by_b = step
    if kind == NO_SHOW:
        rated = totals[a].rating, totals[b].rating, 0, 0, number
        totals[a].losses += 1
        totals[b].losses += 1
    else:
        rated = totals[a].rating, 0, by_a, 0, number
        totals[a].points += points
        totals[a].rating += by_a
    return [] if rated == (was_a, was_b, by_a, by_b, number) else [rated]


def _with_sides(totals: Mapping[int, Totals], step: Step, rules: Rules) -> list[Rated]:
    number, seats, _b, outcome, kind, score_a, score_b, *_ = step
    teams: list[list[Totals]] = [[] for _side in range(seats[-1][1] + 1)]
    places = [0] * len(teams)
    for player, side, place, _before, _change in seats:
        teams[side].append(totals[player])
        places[side] = place
    if len(teams) == 2:
        places = sides.places_of(Result(outcome).outcomes)
        _score(teams, score_a, score_b)
    _tally(teams, places, [0, 0] if outcome == ABSENT else sides.points_of(places, rules))
    for seat in seats[2:]:
        totals[seat[0]].spare_games += 1
    before = [own.rating for team in teams for own in team]
    changes = _rate(teams, places, rules) if kind == SIDES else [0] * len(seats)
    same = before == [seat[3] for seat in seats] and changes == [seat[4] for seat in seats]
    return [] if same else [(before, 0, changes, 0, number)]


def _score(teams: list[list[Totals]], score_a: int, score_b: int) -> None:
    for team, scored, conceded in zip(teams, (score_a, score_b), (score_b, score_a), strict=True):
        for own in team:
            own.scored += scored
            own.conceded += conceded


def _tally(teams: list[list[Totals]], places: list[int], points: list[int]) -> None:
    for team, outcome, worth in zip(teams, sides.outcomes_of(places), points, strict=True):
        for own in team:
            own.points += worth
            if outcome == WIN:
                own.wins += 1
            elif outcome == LOSS:
                own.losses += 1
            else:
                own.draws += 1
                own.spare_draws += len(teams) > 2 or own is not team[0]


def _k_of(own: Totals, rules: Rules) -> int:
    return rules.newcomer_k if own.rated < rules.newcomer_games else rules.k


def _rate(teams: list[list[Totals]], places: list[int], rules: Rules) -> list[int]:
    ratings, changes = [[own.rating for own in team] for team in teams], []
    teams[0][0].evenness += _evenness(ratings, rules)
    for side, team in enumerate(teams):
        by_k: dict[int, int] = {}
        for own in team:
            if (k := _k_of(own, rules)) not in by_k:
                by_k[k] = sides.change(ratings, places, side, elo.changes(k, rules.divisor))
            changes.append(by_k[k])
            own.rating += by_k[k]
            own.rated += 1
    return changes


def _evenness(ratings: Sequence[sides.Ratings], rules: Rules) -> int:
    """Only games of two sides say how common draws are."""
    return (
        elo.changes(rules.k, rules.divisor)[sides.lead(*ratings)][EVEN] if len(ratings) == 2 else 0
    )


def rewind(totals: Mapping[int, Totals], steps: list[Step], rules: Rules) -> None:
    """Take steps that have been played back off `totals`.

    Most totals do not depend on ratings, so playing the steps onto nothing shows what to subtract.
    """
    added: defaultdict[int, Totals] = defaultdict(lambda: Totals(0))
    replay(added, steps, rules)
    for player, part in added.items():
        for name in _SUMS:
            setattr(totals[player], name, getattr(totals[player], name) - getattr(part, name))
    changes = elo.changes(rules.k, rules.divisor)
    for _number, a, b, _outcome, kind, *_, before_a, before_b, change_a, change_b in steps:
        if kind >= SIDES:
            _unrate(totals, a if kind == SIDES else [], rules)
            continue
        totals[a].rating -= change_a
        if kind == PLAYED:
            totals[b].rating -= change_b
            totals[a].evenness -= changes[before_a - before_b][EVEN]


def _unrate(totals: Mapping[int, Totals], seats: list[sides.Seat], rules: Rules) -> None:
    ratings = defaultdict(list)
    for player, side, _place, before, change in seats:
        totals[player].rating -= change
        ratings[side].append(before)
    if seats:
        totals[seats[0][0]].evenness -= _evenness(list(ratings.values()), rules)


_SUMS = [field.name for field in fields(Totals) if field.name not in ("rating", "evenness")]


class Stakes(NamedTuple):
    """What a game between two ratings is worth."""

    rating_a: int
    rating_b: int
    permille: int
    changes: tuple[tuple[int, int], ...]  # by A's outcome: A's change and B's


def stakes(a: Totals, b: Totals, rules: Rules) -> Stakes:
    lead = a.rating - b.rating
    for_a = elo.changes(_k_of(a, rules), rules.divisor)[lead]
    for_b = elo.changes(_k_of(b, rules), rules.divisor)[lead]
    changes = tuple((for_a[outcome], -for_b[outcome]) for outcome in (LOSS, DRAW, WIN))
    return Stakes(a.rating, b.rating, elo.expected_permille(lead, rules.divisor), changes)


def side_stakes(a: Sequence[Totals], b: Sequence[Totals], rules: Rules) -> list[list[int]]:
    """By A's outcome, each player's change, with A's players first."""
    return [
        _rate([list(map(copy, a)), list(map(copy, b))], sides.places_of(Result(n).outcomes), rules)
        for n in (LOSS, DRAW, WIN)
    ]
