"""Backups and deletion over weeks of SimCord's time."""

import pytest

from bot.client.upkeep import Upkeep
from bot.store.file import backups

DAY = 24 * 3600

pytestmark = pytest.mark.simcord(settle_timeout=60)


async def hour_later(club, days=0):
    """Let days go by with the bot switched off, then do one round of upkeep."""
    await club.env.advance_time(days * DAY + 3600)
    with club.env.time_context():
        await Upkeep(club.env.bot).hourly()


def copies(club):
    return sorted(club.data.glob("backups/*/*"))


def leave(club):
    guild = club.env.backend.guilds.pop(club.guild.id)
    club.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    return guild


async def test_daily_backups_of_changed_guilds_expire(club):
    await club.add("Ana", "Ben")
    await hour_later(club)
    [first] = copies(club)
    await club.play("Ana Ben A")
    await hour_later(club)
    assert len(copies(club)) == 1
    await hour_later(club, days=1)
    assert len(copies(club)) == 2
    await hour_later(club, days=5)
    assert len(copies(club)) == 2
    await hour_later(club, days=25)
    [fresh] = copies(club)
    assert fresh != first


async def test_the_last_backup_of_a_damaged_file_never_expires(club, errors):
    await club.add("Ana")
    await hour_later(club)
    good = copies(club)
    await club.env.bot.folder.close()
    club.file.write_bytes(b"rubbish" * 1000)
    await hour_later(club, days=90)
    assert "damaged" in errors.take()
    assert copies(club) == good


async def test_data_is_deleted_30_days_after_the_bot_is_removed(club):
    await club.add("Ana")
    await hour_later(club)
    leave(club)
    await hour_later(club)
    await hour_later(club, days=29)
    assert club.file.exists()
    await hour_later(club, days=1)
    assert not list(club.data.rglob(f"{club.guild.id}*"))


async def test_inviting_the_bot_again_keeps_the_league(club):
    await club.add("Ana")
    await hour_later(club)
    guild = leave(club)
    await hour_later(club)
    await hour_later(club, days=20)
    club.env.backend.guilds[guild.id] = guild
    await club.restart()
    await hour_later(club, days=20)
    assert list(await club.table()) == ["Ana"]


async def test_an_outage_or_another_token_deletes_nothing(club, errors):
    await club.add("Ana")
    await hour_later(club)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await hour_later(club)
    await hour_later(club, days=40)
    assert club.file.exists()

    leave(club)
    await hour_later(club)
    club.env.inject_error("GET", "/guilds/*", status=503, times=None)
    await hour_later(club, days=40)
    assert "Could not delete" in errors.take()
    assert club.file.exists()

    club.env.backend.faults.clear()
    club.env.bot._connection.application_id += 1
    await hour_later(club)
    await hour_later(club, days=40)
    assert club.file.exists()


async def test_a_backup_that_has_rotted_is_replaced_before_an_older_one_expires(club):
    await club.add("Ana")
    await hour_later(club)
    await club.add("Ben")
    await hour_later(club, days=20)
    old, rotten = copies(club)
    rotten.write_bytes(rotten.read_bytes().replace(b"ben", b"bem", 1))
    await hour_later(club, days=10)
    assert not old.exists()
    assert [backups.passes(copy, club.file) for copy in copies(club)] == [False, True]
