"""`leaderboard table`, and through it the readers."""

import csv
import gzip
import io
import sys
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot import cli
from bot.files import unpacking, workbook
from tests.files.shapes import PGN, PLAIN, SHAPES, TABLE
from tests.loopback.process import operate


@pytest.fixture
def table(tmp_path, capsys, monkeypatch):
    """Returns each name's points and rating, and what went wrong."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.os, "umask", lambda _: 0)
    monkeypatch.setattr(cli.signal, "signal", lambda *_: None)

    def run(content, *options):
        (tmp_path / "f").write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.setattr(sys, "argv", ["leaderboard", "table", "f", "--csv", *options])
        try:
            cli.main()
            failure = None
        except SystemExit as stop:
            failure = stop.code
        out, err = capsys.readouterr()
        rows = csv.DictReader(io.StringIO(out))
        found = {row["player"]: (float(row["points"]), int(row["rating"])) for row in rows}
        return found, failure and err + failure

    return run


@pytest.mark.parametrize("content", SHAPES.values(), ids=SHAPES)
def test_every_shape_gives_the_same_table(table, content):
    assert table(content) == (TABLE, None)


def test_the_script_itself(tmp_path):
    (tmp_path / "f.csv").write_text(PLAIN + "2025-04-03,Ida,Jon,Idda\n", encoding="utf-8")
    done = operate(tmp_path / "data", "table", "f.csv", "--csv")
    assert done.stdout.splitlines()[:2] == [
        "player,points,rating,competition,modified,dense,ordinal,fractional",
        "Ida,6,1531,1,1,1,1,1",
    ]
    assert (done.returncode, done.stderr.splitlines()[0]) == (
        1,
        "Row 5: The winner Idda is neither player. Is it Ida?",
    )
    assert not (tmp_path / "data").exists()


def test_pgn_ratings_and_two_spellings(table):
    game = '[White "{}"]\n[Black "Bo Li"]\n[Result "1/2-1/2"]\n[WhiteElo "{}"]\n[BlackElo "?"]\n\n'
    found, _ = table(game.format("Roy, Al", 1900) + game.format("Al Roy", 2500))
    assert found == {"Roy, Al": (2, 1874), "Bo Li": (2, 1526)}


def test_a_list_of_players(table):
    wanted = {"Ida": (4.5, 1800), "Jon": (0, 1500)}
    assert table("Name;Pts;Elo\nIda;4,5;1800\nJon;0;") == (wanted, None)
    assert table("Ida,1800,4.5\nJon,1500,0") == (wanted, None)


def test_commas_in_names_and_decimals_do_not_outvote_semicolons(table):
    wanted = {"Roy, Al": (1, 1500), "Li, Bo": (1, 1500)}
    assert table("Roy, Al;Li, Bo;0,5") == (wanted, None)


def test_no_game_is_lost_at_either_end(table):
    late_draw = "Winner,Loser,Draw\n" + "Ida,Jon,\n" * 300 + "Ida,Jon,yes"
    assert table(late_draw)[0]["Jon"][0] == 1
    strangers_first = "Zed,Yan,Zed\nUma,Vic,Vic\nIda,Jon,Ida\nJon,Léa,Léa"
    assert len(table(strangers_first)[0]) == 7


def test_dates_that_nothing_settles_are_asked_about(table):
    content = "Date,Winner,Loser\n01/02/2025,Ida,Jon\n02/01/2025,Jon,Ida"
    assert "--day-first" in table(content)[1]
    assert table(content, "--day-first")[0]["Ida"] == (3, 1501)
    assert table(content, "--month-first")[0]["Ida"] == (3, 1499)


BAD_ROWS = {
    "2025-04-03,Ida,Ida,1-0": "cannot play themselves",
    "2025-04-03,Ida,,1-0": "name is missing",
    "2025-04-03,Ida,Jon,": "no result",
    "2025-04-03,Ida,Jon,Léa": "neither",
    "2025-04-03,Ida,Jon,03-Jan": "turned into a date",
    "2025-04-03,Ida,BYE,1-0": "A bye is not a game",
    "2999-04-03,Ida,Jon,1-0": "future",
    "14 March,Ida,Jon,1-0": "no year",
    "soon,Ida,Jon,1-0": "cannot read",
    f"2025-04-03,Ida,{'J' * 41},1-0": "40",
}


@pytest.mark.parametrize(("row", "words"), BAD_ROWS.items())
def test_a_bad_row_is_named_and_never_scored(table, row, words):
    found, failure = table(PLAIN + row)
    assert found == TABLE
    assert failure.startswith("Row 5: ")
    assert words in failure


def test_a_workbook_keeps_its_row_numbers_on_windows(monkeypatch):
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\r\n", write_through=True)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "argv", ["workbook.py", ""])
        windows.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SHAPES["xls"])))
        windows.setattr(sys, "stdout", out)
        workbook.main()
    assert out.buffer.getvalue().decode().splitlines()[1:] == PLAIN.splitlines()


def far_flung_workbook():
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(content := io.BytesIO())
    return content.getvalue()


def zip_of(size):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/workbook.xml", "")
        packed.writestr("xl/worksheets/sheet1.xml", bytes(size))
    return content.getvalue()


REFUSED = {
    "empty": (b" \n", "empty"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a CSV"),
    "prose": ("Dear all\nThe club is shut on Monday\n", "no rows of results"),
    "fixtures": ("Home,Away\nIda,Jon\nJon,Léa", "no column for who won"),
    "doubles in columns": ("a1,a2,b1,b2,sa,sb\nIda,Jon,Léa,Max,10,7", "doubles"),
    "doubles in cells": ("Winner,Loser\nIda & Jon,Léa & Max", "doubles"),
    "a column for each set": ("P1,P2,Set 1,Set 2\nIda,Jon,9-11,11-5", "or several"),
    "from both sides": ("Player,Opponent,Result\nA,C,W\nC,A,L\nA,E,D\nE,A,D", "both sides"),
    "an endless row": (PLAIN + "," * 200_000, "far too long"),
    "a stray quote": (PLAIN.replace("Léa,Ida", '"Léa,Ida'), "Row 3 has a stray quotation mark"),
    "other JSON": ('{"a": 1}', "not one that `/export` made"),
    "a newer export": ('{"format": "leaderboard-league", "version": 99}', "newer version"),
    "a cut-off workbook": (SHAPES["xlsx"][:500], "damaged"),
    "a zip of something else": (zip_of(10), "not a CSV"),
    "too large": (bytes(25_000_001), "25 MB"),
    "a far-flung cell": (far_flung_workbook(), "too large to open"),
}


@pytest.mark.parametrize(("content", "words"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_is_not_results_says_why(table, content, words):
    found, failure = table(content)
    assert not found
    assert words in failure


def test_limits_on_unpacking_and_on_games(table, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_UNPACKED", 10_000)
    for bomb in zip_of(10_001), gzip.compress(bytes(10_001)):
        assert "unpacks to more" in table(bomb)[1]
    monkeypatch.setattr(unpacking, "MOST_GAMES", 2)
    assert "up to 2 games" in table(PLAIN)[1]


CELLS = st.sampled_from(
    [
        *("Ida", "Jon", "Winner", "Loser", "Player", "Score", "Date", "Rating", "Points", "Result"),
        *("1", "0", "2", "3-1", "draw", "", " ", "*", "1/2/2025", "13/13/13", "9" * 30, "²", "٣"),
        *("0001-01-01T00:00+14:00", "9999-12-31T23:59-14:00", '"', "=1+1", "\0", "-", "1e999"),
    ]
) | st.text(max_size=5)
GRIDS = st.lists(st.lists(CELLS, max_size=6).map(",".join), max_size=6).map("\n".join)


@st.composite
def damaged(draw):
    content = draw(st.sampled_from([PLAIN, PGN])).encode()
    at = draw(st.integers(0, len(content)))
    return content[:at] + draw(st.binary(max_size=4)) + content[at + draw(st.integers(0, 9)) :]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(GRIDS | damaged() | st.binary())
def test_any_file_gives_a_table_or_a_message(table, content):
    found, failure = table(content)
    assert found or failure
