"""Tables, charts and brackets as pictures."""

import io
import subprocess
import sys
from itertools import count, pairwise
from pathlib import Path

import pytest
from PIL import Image

from bot.views.drawing import bracket, canvas, chart, fonts
from bot.views.picture import Box, Column, bracket_picture, table_picture

NO_FONT = "a\U0010fffd"


def knockout(names, third_place=False):
    """Seeded as usual, and won by the upper name in each game."""
    seeds, keys, columns = [0], count(), []
    while len(seeds) < len(names):
        seeds = [s for seed in seeds for s in (seed, 2 * len(seeds) - 1 - seed)]
    standing = [(names[seed] if seed < len(names) else None, -1) for seed in seeds]
    while len(standing) > 1:
        pairs, standing, boxes = zip(standing[::2], standing[1::2], strict=True), [], []
        for (a, from_a), (b, from_b) in pairs:
            standing.append((a, key := next(keys)))
            if b is not None:
                boxes.append(Box(key, (a, b), ("2", "1"), 0, (from_a, from_b)))
        columns.append(Column(f"Round {len(columns) + 1}", boxes))
    if third_place:
        columns[-1].boxes.append(Box(next(keys), ("", ""), ("", ""), None, ()))
    return columns


def field(size):
    return [f"Entrant {n}" for n in range(size)]


def drawn(*sections):
    return bracket_picture("Cup", sections, "").content()


def table_of(name):
    return table_picture("Table", [["#", "Name", "Pts"], ["1", name, "3"]], "").content()


@pytest.fixture
def machine(monkeypatch):
    """Changes what the machine has."""

    def forget():
        for cached in fonts._installed, fonts._font_with, canvas._mask:
            cached.cache_clear()

    def change(**values):
        for name, value in values.items():
            monkeypatch.setattr(fonts, name, value)
        forget()

    yield change
    forget()


def test_pillow_waits_for_the_first_picture():
    code = "import sys, bot.views.picture, bot.views.standings; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[1])


@pytest.mark.parametrize("name", ["Zoë Łukasz", "Nguyễn", "Σοφία", "Дмитрий", r"$\frac{x$"])
def test_names_that_need_nothing_installed(machine, name):
    machine(FOLDERS=(), CAN_SHAPE=False)
    assert fonts.runs(name) == [(name, fonts.USUAL_FONT)]
    assert table_of(name) != table_of("Player 1")


@pytest.mark.parametrize("name", [NO_FONT, "李明", "محمد", "שרה"])
def test_a_name_that_cannot_be_drawn_properly_has_a_stand_in(machine, name):
    machine(FOLDERS=(), CAN_SHAPE=False)
    assert table_of(name) == table_of("Player 1")
    assert drawn(knockout(["Ana", name])) == drawn(knockout(["Ana", "Player 2"]))


def test_the_machines_fonts_are_found_and_a_damaged_one_is_passed_over(machine, tmp_path):
    (tmp_path / "damaged.ttf").write_bytes(b"not a font")
    (tmp_path / "sound.TTF").write_bytes(fonts.USUAL_FONT.read_bytes())
    machine(FOLDERS=(str(tmp_path), str(tmp_path / "absent")))
    assert fonts._installed() == [tmp_path / "sound.TTF"]


@pytest.mark.parametrize("name", ["W" * 40, "i" * 30 + "W" * 10, "Ж" * 40, "a\nb" * 13])
def test_a_long_name_is_cut_to_its_room(name):
    assert 100 < canvas.lettering(name, 24, room=180).width <= 180


def test_a_wide_table_shrinks():
    rows = [["1", "Ana", *["12w½"] * 40]] * 21
    assert Image.open(io.BytesIO(table_picture("Cup", rows, "").content())).width < 2500


def test_a_charts_rules_are_round_numbers():
    assert list(chart.round_ratings(988, 1041)) == [1000, 1020, 1040]
    assert list(chart.round_ratings(-130, 90)) == [-100, -50, 0, 50]


@pytest.mark.parametrize("size", range(2, 65))
def test_boxes_are_level_with_their_feeders_and_never_overlap(size):
    for columns in bracket.wrapped(knockout(field(size))):
        levels = bracket.levels(columns)
        for column in columns:
            down = [levels[box.key] for box in column.boxes]
            assert all(b - a > 2 * bracket.LINE for a, b in pairwise(down))
            for box in column.boxes:
                if fed := [levels[key] for key in box.feeders if key in levels]:
                    assert levels[box.key] == pytest.approx(sum(fed) / len(fed), abs=1)


@pytest.mark.parametrize("size", [2, 5, 16, 33, 64])
def test_names_stay_legible_on_a_phone(size):
    picture = Image.open(io.BytesIO(drawn(knockout(field(size), third_place=size > 3))))
    assert bracket.SIZE * 360 / picture.width >= 9
    assert picture.height < 4096


def test_the_winner_is_marked():
    box = Box(1, ("Ana", "Ben"), ("", ""), None, ())
    assert len({drawn([Column("Final", [box._replace(winner=w)])]) for w in (None, 0, 1)}) == 3


def test_empty_columns_and_sections_are_left_out():
    final = knockout(["Ana", "Ben"])
    assert drawn([Column("Round 0", []), *final], []) == drawn(final)
