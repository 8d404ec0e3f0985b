"""A backup that is kept can be restored, and a restore never hands out a number again."""

import os
import random
import shutil
from collections import Counter
from datetime import UTC, datetime

import pytest

from bot.league.players.erasing import repeat
from bot.store.file import backups, restoring
from bot.store.file.faults import FileFault
from tests.club import Club
from tests.upgrades.frozen import thaw

FLIPS = int(os.environ.get("FLIPS", "150"))


@pytest.mark.parametrize("upgraded", [False, True], ids=["version 1", "today's"])
async def test_no_flipped_bit_gives_a_backup_that_a_restore_refuses(club, tmp_path, upgraded):
    guild = await thaw(club)
    await guild.env.bot.folder.close()
    old = guild.file.read_bytes()
    await guild.member("standings")
    await guild.env.bot.folder.close()
    good = guild.file.read_bytes() if upgraded else old
    await guild.mod.confirmed("player erase", player="Eli")  # for each restore to repeat
    await guild.env.bot.folder.close()

    chance, outcomes, now = random.Random(1), Counter(), datetime.now(UTC)
    in_use = [at for at, byte in enumerate(good) if byte]
    for _ in range(FLIPS):
        file, flipped = tmp_path / "flipped" / guild.file.name, bytearray(good)
        shutil.rmtree(file.parent, ignore_errors=True)
        file.parent.mkdir()
        flipped[chance.choice(in_use)] ^= 1 << chance.randrange(8)
        file.write_bytes(flipped)
        try:
            backup = backups.take(file, now, "daily")
        except FileFault:
            outcomes["refused"] += 1
            assert list(backups.folder_of(file).iterdir()) == []
        else:
            outcomes["restored"] += 1
            for live in guild.data.glob(f"{file.name}*"):
                shutil.copy(live, file.parent)
            restoring.restore(backup, file, now, repeat)
    assert min(outcomes["refused"], outcomes["restored"]) >= 5


async def test_numbers_carry_on_past_the_file_that_was_replaced(sample):
    await sample.play("Ana Ben A")
    backup = sample.back_up()
    lost = await sample.mod.record("Dev", "Eli", "A")
    adjusted = await sample.mod("player adjust", player="Ana", points=1, reason="x")
    claim = await sample.mod("join", name="Mo")
    entries = await sample.mod("tournament create", name="Cup")
    preview = await sample.mod("league rules", k=10)
    sample.restore(backup)

    assert "Game 3:" in await sample.mod.record("Fay", "Gus", "A")
    assert "Adjustment 9:" in await sample.mod("player adjust", player="Ben", points=1, reason="x")
    await sample.add("Zed")
    await sample.mod("tournament create", name="Shield")
    await sample.member("join")
    before = await sample.table()
    for message, button in (lost, "Undo"), (adjusted, "Undo"), (claim, "That's me"):
        assert (await sample.mod.click(message, button)).private
    assert (await sample.member.click(entries, "Enter")).private
    assert "has changed" in await sample.mod.click(preview, "Confirm")
    assert await sample.table() == before


async def test_a_deleted_league_comes_back_with_its_numbers_used(club):
    await club.add("Ana", "Ben")
    backup = club.back_up()
    await club.play("Ana Ben A")
    await club.mod.confirmed("league delete")
    club.restore(backup)
    assert "Game 2:" in await club.mod.record("Ana", "Ben", "B")


async def test_a_button_leaves_alone_another_game_with_its_number(sample):
    own = await sample.mod.record("Ana", "Ben", "A")
    await sample.days_pass(1)
    other = Club(sample.env, sample.data)
    await other.add("Cy", "Di")
    await other.play("Cy Di A")
    sample.restore(other.back_up())
    assert "`/game show game:1`" in await sample.mod.click(own, "Undo")
    assert (await sample.table())["Cy"] == (3, 1516)
