"""A file in trouble: the guild and the operator are told, and nothing else suffers."""

import os
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from tests.loopback.process import SCRIPT, environment, operate, running
from tests.loopback.standin import GUILD
from tests.process.league import GAME, enrol, shown

# Root may write a read-only file, unless it gives up that power.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


@contextmanager
def locked(file):
    with closing(sqlite3.connect(file)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def read_only(file):
    file.chmod(0o400)
    yield
    file.chmod(0o600)


def altered(alter):
    @contextmanager
    def fault(file):
        good = file.read_bytes()
        alter(file)
        bad = file.read_bytes()
        yield
        assert file.read_bytes() == bad
        file.write_bytes(good)

    return fault


def by_sql(script):
    def alter(file):
        with closing(sqlite3.connect(file)) as db:
            db.executescript(script)

    return altered(alter)


def scramble(start):
    def alter(file):
        content = file.read_bytes()
        file.write_bytes(content[:start].ljust(len(content), b"\xa5"))

    return altered(alter)


FAULTS = {
    "locked": (locked, "locked"),
    "read-only": (read_only, "read-only"),
    "not a database": (scramble(0), "damaged"),
    "corrupt pages": (scramble(8192), "damaged"),
    "too new": (by_sql("PRAGMA user_version = 99"), "newer version"),
    "foreign": (by_sql("PRAGMA application_id = 7"), "other program"),
}


@pytest.mark.parametrize(("fault", "words"), FAULTS.values(), ids=FAULTS)
async def test_a_file_in_trouble(discord, data, file, fault, words):
    async with running(discord, data) as bot:
        await enrol(discord)
        await bot.stop()
    async with running(discord, data, prefix=AS_A_USER) as bot:
        with fault(file):
            refusal = await discord.ask("record", GAME)
            assert words in refusal.text
            assert refusal.private
            assert any(str(file) in line and words in line for line in bot.log.splitlines())
            await enrol(discord, guild=GUILD + 1)
            command = [*AS_A_USER, SCRIPT, "check"]  # nor may the operator's look do harm
            subprocess.run(command, env=environment(data), capture_output=True, check=False)
        assert "Game 1:" in (await discord.ask("record", GAME)).text
    assert operate(data, "check").returncode == 0


async def fill_up(discord):
    """Record until refused. Returns how many games went in."""
    for recorded in range(100):
        answer = await discord.ask("record", GAME)
        if answer.private:
            assert "disk is full" in answer.text
            return recorded
    raise AssertionError("the disk never filled")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_file_that_cannot_grow(bot, discord, data, file):
    await enrol(discord)
    size = file.with_name(file.name + "-wal").stat().st_size
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size + 50_000, resource.RLIM_INFINITY))
    recorded = await fill_up(discord)
    assert "Free some space" in bot.log
    assert (await shown(discord))["Ana"][0] == 3 * recorded
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert f"Game {recorded + 1}:" in (await discord.ask("record", GAME)).text
    assert operate(data, "check").returncode == 0


async def test_a_disk_that_is_really_full(discord, data, volume):
    async with running(discord, volume / "data"):
        await enrol(discord)
        (volume / "filler").write_bytes(bytes(shutil.disk_usage(volume).free - 50_000))
        recorded = await fill_up(discord)
        (volume / "filler").unlink()
        assert f"Game {recorded + 1}:" in (await discord.ask("record", GAME)).text
    assert operate(volume / "data", "check").returncode == 0


async def test_a_file_moved_away_and_back(bot, discord, file):
    await enrol(discord)
    moved = file.rename(file.with_name("elsewhere"))
    assert "missing" in (await discord.ask("record", GAME)).text
    moved.rename(file)
    assert "Game 1:" in (await discord.ask("record", GAME)).text
