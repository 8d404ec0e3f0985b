"""/tournament"""

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.client.controls import control
from bot.client.options import PlayerName, TieBreakList, TournamentName, given
from bot.league.entries import Span
from bot.league.tournaments import entrants, pairings, running, status
from bot.store.tournaments import State
from bot.views import tournament_tables as tables
from bot.views import tournaments as views
from bot.views.reply import Reply, for_one_reader, in_place
from core.tournaments.table import Format

FORMATS = {
    "round robin": Format.round_robin,
    "double round robin": Format.double_round_robin,
    "Swiss": Format.swiss,
}
which = app_commands.describe(tournament="Which tournament, if there are several")


class Tournament(commands.GroupCog, name="tournament", description="Round robins and Swisses."):
    @app_commands.command()
    @app_commands.choices(form=[app_commands.Choice(name=name, value=name) for name in FORMATS])
    @app_commands.rename(form="format")
    @answered()
    async def create(
        self,
        call: Call,
        name: str,
        form: str = "round robin",
        rounds: int | None = None,
        win: float | None = None,
        draw: float | None = None,
        loss: float | None = None,
        tiebreaks: TieBreakList | None = None,
    ) -> Reply:
        """Open a tournament for entries.

        Args:
            name: What to call it
            form: A round robin unless you say otherwise
            rounds: For a Swiss. If left out, a sensible number for the field
            win: Points for a win, usually 1
            draw: Points for a draw, usually 0.5
            loss: Points for a loss, usually 0
            tiebreaks: In order, with commas between them, or none
        """
        points = given(win=win, draw=draw, loss=loss)
        found = await call.write(running.create, name, FORMATS[form], rounds, points, tiebreaks)
        return views.entry_form(found)

    @app_commands.command()
    @which
    @answered()
    async def enter(
        self, call: Call, player: PlayerName | None = None, tournament: TournamentName | None = None
    ) -> Reply:
        """Enter a tournament.

        Args:
            player: Moderators: who to enter, if not you
        """
        return views.entry_changed(await call.write(entrants.enter, tournament, player))

    @app_commands.command()
    @which
    @answered()
    async def withdraw(
        self, call: Call, player: PlayerName | None = None, tournament: TournamentName | None = None
    ) -> Reply:
        """Withdraw from a tournament.

        Args:
            player: Moderators: who to withdraw, if not you
        """
        return views.entry_changed(await call.write(entrants.withdraw, tournament, player))

    @app_commands.command()
    @which
    @answered()
    async def start(
        self, call: Call, tournament: TournamentName | None = None, rounds: int | None = None
    ) -> Reply:
        """Seed the entrants by rating and publish the pairings.

        Args:
            rounds: For a Swiss, how many rounds
        """
        return views.paired(await call.write(running.start, tournament, rounds))

    @app_commands.command()
    @which
    @answered()
    async def next(self, call: Call, tournament: TournamentName | None = None) -> Reply:
        """Pair the next round of a Swiss."""
        return views.paired(await call.write(running.next_round, tournament, None))

    @app_commands.command()
    @which
    @answered()
    async def show(self, call: Call, tournament: TournamentName | None = None) -> Reply:
        """See the table, the crosstable and the games still to play."""
        return await call.show(tables.overview, status.find_status, tournament)

    @app_commands.command()
    @which
    @answered()
    async def odds(self, call: Call, tournament: TournamentName | None = None) -> Reply:
        """See each entrant's chance of winning a round robin."""
        return await call.show(tables.outlook, status.outlook, tournament)

    @app_commands.command()
    @which
    @answered()
    async def ratings(
        self, call: Call, tournament: TournamentName | None = None, international: bool = False
    ) -> Reply:
        """See a round robin's new ratings by the linear rule.

        Args:
            international: Round each new rating up to a multiple of 5
        """
        return await call.show(tables.ratings, status.ratings, tournament, international)

    @app_commands.command()
    @which
    @answered(private=True)
    async def cancel(self, call: Call, tournament: TournamentName | None = None) -> Reply:
        """Call a tournament off. The games played stay in the league."""
        return views.cancelled(await call.write(running.cancel, tournament))


def _after_click(change: entrants.EntryChange) -> Reply:
    if change.status.tournament.state is State.entering:
        return in_place(views.entry_form(change.status))
    return views.entry_changed(change)


@control("enter")
async def enter(call: Call, tournament: str) -> Reply:
    return _after_click(await call.write(entrants.enter, int(tournament), None))


@control("withdraw_entry")
async def withdraw(call: Call, tournament: str) -> Reply:
    return _after_click(await call.write(entrants.withdraw, int(tournament), None))


@control("next")
async def pair_next(call: Call, tournament: str, number: str) -> Reply:
    return views.paired(await call.write(running.next_round, int(tournament), int(number)))


@control("friendly")
async def friendly(call: Call, span: str) -> Reply:
    return views.detached(await call.write(pairings.make_friendly, Span.read(span)))


@control("count_for")
async def count_for(call: Call, span: str, tournament: str) -> Reply:
    return views.attached(await call.write(pairings.count_for, Span.read(span), int(tournament)))


@control("pairings")
async def pairings_page(
    call: Call, tournament: str, first_round: str, page: str, _button: str = ""
) -> Reply:
    found = await call.read(status.find_status, int(tournament))
    return for_one_reader(views.pairings(found, int(page), int(first_round)))


@control("tournament")
async def table_page(call: Call, tournament: str, page: str, _button: str) -> Reply:
    return for_one_reader(
        tables.overview(await call.read(status.find_status, int(tournament)), int(page))
    )


@control("tournament_ratings")
async def ratings_page(
    call: Call, tournament: str, international: str, page: str, _button: str
) -> Reply:
    found = await call.read(status.ratings, int(tournament), international == "1")
    return for_one_reader(tables.ratings(found, int(page)))


@control("tournament_odds")
async def odds_page(call: Call, tournament: str, page: str, _button: str) -> Reply:
    return for_one_reader(
        tables.outlook(await call.read(status.outlook, int(tournament)), int(page))
    )


@control("crosstable")
async def crosstable_page(call: Call, tournament: str, page: str, _button: str = "") -> Reply:
    return for_one_reader(
        tables.crosstable(await call.read(status.find_status, int(tournament)), int(page))
    )
