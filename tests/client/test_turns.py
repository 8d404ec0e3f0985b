"""One person's slow work, and everyone else."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.child import Child
from bot.league.games import entering
from bot.league.tournaments import swiss
from bot.store import publishing
from bot.store.file import patience, reading
from bot.store.file.folder import file_of
from bot.turns import Turns


async def everyday(club):
    answers = [
        await club.member("odds", player_a="Ana", player_b="Gus"),
        await club.member("history", player="Dev"),
        await club.member("profile", player="Dev"),
    ]
    return [answer.text for answer in answers]


def threads_that_call(monkeypatch, module, name):
    threads, function = [], getattr(module, name)

    def noted(*arguments):
        threads.append(threading.current_thread())
        return function(*arguments)

    monkeypatch.setattr(module, name, noted)
    return threads


async def test_a_read_that_runs_on_is_answered_from_a_thread(sample, monkeypatch):
    threads = threads_that_call(monkeypatch, reading, "at_length")
    monkeypatch.setattr(patience, "FOR_A_READ", -1)
    monkeypatch.setattr(patience, "STEPS", 1)
    await sample.env.bot.folder.close()
    await sample.mod.record("Dev", "Ana", "A")
    odds, history, profile = await everyday(sample)
    assert "Ana (1598) is expected to score 75.8% against Gus (1400)." in odds
    assert "`#1`" in history
    assert "1512" in profile
    assert len(threads) >= 3
    assert threading.main_thread() not in threads


@pytest.mark.parametrize("steps", [1, 40, 90])
async def test_a_write_that_runs_on_is_undone_and_counts_once(sample, monkeypatch, steps):
    threads = threads_that_call(monkeypatch, entering, "plan")
    monkeypatch.setattr(patience, "FOR_A_WRITE", -1)
    monkeypatch.setattr(patience, "STEPS", steps)
    await sample.env.bot.folder.close()
    assert "Game 1:" in await sample.mod.record("Dev", "Ana", "A")
    assert (await sample.table())["Dev"] == (10, 1512)
    assert threads[-1] is not threading.main_thread()


async def test_only_a_plain_game_is_written_from_the_event_loop(sample, monkeypatch):
    threads = threads_that_call(monkeypatch, publishing, "has_work")
    for name in "FOR_A_WRITE", "HEAVY":
        monkeypatch.setattr(patience, name, 60)
    await sample.mod.record("Dev", "Ana", "A")
    backdated = await sample.mod.record("Gus", "Ana", "A", date="yesterday")
    assert "Game 2:" in backdated
    assert [thread is threading.main_thread() for thread in threads] == [True, False]


async def test_a_write_waits_for_a_lock_without_holding_up_the_loop(sample):
    await sample.mod.record("Dev", "Ana", "A")
    file = file_of(sample.env.bot.folder.path, sample.guild.id)
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.3, other.rollback)
        assert "Game 2:" in await sample.mod.record("Gus", "Ana", "A")


async def test_one_person_cannot_take_every_thread():
    turns, go_on = Turns(2, "test"), threading.Event()
    greedy = asyncio.gather(*(turns.run(1, lambda: go_on.wait(30)) for _ in range(5)))
    await asyncio.sleep(0)
    try:
        assert await asyncio.wait_for(turns.run(2, lambda: "answered"), 10) == "answered"
    finally:
        go_on.set()
    assert await greedy == [True] * 5


async def test_heavy_reads_leave_the_event_loop_for_their_asker_alone(sample, monkeypatch):
    aside = threads_that_call(monkeypatch, reading, "at_length")
    for name, value in ("FOR_A_READ", 60), ("HEAVY", 0), ("REST", 1e9):
        monkeypatch.setattr(patience, name, value)
    for asker, so_far in (sample.member, 0), (sample.member, 1), (sample.mod, 1):
        assert "78.0%" in await asker("odds", player_a="Ana", player_b="Gus")
        assert len(aside) == so_far


async def test_a_large_swiss_has_an_engine_and_limits_of_its_own(sample, monkeypatch):
    monkeypatch.setattr(swiss, "_FOR_CLUBS", Child(most_seconds=0.001))
    await sample.mod("tournament create", name="Open", format="Swiss", rounds=2)
    for name in "Ana", "Ben", "Chloe", "Dev":
        await sample.mod("tournament enter", player=name)
    assert "takes too long to pair" in await sample.mod("tournament start")
    monkeypatch.setattr(swiss, "LARGE_FIELD", 3)
    assert "Ana **v** Ben" in await sample.mod("tournament start")
