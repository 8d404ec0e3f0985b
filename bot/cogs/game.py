"""/game"""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.client.controls import control
from bot.client.options import AnySideName, GameNumber, OrderText, ResultText, TournamentOrNone
from bot.client.sending import quote_in
from bot.league.entries import Span
from bot.league.games import bulk, corrections, history, recording, reports
from bot.league.players import mentions
from bot.views import bulk as bulk_views
from bot.views.corrections import corrected
from bot.views.erasing import with_review
from bot.views.history import story
from bot.views.reply import Form, Reply, for_one_reader, in_place
from bot.views.reports import outcome, waiting


class Game(
    commands.GroupCog, name="game", description="Look at games, enter several, or put one right."
):
    @app_commands.command()
    @answered()
    async def show(self, call: Call, game: GameNumber) -> Reply:
        """See a game's arithmetic, who recorded it and every change to it.

        Args:
            game: The game's number
        """
        return call.word(story, *await call.read(history.story, game))

    @app_commands.command()
    @answered()
    async def places(
        self, call: Call, order: OrderText, date: str | None = None, note: str | None = None
    ) -> Reply:
        """Record a game of three or more sides.

        Args:
            order: First to last, with = for a tie and + for a team: Dev, Ana = Gus, Ben + Eli
            date: If not today: yesterday, Tuesday, 14 March or 2026-03-14
            note: Anything to remember about the game
        """
        view = partial(outcome, dated=date is not None)
        return await call.save(view, recording.record_order, order, date, note)

    @app_commands.command()
    @answered()
    async def edit(
        self,
        call: Call,
        game: GameNumber,
        result: ResultText | None = None,
        player_a: AnySideName | None = None,
        player_b: AnySideName | None = None,
        date: str | None = None,
        note: str | None = None,
        forfeit: bool | None = None,
        reason: str | None = None,
        order: OrderText | None = None,
        tournament: TournamentOrNone | None = None,
    ) -> Reply:
        """Change a game, however old. Everything after it is worked out again.

        Args:
            game: The game's number
            result: The winner, draw, or a score with A's first
            player_a: Who A really was
            player_b: Who B really was
            date: When it was really played
            note: A new note, or - for none
            forfeit: Whether it was a forfeit
            reason: Why, for the log
            order: The real finishing order, such as Dev, Ana = Gus, Ben
            tournament: The tournament that it counts in, or none for a friendly
        """
        edits = corrections.Edits(
            player_a, player_b, result, date, note, forfeit, order, tournament
        )
        return call.word(corrected, await call.write(corrections.edit, game, edits, reason))

    @app_commands.command()
    @answered()
    async def void(self, call: Call, game: GameNumber, reason: str | None = None) -> Reply:
        """Stop a game from counting. It can be restored.

        Args:
            game: The game's number
            reason: Why, for the log
        """
        return call.word(
            corrected, await call.write(corrections.set_void, Span(game, game), True, reason)
        )

    @app_commands.command()
    @answered()
    async def restore(self, call: Call, game: GameNumber, reason: str | None = None) -> Reply:
        """Make a void game count again.

        Args:
            game: The game's number
            reason: Why, for the log
        """
        return call.word(
            corrected, await call.write(corrections.set_void, Span(game, game), False, reason)
        )

    @app_commands.command()
    @answered(private=True)
    async def bulk(self, call: Call) -> Form:
        """Record a whole club night in one form."""
        await call.read(bulk.check_right)
        return bulk_views.form()

    @app_commands.command()
    @answered(private=True)
    async def pending(self, call: Call) -> Reply:
        """List what waits for a moderator, such as results that nobody has confirmed."""
        listed = waiting(*await call.read(reports.waiting))
        return with_review(listed) if await call.read(mentions.waiting) else listed


@control("void")
async def void(call: Call, span: str) -> Reply:
    return in_place(
        call.word(corrected, await call.write(corrections.set_void, Span.read(span), True, None))
    )


@control("restore")
async def restore(call: Call, span: str) -> Reply:
    return in_place(
        call.word(corrected, await call.write(corrections.set_void, Span.read(span), False, None))
    )


@control("to_season")
async def move_to_season(call: Call, span: str, season: str) -> Reply:
    return call.word(
        corrected, await call.write(corrections.move_to_season, Span.read(span), int(season))
    )


@control("story")
async def turn_page(call: Call, number: str, page: str = "1", _button: str = "") -> Reply:
    return for_one_reader(story(*await call.read(history.story, int(number), int(page))))


@control("bulk")
async def submit(call: Call, text: str, date: str = "") -> Reply:
    return call.word(bulk_views.recorded, await call.write(bulk.record, text, date))


@control("rework")
async def rework(call: Call, _token: str = "") -> Form:
    await call.read(bulk.check_right)
    typed = quote_in(call.interaction.message)
    return bulk_views.form(typed.text, typed.footer) if typed else bulk_views.form()
