import random
import signal
import sqlite3
from contextlib import closing

from tests.benchmark.leagues import generate
from tests.loopback.process import operate, running
from tests.loopback.standin import GUILD


def state(file):
    with closing(sqlite3.connect(file)) as db:
        ratings = db.execute("SELECT total(before_a * number), total(void) FROM entry").fetchone()
        return ratings, db.execute("SELECT * FROM standing").fetchall()


async def test_a_kill_during_a_replay_leaves_the_old_state_or_the_new(discord, data, file):
    # A new starting rating shifts everyone, so nearly every row is rewritten.
    [name, *_] = generate(data, GUILD, 5, 60_000, random.Random(1))
    there, back = ({"player": name, "rating": rating} for rating in (3000, 100))
    async with running(discord, data):
        await discord.ask("player edit", there)
        new = state(file)
        await discord.ask("player edit", back)
        old = state(file)
    assert old != new

    for rows, before in (10_000, ""), (30_000, ""), (50_000, ""), (50_000, "COMMIT"):
        async with running(discord, data, "holdable") as bot:
            with bot.holding(file, rows, before):
                await discord.send("player edit", there)
                await bot.held()
                await bot.stop(signal.SIGKILL)
        assert state(file) == old

    async with running(discord, data) as bot:
        await discord.ask("player edit", there)
        await bot.stop(signal.SIGKILL)
    assert state(file) == new
    assert operate(data, "check").returncode == 0
