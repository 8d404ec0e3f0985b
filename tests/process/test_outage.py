"""Starting the process while Discord is down."""

import asyncio
import itertools
import socket
from types import SimpleNamespace

import pytest
from aiohttp import web

from bot.running import serving
from tests.loopback.process import Process
from tests.loopback.standin import TOKEN, StandIn
from tests.process.league import enrol, shown


class Ailing(StandIn):
    """Gives one step of the login to `fault`, until that is set to None."""

    def __init__(self, step, fault):
        super().__init__()
        self.fault = fault
        sound = getattr(self, step)

        async def answer(request):
            return await (self.fault or sound)(request)

        setattr(self, step, answer)


def status(number):
    async def answer(_):
        return web.Response(status=number, text="<html>\n" + "<p>Trouble</p>\n" * 100)

    return answer


def hangs_up(code, greets=True):
    async def answer(request):
        gateway = web.WebSocketResponse()
        await gateway.prepare(request)
        if greets:
            await gateway.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            while (await gateway.receive_json())["op"] != 2:
                pass
        await gateway.close(code=code)
        return gateway

    return answer


OUTAGES = {
    "at login": ("_me", status(503)),
    "turned away for a while": ("_me", status(429)),
    "at the sync of commands": ("_sync", status(503)),
    "no gateway": ("_gateway", status(502)),
    "a gateway that hangs up at once": ("_gateway", hangs_up(1011, greets=False)),
    "a gateway that hangs up after the login": ("_gateway", hangs_up(4000)),
}
FINAL = {
    "commands refused": ("_sync", status(400), "400"),
    "token refused by the gateway": ("_gateway", hangs_up(4004), "4004"),
    "too few shards": ("_gateway", hangs_up(4011), "4011"),
}


@pytest.mark.parametrize(("step", "fault"), OUTAGES.values(), ids=OUTAGES)
async def test_the_bot_serves_once_the_outage_ends(step, fault, data):
    async with Ailing(step, fault) as discord, Process(discord, data) as bot:
        await bot.logged("Trying again in 1 s.")
        discord.fault = None
        await bot.ready()
        await enrol(discord)
        assert len(await shown(discord)) == 4
        assert await bot.stop() == 0
        for line in bot.stderr.splitlines():
            assert "WARNING leaderboard: Cannot reach Discord" in line
            assert len(line) < 300


async def test_refused_connections_are_tried_less_often_until_sigterm(data):
    with socket.socket() as unheard:  # holds a port without listening on it
        unheard.bind(("127.0.0.1", 0))
        discord = SimpleNamespace(port=unheard.getsockname()[1], identified=asyncio.Event())
        async with Process(discord, data) as bot:
            await bot.logged("Trying again in 2 s.")
            assert await bot.stop() == 0
            assert all("Cannot connect to host" in line for line in bot.stderr.splitlines())


async def test_a_token_rejected_after_an_outage_ends_the_process(data):
    async with (
        Ailing("_me", status(503)) as discord,
        Process(discord, data, DISCORD_TOKEN=TOKEN + "x") as bot,
    ):
        await bot.logged("Trying again")
        discord.fault = None
        assert await bot.exit_code() == 1
        assert "Discord rejected DISCORD_TOKEN" in bot.stderr


@pytest.mark.parametrize(("step", "fault", "words"), FINAL.values(), ids=FINAL)
async def test_what_waiting_cannot_mend_ends_the_process(step, fault, words, data):
    async with Ailing(step, fault) as discord, Process(discord, data) as bot:
        assert await bot.exit_code() == 1
        [line] = bot.stderr.splitlines()
        assert line.startswith("Could not connect to Discord")
        assert words in line


@pytest.mark.parametrize("shards", [1, 2, 16])
def test_a_whole_day_of_attempts_stays_within_the_login_limit(shards):
    times = itertools.accumulate(serving.pauses(shards), initial=0)
    attempts = list(itertools.takewhile(lambda seconds: seconds < 24 * 60 * 60, times))
    assert 500 < len(attempts) * shards < 1000
