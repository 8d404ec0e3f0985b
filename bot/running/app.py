"""The Discord client and its life cycle."""

import sys
from collections import OrderedDict
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.client import controls, translator
from bot.client.calls import Call, Interaction, LeagueBot, answer, log
from bot.client.install import FOR_A_BOARD
from bot.client.publisher import Publisher
from bot.client.questions import Questions
from bot.client.timer import Timer
from bot.cogs import (
    calc,
    export,
    game,
    history,
    import_,
    join,
    league,
    leave,
    odds,
    player,
    profile,
    record,
    season,
    standings,
    tournament,
)
from bot.cogs.help import Help
from bot.store.file.folder import Folder
from bot.views.reply import Reply
from core.words import language

COGS = [
    join.Join,
    leave.Leave,
    record.Record,
    odds.Odds,
    standings.Standings,
    profile.Profile,
    history.History,
    game.Game,
    player.Player,
    season.Season,
    import_.Import,
    export.Export,
    tournament.Tournament,
    calc.Calc,
    league.League,
    Help,
]


class Tree(app_commands.CommandTree[LeagueBot]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """This begins the task of every command and every autocomplete."""
        language(interaction.locale.value).speak()
        return True

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        """Errors from before a command's own code, such as one that Discord has out of date."""

        async def fail(_call: Call) -> Reply:
            raise error

        self.client.seen.pop(interaction.id, None)
        await answer(interaction, fail)


class Leaderboard(LeagueBot):
    def __init__(
        self,
        data: Path,
        shard: tuple[int, int] | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        sys.setswitchinterval(0.0001)  # or one guild's long replay slows the others' commands
        sharding: dict[str, Any] = {"shard_id": shard[0], "shard_count": shard[1]} if shard else {}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            connector=connector,
            **sharding,
        )
        self.in_flight = {}
        self.seen = OrderedDict()
        self.questions = Questions()
        self.folder = Folder(data, lambda: discord.utils.utcnow())  # noqa: PLW0108 (tests replace it)
        self._has_connected = False

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        if event == "socket_event_type":  # one with every event, for which nothing listens
            return
        if event == "connect":
            self._has_connected = True
        elif event == "disconnect" and not self._has_connected and (error := sys.exception()):
            # discord.py would go on to resume a session that never began, and either crash or
            # log in again with no pause. This hands its error to the caller of `start` instead.
            raise error
        # Only controls get a task for `on_interaction`: commands have one from the tree.
        if event != "interaction" or args[0].custom_id:
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: Interaction) -> None:
        language(interaction.locale.value).speak()
        await controls.route(interaction)

    async def setup_hook(self) -> None:
        for cog in (make() for make in COGS):
            await self.add_cog(cog)
            # Operations check rights themselves, and discord.py is slow to ask a cog that has none.
            cog.interaction_check = None  # type: ignore[method-assign, assignment]
        await self.add_cog(Publisher(self))
        await self.add_cog(Timer(self))
        self.tree.add_command(profile.menu())
        await translator.sync(self)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=FOR_A_BOARD)
        log.info("Invite the bot to a server: %s", invite)

    async def close(self) -> None:
        await super().close()
        await self.folder.close()
