import unicodedata

from tests.club import letters


def columns(line):
    """Width on screen, from Unicode's own tables."""
    seen = [c for c in line if unicodedata.category(c) not in ("Mn", "Cf")]
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in seen)


async def test_an_empty_league_says_how_to_begin(club):
    assert "`/join`" in await club.member("standings")


async def test_the_wide_table_has_all_five_rankings_and_a_legend(sample):
    answer = await sample.member.click(await sample.member("standings"), "Five rankings")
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
        assert all(name[:3] in answer for name in [*names, "山田太郎山田太郎山田"])


async def test_paging_is_private_and_survives_a_restart(club):
    await club.add(*map(letters, range(45)))
    public = await club.mod("standings")
    assert public.buttons == ["Five rankings", "Me", "Picture", "Next", "»"]
    await club.restart()

    mine = await club.member.click(public, "Next")
    assert mine.private
    assert mine.rows[0] == f"=1 {letters(20)} 0 0 1500"
    assert "Page 1 of 3" in public.message.embeds[0].footer.text

    last = await club.member.click(mine, "»")
    assert last.message.id == mine.message.id
    assert (len(last.rows), last.buttons[-2:]) == (5, ["«", "Previous"])

    wide = await club.member.click(last, "Five rankings")
    assert wide.rows[0] == f"{letters(40)} 0 1500 1 45 1 41 23"
    narrow = await club.member.choose(wide, "Ranking", "ordinal")
    assert narrow.rows[0] == f"41 {letters(40)} 0 1500 0 0 0"


async def test_the_usual_table(sample):
    await sample.play("Dev Ana A", "Ben Chloe draw")
    answer = await sample.member("standings")
    assert answer.block == [
        " #  Name   P  Pts   Elo",
        " 1  Dev    1   10  1512",
        " 2  Ana    1    9  1598",
        "=3  Ben    1    8  1556",
        "=3  Chloe  1    8  1579",
        "=5  Eli    0    4  1450",
        "=5  Fay    0    4  1530",
        " 7  Gus    0    1  1400",
    ]
    assert (
        "Ben, Chloe: competition 3, modified 4, dense 3, ordinal 3 and 4, fractional 3.5." in answer
    )
    await sample.mod("league settings", ranking="all")
    assert (await sample.member("standings")).rows[2] == "Ben 8 1556 3 4 3 3 3.5"


async def test_me_opens_the_readers_page(club):
    await club.add(*map(letters, range(45)))
    table = await club.mod("standings")
    assert "`/join`" in await club.member.click(table, "Me")
    await club.member("join")
    mine = await club.member.click(table, "Me")
    assert (mine.private, len(mine.rows)) == (True, 6)
    assert [row.split()[1] for row in mine.rows if row.endswith("<")] == ["Robin"]


async def test_long_names_keep_one_line_each_and_read_differently(club):
    await club.mod("league settings", full_names=True)
    first = "Maximiliana Featherstone"
    await club.add(f"{first} Jr", f"{first} Sr", f"{first} A of Kent", f"{first} B of Kent")
    answer = await club.member("standings")
    assert len(set(answer.rows)) == len(answer.rows) == 4
    assert max(map(columns, answer.block)) <= 28
