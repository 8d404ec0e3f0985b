"""/record, and the buttons on a member's report."""

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.client.controls import control
from bot.client.options import PlayerName, ResultText
from bot.league import games
from bot.league.entries import Span
from bot.league.games import reports
from bot.views import reports as views
from bot.views.games import recorded
from bot.views.reply import Reply, for_one_reader, in_place
from core.results import UNNAMED, check_result


class Record(commands.Cog):
    @app_commands.command()
    @answered()
    async def record(
        self,
        call: Call,
        player_a: PlayerName,
        player_b: PlayerName,
        result: ResultText,
        date: str | None = None,
        note: str | None = None,
        forfeit: bool = False,
        friendly: bool = False,
    ) -> Reply:
        """Record the result of a game.

        Args:
            player_a: One player
            player_b: Their opponent
            result: A, B, draw, or a score with A's first, such as 3-1
            date: If not today: yesterday, Tuesday, 14 March or 2026-03-14
            note: Anything to remember about the game
            forfeit: It was not played, so it gives points and moves no rating
            friendly: It was not the game that these two have to play in a tournament
        """
        typed = games.Typed(player_a, player_b, result, date, note, forfeit, friendly)
        match await call.write(games.record, typed):
            case reports.Pending() as waiting:
                return views.report(waiting, ping=True)
            case reports.Matched() as matched:
                return views.matched(matched)
            case done:
                return recorded(done, dated=date is not None)


@control("another")
async def another(call: Call, span: str, result: str) -> Reply:
    typed = check_result(result, *UNNAMED)
    return views.report(await call.write(reports.another, Span.read(span), typed), ping=True)


@control("agree")
async def agree(call: Call, report: str) -> Reply:
    return in_place(recorded(await call.write(reports.confirm, int(report)), dated=True))


@control("dispute")
async def dispute(call: Call, report: str) -> Reply:
    return in_place(views.report(await call.write(reports.dispute, int(report))))


@control("withdraw")
async def withdraw(call: Call, report: str) -> Reply:
    return views.withdrawn(await call.write(reports.withdraw, int(report)))


@control("report")
async def open_report(call: Call, report: str) -> Reply:
    return for_one_reader(views.report(await call.read(reports.show, int(report))))


@control("pending")
async def turn_page(call: Call, page: str, _button: str) -> Reply:
    return for_one_reader(views.waiting(*await call.read(reports.waiting, int(page))))
