"""Random sequences of commands always leave the tables that the naive model gives.

A step does one thing to both the bot and the model, and may return the step that comes next.
`STATEFUL_SEEDS=8-40` runs other seeds than the usual ones.
"""

import os

import pytest

from tests.club import Club
from tests.stateful import checks
from tests.stateful.run import Run
from tests.stateful.steps import (
    games,
    imports,
    players,
    repairs,
    reports,
    seasons,
    sheet,
    tournaments,
)

FIRST, LAST = map(int, os.environ.get("STATEFUL_SEEDS", "0-7").split("-"))
LENGTH = 250
WEIGHTS = {
    step: weight
    for subject in (games, imports, players, repairs, reports, seasons, sheet, tournaments)
    for step, weight in subject.STEPS.items()
}


def any_step(run):
    if len(run.playing()) < 5:
        return players.join
    return run.chance.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]


async def play(run):
    before, following = checks.snapshot(run.league), None
    for _ in range(LENGTH):
        step = following or any_step(run)
        run.begin(step)
        following = await step(run)
        run.league.settle()
        after = checks.snapshot(run.league)
        if not run.said and step is not seasons.wait:
            continue  # it found nothing to do
        await checks.tables_match(run, before, after)
        if after.titles != before.titles or step is seasons.change_order:
            await checks.champions_match(run, after)
        checks.file_is_sound(run)
        checks.open_pairings_match(run, after)
        await checks.reports_match(run)
        checks.all_that_moved_was_named(run, before, after)
        before = after


async def everything(club, league):
    shown = [await club.member("standings", season=n + 1) for n in range(len(league.seasons))]
    shown += [await club.member("tournament show", tournament=c.name) for c in league.tournaments]
    return [answer.text for answer in [*shown, await club.member("history")]]


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
async def test_the_bot_always_matches_the_model(club, seed):
    run = Run(club, seed)
    await club.mod("league settings", member_reports=True)
    try:
        await play(run)
    finally:
        print(*run.transcript, sep="\n")  # pytest shows it for a failure

    # Whatever the league has become, its export gives the same league on another server.
    other = Club(club.env, club.data)
    await other.mod.imports(await (await club.mod("export", what="league")).download())
    assert await everything(other, run.league) == await everything(club, run.league)
    assert checks.check_file(other.file) == []
