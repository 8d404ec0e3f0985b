"""Options that several commands share, with their autocomplete."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.calls import Call, Interaction, LeagueBot, log
from bot.league import channels, events, finding, history, setup
from bot.league.joining import Member
from bot.store.faults import FileFault
from bot.store.leagues import League
from bot.views.games import label
from bot.views.text import shorten
from core.names import name_key
from core.refusal import Refusal
from core.results import read_score
from core.tiebreaks import complete_order

T = TypeVar("T")
Value = int | float | str


def _choices(names: list[str]) -> list[Choice[Value]]:
    return [Choice(name=name, value=name) for name in names]


class _Text(app_commands.Transformer[LeagueBot]):
    """Free text with suggestions. The operation checks it, since anything can be submitted."""

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value


async def _suggested(interaction: Interaction, operation: Callable[[League], list[T]]) -> list[T]:
    try:
        return await Call(interaction).read(operation)
    except FileFault as fault:
        log.error("Could not suggest anything: %s", fault.for_operator)
        return []
    except Refusal:  # the command itself will say what is wrong
        return []


class _Player(_Text):
    retired = False

    async def autocomplete(self, interaction: Interaction, value: Value, /) -> list[Choice[Value]]:
        suggest = partial(finding.suggest, typed=str(value), retired=self.retired)
        return _choices(await _suggested(interaction, suggest))


class _AnyPlayer(_Player):
    retired = True


class _Game(app_commands.Transformer[LeagueBot]):
    type = discord.AppCommandOptionType.integer
    min_value = 1

    async def transform(self, interaction: Interaction, value: int, /) -> int:
        return value

    async def autocomplete(self, interaction: Interaction, value: Value, /) -> list[Choice[Value]]:
        games = await _suggested(interaction, partial(history.suggest_games, typed=str(value)))
        return [Choice(name=label(game), value=game.entry.number) for game in games]


class _LeagueName(_Text):
    async def autocomplete(self, interaction: Interaction, value: Value, /) -> list[Choice[Value]]:
        return _choices(await _suggested(interaction, partial(channels.suggest, typed=str(value))))


class _EventName(_Text):
    async def autocomplete(self, interaction: Interaction, value: Value, /) -> list[Choice[Value]]:
        return _choices(await _suggested(interaction, partial(events.suggest, typed=str(value))))


class _TieBreaks(_Text):
    async def autocomplete(self, interaction: Interaction, value: Value, /) -> list[Choice[Value]]:
        return _choices(complete_order(str(value)))


class _Zone(_Text):
    async def autocomplete(self, interaction: Interaction, value: Value, /) -> list[Choice[Value]]:
        return _choices(await asyncio.to_thread(setup.suggest_zones, str(value)))


class _Result(_Text):
    async def autocomplete(self, interaction: Interaction, value: Value, /) -> list[Choice[Value]]:
        number = str(interaction.namespace.game or "")  # in /game edit
        games = number and await _suggested(
            interaction, partial(history.suggest_games, typed=number)
        )
        were = (games[0].name_a, games[0].name_b) if games else ("player_a", "player_b")
        a, b = (_called(interaction, side, name) for side, name in zip("ab", were, strict=True))
        meanings = [f"{b} wins", "a draw", f"{a} wins"]
        typed = str(value).strip()
        if score := read_score(typed):
            text = score.score_text()
            return [Choice(name=f"{text}: {meanings[score.outcome]}", value=text)]
        labels = {"A": f"A: {meanings[2]}", "B": f"B: {meanings[0]}", "draw": "draw"}
        # Enter takes the first choice, so only what the text can mean is offered.
        wanted, names = name_key(typed), {"A": name_key(a), "B": name_key(b), "draw": "draw"}
        words = (
            [word for word in labels if wanted == word.casefold()]
            or [word for word in labels if wanted == names[word]]
            or [word for word in reversed(labels) if wanted and names[word].startswith(wanted)]
            or ([] if wanted else list(labels))
        )
        return [Choice(name=labels[word], value=word) for word in words]


def _called(interaction: Interaction, side: str, otherwise: str) -> str:
    typed = str(getattr(interaction.namespace, f"player_{side}") or "").strip()
    return shorten(typed, 60) if typed and not typed.startswith("<@") else otherwise


PlayerName = app_commands.Transform[str, _Player]
AnyPlayerName = app_commands.Transform[str, _AnyPlayer]
LeagueName = app_commands.Transform[str, _LeagueName]
EventName = app_commands.Transform[str, _EventName]
TieBreakList = app_commands.Transform[str, _TieBreaks]
ZoneName = app_commands.Transform[str, _Zone]
GameNumber = app_commands.Transform[int, _Game]
ResultText = app_commands.Transform[str, _Result]


def person(member: discord.Member | discord.User) -> Member:
    if member.bot:
        raise Refusal("A bot cannot play. Choose a member.")
    return Member(member.id, member.display_name)


def given(**options: object) -> dict[str, object]:
    """The options that were filled in."""
    return {name: value for name, value in options.items() if value is not None}
