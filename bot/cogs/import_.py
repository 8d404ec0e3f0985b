"""/import. Its modules load on first use, as most servers never need the libraries behind them."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered, load
from bot.client.controls import control
from bot.files.unpacking import check_size
from bot.league import rights
from bot.views.reply import Reply, for_one_reader
from core.refusal import Refusal
from core.words import _

if TYPE_CHECKING:
    from bot.files.upload import Upload
    from bot.league.transfers.files import ImportPreview


VIEWS = "bot.views.transfers"


class Import(commands.GroupCog, name="import", description="Bring in results from a file."):
    @app_commands.command()
    @answered(private=True)
    async def file(self, call: Call, file: discord.Attachment) -> Reply:
        """Bring in games or players from a spreadsheet, a PGN file or an export.

        Args:
            file: CSV, TSV, xlsx, xls, ods or PGN, as it is. You see a preview first
        """
        await call.read(rights.need_moderator, _("Only a moderator can import a file."))
        check_size(file.size)
        try:
            content = await file.read()
        except discord.HTTPException:
            raise Refusal(_("Discord would not give me that file. Attach it again.")) from None
        await load(VIEWS)
        from bot.files.upload import Upload

        return await _import(Upload(content), call)

    @app_commands.command()
    @answered(private=True)
    async def undo(self, call: Call) -> Reply:
        """Take out everything that the latest import brought."""
        return await unimport(call, None)


async def _import(upload: "Upload", call: Call) -> Reply:
    from bot.league.transfers.files import import_file
    from bot.views.transfers import imported

    call.repeat_with(partial(_import, upload))  # so that Confirm does not download it again
    now = await call.read(lambda ctx: ctx.local_now)
    read = await asyncio.to_thread(
        upload.read, now, partial(setattr, call.visit.dialog, "progress")
    )
    return imported(await call.write(import_file, upload, read))


def _upload(call: Call, token: str) -> "Upload":
    asked = call.interaction.client.questions.peek(token, call.member.id).asked
    return cast("ImportPreview", asked.question).upload


@control("preview_again")
async def choose(call: Call, token: str, **choices: Any) -> Reply:  # noqa: ANN401
    upload = _upload(call, token)
    with call.interaction.client.questions.taken(token, call.member.id):
        upload.choose(replace(upload.choices, **choices))
        return await _import(upload, call)


@control("leave_out")
async def leave_out(call: Call, token: str) -> Reply:
    return await choose(call, token, leave_out_bad_rows=True)


@control("date_order")
async def date_order(call: Call, token: str, first: str) -> Reply:
    return await choose(call, token, day_first=first == "day")


@control("sheet")
async def sheet(call: Call, token: str, index: str) -> Reply:
    current = _upload(call, token).sheet
    name = current.others[int(index)] if current else ""
    return await choose(call, token, sheet=name, columns={}, day_first=None)


@control("column")
async def column(call: Call, token: str, chosen: str) -> Reply:
    _upload(call, token)
    from bot.views.transfers import role_picker

    return for_one_reader(role_picker(token, int(chosen)))


@control("role")
async def role(call: Call, token: str, at: str, name: str) -> Reply:
    from bot.files.headings import Role

    earlier = {c: r for c, r in _upload(call, token).choices.columns.items() if c != int(at)}
    return await choose(call, token, columns=earlier | {int(at): Role.__members__.get(name)})


@control("unimport")
async def unimport(call: Call, identity: str | None) -> Reply:
    await load(VIEWS)
    from bot.league.transfers.importing import undo
    from bot.views.transfers import undone

    return undone(await call.write(undo, int(identity) if identity else None))
