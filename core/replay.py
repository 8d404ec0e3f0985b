"""Points and ratings, derived from the log. Nothing else works them out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache

from core import elo
from core.elo import DRAW, EVEN, LOSS, WIN
from core.rules import Rules

# One entry of the log, as a plain tuple because a replay reads millions of them:
#   number, a, b, outcome, kind, score_a, score_b, points, before_a, before_b, change_a, change_b
# The last four are what the previous replay found. An adjustment has no b; it gives
# `points` to a, and its `change_a` is given rather than derived.
Step = tuple[int, int, int, int, int, int, int, int, int, int, int, int]
# before_a, before_b, change_a, change_b, number
Rated = tuple[int, int, int, int, int]
PLAYED, FORFEIT, ADJUSTMENT, NO_SHOW = range(4)  # the kinds of step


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

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


def replay(totals: Mapping[int, Totals], steps: Iterable[Step], rules: Rules) -> list[Rated]:
    """Play the steps in order onto `totals`. Returns those whose ratings differ from before."""
    changes = elo.changes(rules.k, rules.divisor)
    quicker, newcomer_games = elo.changes(rules.newcomer_k, rules.divisor), rules.newcomer_games
    worth = rules.worth
    differing = []
    for step in steps:
        number, a, b, outcome, kind, score_a, score_b, _points, was_a, was_b, by_a, by_b = step
        first = totals[a]
        before_a = first.rating
        if kind >= ADJUSTMENT:
            if (rated := _unplayed(totals, step))[:4] != (was_a, was_b, by_a, by_b):
                differing.append(rated)
            continue
        second = totals[b]
        before_b = second.rating
        if kind == FORFEIT:
            change_a = change_b = 0
        else:
            lead = before_a - before_b
            moves = (quicker if first.rated < newcomer_games else changes)[lead]
            change_a = moves[outcome]
            first.evenness += moves[EVEN]
            change_b = -(quicker if second.rated < newcomer_games else changes)[lead][outcome]
            first.rating = before_a + change_a
            second.rating = before_b + change_b
            first.rated += 1
            second.rated += 1
        first.points += worth[outcome]
        second.points += worth[WIN - outcome]
        if outcome == DRAW:
            first.draws += 1
            second.draws += 1
        elif outcome == WIN:
            first.wins += 1
            second.losses += 1
        else:
            first.losses += 1
            second.wins += 1
        if score_a or score_b:
            first.scored += score_a
            first.conceded += score_b
            second.scored += score_b
            second.conceded += score_a
        if before_a != was_a or before_b != was_b or change_a != by_a or change_b != by_b:
            differing.append((before_a, before_b, change_a, change_b, number))
    return differing


def _unplayed(totals: Mapping[int, Totals], step: Step) -> Rated:
    """An adjustment, or a game that neither side came to."""
    number, a, b, _outcome, kind, _score_a, _score_b, points, _was_a, _was_b, by_a, _by_b = step
    before_a = totals[a].rating
    if kind == NO_SHOW:
        totals[a].losses += 1
        totals[b].losses += 1
        return before_a, totals[b].rating, 0, 0, number
    totals[a].points += points
    totals[a].rating += by_a
    return before_a, 0, by_a, 0, number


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
        totals[a].rating -= change_a
        if kind == PLAYED:
            totals[b].rating -= change_b
            totals[a].evenness -= changes[before_a - before_b][EVEN]


_SUMS = [field.name for field in fields(Totals) if field.name not in ("rating", "evenness")]


@dataclass(frozen=True, slots=True)
class Stakes:
    """What a game between two ratings is worth."""

    rating_a: int
    rating_b: int
    permille: int
    changes: tuple[tuple[int, int], ...]  # by A's outcome: A's change and B's


def stakes(a: Totals, b: Totals, rules: Rules) -> Stakes:
    lead, seasoned = a.rating - b.rating, rules.newcomer_games
    changes = _changes(lead, min(a.rated, seasoned), min(b.rated, seasoned), rules)
    return Stakes(a.rating, b.rating, elo.expected_permille(lead, rules.divisor), changes)


@lru_cache(maxsize=1024)
def _changes(lead: int, rated_a: int, rated_b: int, rules: Rules) -> tuple[tuple[int, int], ...]:
    """Found by playing each result, so it is what a game would really do."""
    after = []
    for outcome in LOSS, DRAW, WIN:
        pair = {1: Totals(lead, rated=rated_a), 2: Totals(0, rated=rated_b)}
        replay(pair, [(0, 1, 2, outcome, PLAYED, 0, 0, 0, 0, 0, 0, 0)], rules)
        after.append((pair[1].rating - lead, pair[2].rating))
    return tuple(after)
