"""`leaderboard backup`, `restore` and `check`, beside a running bot."""

import asyncio
import re

from tests.loopback.process import operate, running
from tests.process.league import GAME, enrol, shown, stored_games


async def test_a_restore_keeps_the_file_that_it_replaces(bot, discord, data):
    await enrol(discord)
    backup = operate(data, "backup").stdout.strip()
    await discord.ask("record", GAME)

    kept = re.search(r"kept as (.*)\.", operate(data, "restore", backup).stdout)[1]
    assert (await shown(discord))["Ana"] == (0, 1500)
    assert operate(data, "restore", kept).returncode == 0
    assert (await shown(discord))["Ana"] == (3, 1516)
    assert "Game 2:" in (await discord.ask("record", GAME)).text


async def test_restoring_a_damaged_or_missing_file(discord, data, file):
    async with running(discord, data) as bot:
        await enrol(discord)
        await bot.stop()
    backup = operate(data, "backup").stdout.strip()
    file.write_bytes(b"rubbish" * 1000)
    assert "damaged" in operate(data, "backup").stderr
    async with running(discord, data):
        assert "damaged" in (await discord.ask("standings")).text
        assert operate(data, "restore", backup).returncode == 0
        assert len(await shown(discord)) == 4
        assert next(data.rglob("*.damaged")).read_bytes() == b"rubbish" * 1000

        file.unlink()
        assert "missing" in (await discord.ask("record", GAME)).text
        assert "missing" in operate(data, "check").stderr
        assert "skip 10,000" in operate(data, "restore", backup).stdout
        assert "Game 20001:" in (await discord.ask("record", GAME)).text


async def test_a_bad_backup_restores_nothing(bot, discord, data, file):
    await enrol(discord)
    for name, content, words in [
        (f"{file.stem}-copy.sqlite3", b"rubbish" * 1000, "not a sound backup"),
        (f"{file.stem}-empty.sqlite3", b"", "not a sound backup"),
        ("2027-01-02.sqlite3", b"", "no server called 2027"),
        ("league.db", b"", "--guild"),
    ]:
        (data.parent / name).write_bytes(content)
        result = operate(data, "restore", name)
        assert result.returncode == 1
        assert words in result.stderr
    assert len(await shown(discord)) == 4


async def test_a_restore_under_load_loses_no_result(bot, discord, data, file):
    await enrol(discord)
    backup = operate(data, "backup").stdout.strip()
    restore = asyncio.create_task(asyncio.to_thread(operate, data, "restore", backup))
    acknowledged = 0
    while not restore.done():
        acknowledged += not (await discord.ask("record", GAME)).private
    kept = re.search(r"kept as (.*)\.", restore.result().stdout)[1]
    assert len(stored_games(kept)) + len(stored_games(file)) == acknowledged
