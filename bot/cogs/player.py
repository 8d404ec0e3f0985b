"""/player"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import roles
from bot.client.calls import Call, answered
from bot.client.controls import control
from bot.client.options import AnyPlayerName, PlayerName, person
from bot.league.players import erasing, mentions, merging, roster
from bot.league.players.erasing import Erasure
from bot.league.players.mentions import CLEAR_ALL, Choice, Review
from bot.views import erasing as erasing_views
from bot.views import players as views
from bot.views.games import adjusted
from bot.views.reply import Reply


class Player(commands.GroupCog, name="player", description="Change a player."):
    @app_commands.command()
    @answered()
    async def edit(
        self,
        call: Call,
        player: AnyPlayerName,
        name: str | None = None,
        rating: int | None = None,
        member: discord.User | None = None,
        unlink: bool = False,
        retired: bool | None = None,
        reason: str | None = None,
    ) -> Reply:
        """Change a player's name, starting rating or account, or bring them back.

        Args:
            player: Who to change
            name: A new name
            rating: A new starting rating. Every game is worked out again from it
            member: The Discord member who is this player
            unlink: Make the player a guest, with no account
            retired: False brings a retired player back
            reason: Why, for the log
        """
        edits = roster.Edits(
            name, rating, person(member).account if member else None, unlink, retired
        )
        return call.word(views.changed, await call.write(roster.edit, player, edits, reason))

    @app_commands.command()
    @answered()
    async def adjust(
        self, call: Call, player: PlayerName, reason: str, points: float = 0.0, rating: int = 0
    ) -> Reply:
        """Give or take points or rating.

        Args:
            player: Who to adjust
            reason: Why. Everyone can see it
            points: Points to add; negative to take away
            rating: Rating to add; negative to take away
        """
        return call.word(adjusted, await call.write(roster.adjust, player, points, rating, reason))

    @app_commands.command()
    @answered()
    async def retire(self, call: Call, player: PlayerName, reason: str | None = None) -> Reply:
        """Take a player off the table. Their games stay.

        Args:
            player: Who to retire
            reason: Why, for the log
        """
        return call.word(views.changed, await call.write(roster.retire, player, reason))

    @app_commands.command()
    @answered(private=True)
    async def merge(
        self, call: Call, player: AnyPlayerName, into: AnyPlayerName, reason: str | None = None
    ) -> Reply:
        """Join two entries for one person.

        Args:
            player: The duplicate, which goes
            into: The one whose name and starting rating stay
            reason: Why, for the log
        """
        return call.word(views.merged, await call.write(merging.merge, player, into, reason))

    @app_commands.command()
    @answered(private=True)
    async def erase(self, call: Call, player: AnyPlayerName) -> Reply:
        """Remove a player's name and account for good. Their games stay.

        Args:
            player: Who to erase
        """
        return await erase_player(player, call)


async def erase_player(player: str | None, call: Call, choice: Choice = CLEAR_ALL) -> Reply:
    call.repeat_with(partial(erase_player, player, choice=choice))
    done = await call.write(erasing.erase, player, choice)
    scrubbed = await call.folder.scrub(call.guild)
    left = await roles.take_back(call.member.guild, done.grants)
    return erasing_views.erased(done, left, scrubbed=scrubbed)


@control("review")
async def review(call: Call, choice: Choice = CLEAR_ALL) -> Reply:
    call.repeat_with(partial(review, choice=choice))
    done = await call.write(mentions.review, choice)
    scrubbed = await call.folder.scrub(call.guild)
    return erasing_views.reviewed(done, scrubbed=scrubbed)


async def _choose_again(call: Call, token: str, choose: Callable[[Review], Choice]) -> Reply:
    with call.interaction.client.questions.taken(token, call.member.id) as waiting:
        question = waiting.asked.question
        shown = cast("Review", question.review if isinstance(question, Erasure) else question)
        return await cast("partial[Awaitable[Reply]]", waiting.handler)(call, choice=choose(shown))


@control("spare")
async def spare(call: Call, token: str, index: str) -> Reply:
    return await _choose_again(call, token, lambda shown: shown.toggled(int(index)))


@control("spare_all")
async def spare_all(call: Call, token: str) -> Reply:
    return await _choose_again(call, token, Review.all_toggled)


@control("texts")
async def turn_page(call: Call, token: str, page: str, _button: str) -> Reply:
    return await _choose_again(call, token, lambda shown: shown.choice._replace(page=int(page)))
