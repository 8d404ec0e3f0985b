"""/import. Its modules load on first use, as most servers never need the libraries behind them."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered, load
from bot.client.controls import ask_again, control
from bot.league import rights
from bot.views.reply import Form, Reply, for_one_reader
from core.refusal import Refusal
from core.words import _

if TYPE_CHECKING:
    from bot.files.upload import Upload


VIEWS = "bot.views.importing"


class Import(commands.GroupCog, name="import", description="Bring in results from a file."):
    @app_commands.command()
    @answered(private=True)
    async def file(self, call: Call, file: discord.Attachment) -> Reply:
        """Bring in games or players from a spreadsheet, a PGN file or an export.

        Args:
            file: CSV, TSV, xlsx, xls, ods, PGN or TRF, as it is. You see a preview first
        """
        await call.read(rights.need_moderator, _("Only a moderator can import a file."))
        await load(VIEWS)
        from bot.files.unpacking import check_size
        from bot.files.upload import Upload

        check_size(file.size)
        async with _turn(call):
            folder = call.folder.uploads_of(call.guild)
            try:
                upload = await asyncio.to_thread(Upload, await file.read(), folder)
            except discord.HTTPException:
                raise Refusal(_("Discord would not give me that file. Attach it again.")) from None
        try:
            return await _import(upload, call)
        except Refusal:
            upload.discard()
            raise

    @app_commands.command()
    @answered(private=True)
    async def undo(self, call: Call) -> Reply:
        """Take out everything that the latest import brought."""
        return await unimport(call, None)


def _turn(call: Call) -> asyncio.Lock:
    """One file at a time, of all servers, so that many cannot add up to more than one takes."""
    turn = call.interaction.client.one_file
    if turn.locked():
        call.visit.dialog.progress = _("Waiting for another file")
    return turn


async def _import(upload: "Upload", call: Call) -> Reply:
    from bot.league.transfers import uploads
    from bot.views.importing import imported

    call.repeat_with(partial(_import, upload))  # so that Confirm does not download it again
    dialog = call.visit.dialog
    known = await call.read(uploads.before_reading)
    async with _turn(call):
        progress = partial(setattr, dialog, "progress")
        read = await asyncio.to_thread(upload.read, dialog.answers, known, progress)
        done = await call.write(uploads.import_file, upload, read)
    upload.discard()
    return call.word(imported, done)


@control("import_answer")
@control("import_same")
@control("import_sheet")
async def answer(call: Call, token: str, choice: str) -> Reply | Form:
    await load(VIEWS)
    from bot.files import upload

    question, _equals, said = choice.partition("=")
    return await ask_again(call, token, lambda answers: upload.answered(answers, question, said))


@control("preview_again")
async def preview_again(call: Call, token: str) -> Reply:
    return call.interaction.client.questions.peek(token, call.member.id).shown


@control("column")
async def column(call: Call, token: str, chosen: str) -> Reply:
    call.interaction.client.questions.peek(token, call.member.id)
    from bot.views.importing import role_picker

    return for_one_reader(role_picker(token, int(chosen)))


@control("unimport")
async def unimport(call: Call, identity: str | None) -> Reply:
    await load(VIEWS)
    from bot.league.transfers.undoing import undo
    from bot.views.importing import undone

    return call.word(undone, await call.write(undo, int(identity) if identity else None))
