"""The bot's process, from its start to a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from pathlib import Path

import aiohttp
import discord

from bot import hosting
from bot.app import Leaderboard
from bot.cogs.calls import log
from bot.cogs.upkeep import Upkeep
from core.refusal import Refusal

MOST_SOCKETS = 200  # with the open files, well inside the usual limit of 1,024 descriptors
EXIT_WITHIN = 9  # seconds after a signal; hosts commonly kill a process that takes ten


class _WithoutToken(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self.token, "[token]")


def _start_logging(token: str) -> None:
    """Some hosts show everything on standard error as an error."""
    ordinary, trouble = logging.StreamHandler(sys.stdout), logging.StreamHandler(sys.stderr)
    ordinary.addFilter(lambda record: record.levelno < logging.WARNING)
    trouble.setLevel(logging.WARNING)
    for handler in ordinary, trouble:
        discord.utils.setup_logging(handler=handler, formatter=_WithoutToken(token))


def serve(token: str, data: Path) -> None:
    _start_logging(token)
    shard = hosting.shard()
    hosting.check_disk_lasts(data)
    with hosting.sole_use(data):
        log.info("Leagues are kept in %s", data)
        try:
            asyncio.run(_run(token, data, shard))
        except discord.LoginFailure:
            raise Refusal(
                "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page."
            ) from None
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            reason = " ".join(str(error).replace(token, "[token]").split())
            raise Refusal("Could not connect to Discord: {}", reason) from None


async def _run(token: str, data: Path, shard: tuple[int, int] | None) -> None:
    bot = Leaderboard(data, shard, aiohttp.TCPConnector(limit=MOST_SOCKETS))
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))

    async with bot:
        await bot.add_cog(Upkeep(bot))
        # What is loaded by now lives for ever, and a command's garbage is freed without a search.
        gc.freeze()
        gc.set_threshold(10_000)
        gc.enable()
        running = asyncio.create_task(bot.start(token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if running.done():
            return running.result()

        log.info("Stopping, once %d commands in flight have finished", len(bot.in_flight))
        deadline = threading.Timer(EXIT_WITHIN, _abandon)
        deadline.daemon = True
        deadline.start()
        bot.stopping = True
        await asyncio.gather(*bot.in_flight.values())
        running.cancel()
    return None


def _abandon() -> None:
    """Safe at any moment: SQLite discards a transaction that did not commit."""
    log.warning("Stopped with work unfinished. Whatever had not been saved is undone.")
    os._exit(0)
