"""Starting the process: settings, hosts and the folder's lock."""

import signal
import stat

import pytest

from tests.loopback.process import Process, operate, running
from tests.loopback.standin import TOKEN, StandIn
from tests.process.league import enrol, shown

RAILWAY = {"RAILWAY_PROJECT_ID": "1"}
DOKKU = {"DYNO": "worker.1", "DOKKU_APP_TYPE": "herokuish"}
REFUSED = {
    "no token": ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
    "wrong token": ({"DISCORD_TOKEN": TOKEN + "x"}, "Discord rejected DISCORD_TOKEN"),
    "mangled token": ({"DISCORD_TOKEN": TOKEN + "\nx"}, "stray characters"),
    "heroku": ({"DYNO": "worker.1"}, "Heroku has no volumes"),
    "dokku": (DOKKU, "dokku storage:mount"),
    "railway": (RAILWAY, "mount a volume at /data"),
    "railway, elsewhere": (RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": "/v"}, "LEADERBOARD_DATA=/v"),
    "half a shard": ({"LEADERBOARD_SHARD_ID": "1"}, "Set both"),
}


@pytest.mark.parametrize(("variables", "words"), REFUSED.values(), ids=REFUSED)
async def test_a_start_that_is_refused(discord, data, variables, words):
    async with Process(discord, data, **variables) as bot:
        assert await bot.exit_code() == 1
        [line] = bot.stderr.splitlines()
        assert words in line


async def test_a_host_with_a_volume(discord, volume):
    for variables in DOKKU, RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": str(volume)}:
        async with running(discord, volume / "data", **variables):
            assert "Nobody is in the league yet" in (await discord.ask("standings")).text


async def test_dotenv_the_invite_link_and_sharding(discord, data):
    settings = f"DISCORD_TOKEN={TOKEN}\r\nLEADERBOARD_SHARD_ID=1\r\nLEADERBOARD_SHARD_COUNT=3\r\n"
    (data.parent / ".env").write_text(settings, encoding="utf-8-sig")
    async with running(discord, data, DISCORD_TOKEN="") as bot:
        assert "client_id=2&scope=bot+applications.commands&permissions=" in bot.log
        assert discord.shard == [1, 3]


async def test_a_second_process_waits_and_takes_over(bot, discord, data):
    await enrol(discord)
    async with StandIn() as other, Process(other, data) as second, Process(other, data) as third:
        for waiting in second, third:
            await waiting.logged("Another process is serving")
        assert await third.stop() == 0
        assert not other.commands
        await bot.stop(signal.SIGKILL)
        await second.ready()
        assert len(await shown(other)) == 4


async def test_only_warnings_and_errors_go_to_standard_error(bot, data):
    assert "INFO leaderboard: Invite the bot" in bot.stdout
    assert bot.stderr == ""
    async with StandIn() as other, Process(other, data) as second:
        await second.logged("Another process is serving")
        assert "WARNING leaderboard: Another process" in second.stderr
        assert second.stdout == ""


async def test_a_folder_that_the_machines_encoding_cannot_spell(discord, tmp_path):
    async with running(discord, tmp_path / "шахматы", PYTHONIOENCODING="cp1252") as bot:
        assert "шахматы" in bot.stdout


async def test_only_the_owner_can_read_the_data(bot, discord, data):
    await enrol(discord)
    assert operate(data, "backup").returncode == 0
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in [data, *data.rglob("*")]}
    assert len(modes) >= 8
    assert set(modes.values()) == {0o600, 0o700}, modes
