"""Importing a sheet of results, and taking it back."""

from datetime import date

from tests.stateful.model.entries import Player, Result
from tests.stateful.model.league import Import
from tests.stateful.run import MOST_PLAYERS
from tests.stateful.steps.buttons import follow_up


async def import_a_sheet(run):
    league = run.league
    games = [run.new_single(day) for day in sorted(run.day() for _ in range(3))]
    done = Import(games, set())
    if len(run.playing()) < MOST_PLAYERS and run.sometimes(0.6):
        game = run.pick(games)
        # History is no sign of life, so only the dates of their games keep them active.
        guest = Player(next(run.names), 1500, league.open, date.min)
        game.teams[1] = [guest]
        league.players.append(guest)
        done.players.add(guest)
    rows = ["Date,Player A,Player B,Result"]
    for number, game in enumerate(games, league.last_number + 2):
        # No two rows of a run have the same score, so none is skipped as imported already.
        outcome = game.result.outcome or 0
        score = {1: (number, 1), 0.5: (number, number), 0: (1, number)}[outcome]
        game.result, game.forfeit = Result(outcome, score), False
        a, b = game.seated
        rows.append(f"{game.day},{a.name},{b.name},{score[0]}:{score[1]}")
    sheet = "\n".join(rows)
    done.message = await run.agree(run.heard(f"/import file\n{sheet}", await run.mod.upload(sheet)))
    for game in games:
        league.enter(game)
    league.imports.append(done)
    return follow_up(done.message, games)


async def undo_an_import(run):
    if not (imports := run.league.imports):
        return
    done = run.pick(imports)
    if done is imports[-1]:
        await run.do("import undo")
    else:
        assert "is undone" in await run.press(done.message, "Undo the import")
    run.league.undo_import(done)


STEPS = {import_a_sheet: 1.5, undo_an_import: 1}
