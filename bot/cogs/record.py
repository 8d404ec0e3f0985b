"""/record, the Record buttons, and the buttons on a member's report."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.client.controls import control
from bot.client.options import ResultText, SideName
from bot.league import games
from bot.league.entries import Span
from bot.league.games import choosing, reporting, reports
from bot.league.sides import read_key
from bot.league.tournaments.pairings import FRIENDLY
from bot.views import choosing as choosing_views
from bot.views import reports as views
from bot.views.reply import Form, Reply, for_one_reader, in_place
from core.typed.results import UNNAMED, check_result


class Record(commands.Cog):
    @app_commands.command()
    @answered()
    async def record(
        self,
        call: Call,
        player_a: SideName,
        player_b: SideName,
        result: ResultText,
        date: str | None = None,
        note: str | None = None,
        forfeit: bool = False,
        friendly: bool = False,
    ) -> Reply:
        """Record the result of a game.

        Args:
            player_a: One player, or a side such as Ana + Ben
            player_b: Their opponent or opponents
            result: The winner, draw, or a score with A's first, such as 3-1 or 6-4 3-6 7-5
            date: If not today: yesterday, Tuesday, 14 March or 2026-03-14
            note: Anything to remember about the game
            forfeit: It was not played, so it gives points and moves no rating
            friendly: It was not the game that these two have to play in a tournament
        """
        tournament = FRIENDLY if friendly else None
        typed = games.Typed(player_a, player_b, result, date, note, forfeit, tournament)
        view = partial(views.typed_outcome, typed_sides=player_a + player_b, dated=date is not None)
        return await call.save(view, games.record, typed)


def _ids(text: str) -> tuple[tuple[int, ...], tuple[int, ...], int | None]:
    a, b, tournament = text.split("_")
    return read_key(a), read_key(b), int(tournament) if tournament else None


@control("match")
async def offer_results(call: Call, ids: str) -> Reply:
    return choosing_views.results(await call.read(choosing.between, *_ids(ids)))


@control("score")
async def ask_for_score(call: Call, ids: str) -> Form:
    return choosing_views.score_form(await call.read(choosing.between, *_ids(ids)))


@control("result")
async def take_result(call: Call, ids: str, result: str) -> Reply:
    a, b, tournament = _ids(ids)
    typed = games.Typed(a, b, result, tournament=tournament)
    return in_place(await call.save(views.outcome, games.record, typed))


@control("opponent")
async def ask_for_opponent(call: Call) -> Reply | Form:
    matches = await call.read(choosing.against_caller)
    return choosing_views.opponents(matches) if matches else choosing_views.players_form()


@control("players_form")
async def ask_for_players(call: Call) -> Form:
    await call.read(choosing.check_may_record)
    return choosing_views.players_form()


@control("typed_game")
async def take_game(call: Call, player_a: str, player_b: str, result: str) -> Reply:
    view = partial(views.typed_outcome, typed_sides=player_a + player_b)
    return await call.save(view, games.record, games.Typed(player_a, player_b, result))


@control("pairing")
async def ask_for_pairing(call: Call, tournament: str) -> Reply:
    first, *rest = await call.read(choosing.in_tournament, int(tournament))
    return choosing_views.pairings([first, *rest]) if rest else choosing_views.results(first)


@control("another")
async def another(call: Call, span: str, result: str, friendly: str, note: str = "") -> Reply:
    typed = check_result(result, *UNNAMED)
    game = Span.read(span), typed, note
    done = await call.write(reporting.another, *game, friendly=friendly == "1")
    return call.word(views.outcome, done)


@control("another_note")
async def ask_for_its_note(_call: Call, span: str, result: str, friendly: str) -> Form:
    return views.note_form(span, result, friendly)


@control("agree")
async def agree(call: Call, report: str) -> Reply:
    return in_place(call.word(views.counted, await call.write(reports.confirm, int(report))))


@control("dispute")
async def dispute(call: Call, report: str) -> Reply:
    return in_place(call.word(views.report, await call.write(reports.dispute, int(report))))


@control("withdraw")
async def withdraw(call: Call, report: str) -> Reply:
    return in_place(call.word(views.report, await call.write(reports.withdraw, int(report))))


@control("report")
async def open_report(call: Call, report: str) -> Reply:
    return for_one_reader(views.report(await call.read(reports.show, int(report))))


@control("pending")
async def turn_page(call: Call, page: str, _button: str) -> Reply:
    return for_one_reader(views.waiting(*await call.read(reports.waiting, int(page))))
