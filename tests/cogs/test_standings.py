import unicodedata

from tests.club import letters


def columns(line):
    """Width on screen, from Unicode's own tables."""
    seen = [c for c in line if unicodedata.category(c) not in ("Mn", "Cf")]
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in seen)


async def test_an_empty_league_says_how_to_begin(club):
    assert "`/join`" in await club.member("standings")


async def test_the_default_table_has_all_five_rankings_and_a_legend(sample):
    answer = await sample.member("standings")
    assert answer.block[0].split()[3:] == ["1224", "1334", "1223", "1234", "frac"]
    assert [row.split()[7] for row in answer.rows] == ["1", "3", "3", "3", "5.5", "5.5", "7"]
    assert "Level players" in answer


async def test_each_single_ranking(sample):
    for ranking, wanted in {
        "competition": "1 2 2 2 5 5 7",
        "modified": "1 4 4 4 6 6 7",
        "dense": "1 2 2 2 3 3 4",
        "ordinal": "1 2 3 4 5 6 7",
        "fractional": "1 3 3 3 5.5 5.5 7",
    }.items():
        answer = await sample.member("standings", ranking=ranking)
        assert " ".join(row.split()[0] for row in answer.rows) == wanted


async def test_wins_draws_and_losses_show_when_they_fit(club):
    await club.add("Ana", "Ben")
    await club.play("Ana Ben A", "Ana Ben draw")
    assert (await club.member("standings", ranking="dense")).rows[0] == "1 Ana 4 1515 1 1 0"
    await club.add("山田太郎山田太郎")
    assert (await club.member("standings", ranking="dense")).rows[0] == "1 Ana 4 1515"


async def test_by_rating(sample):
    assert list(await sample.table(by="rating")) == [
        "Ana",
        "Chloe",
        "Ben",
        "Fay",
        "Dev",
        "Eli",
        "Gus",
    ]


async def test_columns_line_up_and_fit_for_any_script(club):
    names = ["Zoë", "Дима", "李明", "محمد", "Abcdefghij"]
    await club.add(*names)
    for ranking, most in ("all", 45), ("fractional", 28):
        [width] = {columns(line) for line in (await club.mod("standings", ranking=ranking)).block}
        assert width <= most
    await club.mod("join", name="山田太郎山田太郎山田", points=999_999.5)
    for ranking, most in ("all", 45), ("fractional", 28):
        answer = await club.member("standings", ranking=ranking)
        assert max(map(columns, answer.block)) <= most
        assert all(name in answer for name in [*names, "山田太郎山田太郎山田"])


async def test_paging_is_private_and_survives_a_restart(club):
    await club.add(*map(letters, range(45)))
    public = await club.mod("standings")
    assert public.buttons == ["Next", "»", "Picture"]
    await club.restart()

    mine = await club.member.click(public, "Next")
    assert mine.private
    assert mine.rows[0] == f"{letters(20)} 0 1500 1 45 1 21 23"
    assert "Page 1 of 3" in public.message.embeds[0].footer.text

    last = await club.member.click(mine, "»")
    assert last.message.id == mine.message.id
    assert (len(last.rows), last.buttons) == (5, ["«", "Previous", "Picture"])

    narrow = await club.member.choose(last, "Ranking", "ordinal")
    assert narrow.rows[0] == f"41 {letters(40)} 0 1500 0 0 0"
