"""Each entrant's chance of winning a bracket. A drawn tie goes either way, so a player goes
through as often as their expected score says."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from core.tournaments.bracket import Part, Take, Tie
from core.tournaments.table import BYE

MOST_TRIALS, MOST_GAMES_PLAYED = 5000, 80_000
Beats = Callable[[int, int], float]  # the chance that one player goes through against another


def exactly(ties: Sequence[Tie], beats: Beats) -> dict[int, float]:
    """For a single elimination, in which the two halves of every slot are independent."""
    chances: list[dict[int, float]] = []
    for tie in ties:
        if tie.winner is not None or tie.slot.part is Part.third_place:
            chances.append({tie.winner or BYE: 1.0})
            continue
        one, other = (
            chances[source.number] if player is None else {player: 1.0}
            for player, source in zip(tie.players, tie.slot.sources, strict=True)
        )
        chances.append(
            {
                player: reach * sum(p * (beats(player, o) if o else 1) for o, p in theirs.items())
                for own, theirs in ((one, other), (other, one))
                for player, reach in own.items()
                if player
            }
        )
    return chances[-1]


def by_trials(ties: Sequence[Tie], beats: Beats, seed: int) -> tuple[dict[int, float], int]:
    """For a double elimination. Returns the number of trials too."""
    left = [(n, tie) for n, tie in enumerate(ties) if tie.winner is None]
    trials, luck = min(MOST_TRIALS, MOST_GAMES_PLAYED // max(len(left), 1)), Random(seed).random
    # For each slot, its winner and its loser in every trial.
    ends = [{Take.winner: [tie.winner] * trials, Take.loser: [tie.loser] * trials} for tie in ties]
    firsts: Sequence[int | None] = []
    for number, tie in left:
        ones, others = (
            ends[source.number][source.take] if player is None else [player] * trials
            for player, source in zip(tie.players, tie.slot.sources, strict=True)
        )
        if tie.slot.part is Part.replay and firsts and left[-2][1].slot.part is Part.final:
            ones = [
                BYE if b == unbeaten else a
                for a, b, unbeaten in zip(ones, others, firsts, strict=True)
            ]
        firsts = ones
        played = [
            (a, b) if not b or (a and luck() < beats(a, b)) else (b, a)
            for a, b in zip(ones, others, strict=True)
        ]
        ends[number] = dict(zip(ends[number], map(list, zip(*played, strict=True)), strict=True))
    titles = Counter(filter(None, ends[-1][Take.winner]))
    return {player: count / trials for player, count in titles.items()}, trials
