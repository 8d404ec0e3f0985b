"""`leaderboard check` finds each kind of fault, and goes on to the next file."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.running import maintenance
from core.refusal import Refusal
from tests.loopback.process import operate

FAULTS = {
    "UPDATE standing SET rating = 9 WHERE player = 2": "Ben is stored as",
    "UPDATE entry SET change_a = 1 WHERE number = 1": "1 entries store ratings",
    "UPDATE league SET entries = 3": "entries is 3, and the file gives 8",
    "UPDATE league SET draws = 1": "draws is 1, and the file gives 0",
    "UPDATE league SET evenness = 1": "evenness is 1",
    "UPDATE league SET last_game = 0": "last_game is 0, and the file gives 1",
    "UPDATE league SET last_adjustment = 6": "last_adjustment is 6, and the file gives 7",
    "UPDATE sqlite_sequence SET seq = 2 WHERE name = 'player'": "counter of player ids",
    "UPDATE player SET key = 'bob' WHERE id = 2": "Ben is stored under the wrong name key",
    "UPDATE player SET retired = true WHERE id = 2": "Ben and their row",
    "DROP TABLE report": "report is missing",
    "DROP INDEX entry_by_b": "entry_by_b is missing",
    "UPDATE pairing SET game = 99": "pairing points at no game",
    "DELETE FROM player WHERE id = 7": "points at no player",
    "DELETE FROM guild": "damaged",
    """UPDATE season SET rules = '{"k": "x"}'""": "damaged",
    "UPDATE entry SET note = CAST(x'ff' AS TEXT)": "damaged",
}


async def test_each_fault_is_found_in_one_run(sample):
    await sample.mod("tournament create", name="Cup")
    for name in "Ana", "Ben":
        await sample.mod("tournament enter", player=name)
    await sample.mod("tournament start")
    await sample.play("Ana Ben A")
    await sample.env.bot.folder.close()
    for guild, fault in enumerate(FAULTS, 1):
        with closing(
            sqlite3.connect(shutil.copy(sample.file, sample.data / f"{guild}.sqlite3"))
        ) as db:
            db.executescript(fault)

    result = operate(sample.data, "check")
    assert (result.returncode, result.stdout) == (1, f"{sample.file}: ok\n")
    for guild, words in enumerate(FAULTS.values(), 1):
        own = [line for line in result.stderr.splitlines() if f"/{guild}.sqlite3" in line]
        assert words in "\n".join(own), words


def test_an_empty_folder_is_no_success(tmp_path):
    assert "no leagues" in operate(tmp_path / "data", "check").stderr


def test_a_surprise_in_one_file_does_not_hide_the_next(tmp_path, monkeypatch, capsys):
    for guild in 1, 2:
        (tmp_path / f"{guild}.sqlite3").touch()
    monkeypatch.setattr(maintenance, "check_file", lambda file: 1 / (int(file.stem) - 1) and [])
    with pytest.raises(Refusal, match="1 of 2"):
        maintenance.check(tmp_path)
    out, err = capsys.readouterr()
    assert ("2.sqlite3: ok" in out, "ZeroDivisionError" in err) == (True, True)


async def test_a_stored_setting_or_rule_that_is_not_known(sample):
    with closing(sqlite3.connect(sample.file)) as db:
        db.executescript(
            """UPDATE league SET settings = '{"colour": "red", "default_rating": 1200}';
               UPDATE season SET rules = '{"handicap": 2}'"""
        )
        assert "rated 1200" in await sample.member("join")
        await sample.mod("league settings", full_names=True)
        assert "red" in db.execute("SELECT settings FROM league").fetchone()[0]
    assert operate(sample.data, "check").returncode == 0
