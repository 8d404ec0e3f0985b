"""Options that several commands share, with their autocomplete."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.calls import Call, Interaction, LeagueBot
from bot.league import finding
from bot.league.joining import Member
from bot.views.text import shorten
from core.refusal import Refusal
from core.results import read_score


class _Text(app_commands.Transformer[LeagueBot]):
    """Free text with suggestions. The operation checks it, since anything can be submitted."""

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value


class _Player(_Text):
    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[Choice[int | float | str]]:
        try:
            names = await Call(interaction).read(finding.suggest, str(value))
        except Refusal:
            return []
        return [Choice(name=name, value=name) for name in names]


class _Result(_Text):
    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[Choice[int | float | str]]:
        a, b = (_called(interaction, side) for side in "ab")
        meanings = [f"{b} wins", "a draw", f"{a} wins"]
        typed = str(value).strip()
        if score := read_score(typed):
            text = score.score_text()
            return [Choice(name=f"{text}: {meanings[score.outcome]}", value=text)]
        labels = {"A": f"A: {meanings[2]}", "B": f"B: {meanings[0]}", "draw": "draw"}
        # What was typed comes first, as Enter takes the first choice.
        wanted = typed.casefold()
        order = sorted(
            labels,
            key=lambda word: (word.casefold() != wanted, wanted not in labels[word].casefold()),
        )
        return [Choice(name=labels[word], value=word) for word in order]


def _called(interaction: Interaction, side: str) -> str:
    typed = str(getattr(interaction.namespace, f"player_{side}") or "").strip()
    return shorten(typed, 60) if typed and not typed.startswith("<@") else f"player_{side}"


PlayerName = app_commands.Transform[str, _Player]
ResultText = app_commands.Transform[str, _Result]


def person(member: discord.Member | discord.User) -> Member:
    if member.bot:
        raise Refusal("A bot cannot play. Choose a member.")
    return Member(member.id, member.display_name)
