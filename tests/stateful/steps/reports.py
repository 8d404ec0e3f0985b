"""Members reporting their own games."""

from tests.stateful.model.entries import Game, Result
from tests.stateful.model.reports import Report
from tests.stateful.run import TYPED, typed


async def send(run, game):
    reports, who = run.league.reports, game.reporter.person
    answer = await run.agree(await run.type("record", who, **typed(game)), who)
    tournament = run.chosen or reports.due_in(game)
    match = reports.match(game, tournament)
    if isinstance(match, Report):
        assert "counts, once" in answer
        reports.count(match, also_reported=game)
    elif match:
        assert "counts already" in answer
    else:
        assert "Withdraw" in answer.buttons
        assert ("rematch" in answer) == reports.has_twin(game, tournament)
        reports.add(game, answer, tournament)


async def report(run):
    game = run.new_game(run.league.today)
    if members := [player for player in (game.a, game.b) if player.person]:
        game.reporter = run.pick(members)
        await send(run, game)
        return run.pick([None, confirm, report_the_same])
    return None


async def report_the_same(run):
    """From the other side, with or without the score."""
    known = [report.game for report in run.league.reports.waiting()] or run.league.games
    if not known:
        return
    old = known[-1]
    a, b = (old.b, old.a) if old.reporter is not old.b else (old.a, old.b)
    if a.person and a is not b and not (a.retired or b.retired):
        result = old.result_for(a)
        result = result if result in TYPED and run.sometimes(0.5) else Result(result.outcome)
        await send(run, Game(run.league.today, a, b, result, reporter=a))


async def confirm(run):
    reports = run.league.reports
    if not reports.made:
        return
    report = run.pick(reports.made[-3:])
    game = report.game
    opponent = game.b if game.reporter is game.a else game.a
    who = opponent.person if run.sometimes(0.7) and not opponent.retired else None
    answer = await run.press(report.message, "Confirm", who)
    if report not in reports.waiting():
        assert "Game " not in answer
        reports.withdraw(report)
    elif game.a.retired or game.b.retired or (who and reports.needs_a_moderator(report)):
        assert answer.private
    else:
        reports.count(report)
        assert f"Game {game.number}:" in answer


async def withdraw(run):
    if waiting := run.league.reports.waiting():
        report = run.pick(waiting)
        assert "Withdrawn" in await run.press(
            report.message, "Withdraw", report.game.reporter.person
        )
        run.league.reports.withdraw(report)


STEPS = {report: 5, report_the_same: 2, confirm: 2, withdraw: 0.5}
