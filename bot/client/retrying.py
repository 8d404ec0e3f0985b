"""Trying a request again when its connection drops, without doing anything twice."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

DROPPED = aiohttp.ClientError, OSError  # Discord may or may not have acted on the request
NEVER_SENT = (aiohttp.ClientConnectorError,)
NETWORK_ERRORS = discord.HTTPException, *DROPPED
PAUSES = 0, 0.5, 2  # seconds; the first two fit within the three that a first response has


async def retried(
    request: Callable[[], Awaitable[T]], after: tuple[type[Exception], ...] = DROPPED
) -> T:
    """For a request that is harmless to repeat, unless `after` is `NEVER_SENT`."""
    for pause in PAUSES:
        try:
            return await request()
        except after:
            await asyncio.sleep(pause)
    return await request()


async def once(request: Callable[[], Awaitable[T]], done_already: int) -> T | None:
    """For a request that Discord refuses to repeat, with the error code `done_already`."""
    try:
        return await request()
    except DROPPED:
        try:
            return await retried(request)
        except discord.HTTPException as error:
            if error.code != done_already:
                raise
    return None
