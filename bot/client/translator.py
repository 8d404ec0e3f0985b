"""Commands' descriptions and choices in each language. Their names stay English."""

from collections.abc import Mapping
from gettext import NullTranslations
from typing import Any

import discord
from discord.ext import commands

from bot.views.text import shorten
from core.words import ENGLISH, language, read_catalogue

LONGEST = 100
SUBCOMMANDS = (
    discord.AppCommandOptionType.subcommand.value,
    discord.AppCommandOptionType.subcommand_group.value,
)

Catalogues = Mapping[str, NullTranslations]  # by Discord's name for the locale


async def sync(bot: commands.Bot) -> None:
    """In place of `tree.sync`, whose translator would be asked for every text in every locale that
    Discord has, and take a tenth of the start."""
    codes = {locale.value: language(locale.value).code for locale in discord.Locale}
    catalogues = {locale: read_catalogue(code) for locale, code in codes.items() if code != ENGLISH}
    payload: list[Any] = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    for command in payload:
        _translate_all(command, "command", catalogues)
    read_catalogue.cache_clear()  # a language that nobody uses is not kept
    await bot.http.bulk_upsert_global_commands(bot.application_id or 0, payload)


def _translate_all(part: dict[str, Any], context: str, catalogues: Catalogues) -> None:
    _translate(part, "description", context, catalogues)
    for choice in part.get("choices", ()):
        _translate(choice, "name", "choice", catalogues)
    for option in part.get("options", ()):
        _translate_all(option, "command" if option["type"] in SUBCOMMANDS else "option", catalogues)


def _translate(part: dict[str, Any], field: str, context: str, catalogues: Catalogues) -> None:
    if english := part.get(field):
        texts = {locale: own.pgettext(context, english) for locale, own in catalogues.items()}
        if found := {at: shorten(text, LONGEST) for at, text in texts.items() if text != english}:
            part[f"{field}_localizations"] = found
