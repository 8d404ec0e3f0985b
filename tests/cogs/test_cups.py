"""Knockouts, through the commands. By rating the seeds are Ana, Chloe, Ben, Fay, Dev, Eli, Gus."""

import pytest

from bot.league.checking import check_file
from tests.club import Club


async def cup(club, *names, **options):
    await club.mod("tournament create", name="Cup", **{"format": "Knockout"} | options)
    for name in names:
        await club.mod("tournament enter", player=name)
    return await club.mod.confirmed("tournament start")


async def to_play(club):
    assert check_file(club.file) == []
    text = (await club.member("tournament show")).text.replace("**", "")
    return text.partition("Still to play\n")[2].partition("\n-#")[0].splitlines()


async def test_a_knockout_from_its_seeding_to_its_places(sample):
    await cup(sample, "Dev", "Fay", "Ben", "Chloe", "Ana", third_place=True)
    assert await to_play(sample) == ["Quarter-final: Fay v Dev", "Semi-final: Chloe v Ben"]
    assert "Next: Semi-final: Ana **v** Dev" in await sample.mod.record("Dev", "Fay", "A")
    assert "Next" not in await sample.mod.record("Ben", "Chloe", "3-1")
    semi = await sample.mod.record("Ana", "Dev", "A")
    assert "Third place: Dev **v** Chloe" in semi
    assert "Final: Ana **v** Ben" in semi
    await sample.play("Ana Ben B")
    assert "Ben wins Cup" in await sample.mod.record("Chloe", "Dev", "A")
    shown = await sample.member("tournament show")
    assert shown.rows == ["1 Ben", "2 Ana", "3 Chloe", "4 Dev", "5 Fay"]
    assert (await shown.download()).startswith(b"\x89PNG")
    assert "Winner, Cup" in await sample.member("profile", player="Ben")


async def test_a_draw_leaves_the_tie_open_until_somebody_goes_through(sample):
    await cup(sample, "Ana", "Chloe", "Ben", "Fay")
    assert "still level" not in await sample.mod.record("Fay", "Ana", "1-1 pens 5-4")
    level = await sample.mod.record("Ben", "Chloe", "2-2")
    assert await to_play(sample) == ["Semi-final: Chloe 2-2 Ben (level)"]
    assert "Only a moderator" in await sample.member.click(level, "Ben went through")
    assert "Final: Fay **v** Ben" in await sample.mod.click(level, "Ben went through")
    assert "no longer level" in await sample.mod.click(level, "Chloe went through")
    await sample.play("Fay Ben draw")
    assert "Fay wins Cup" in await sample.mod.record("Fay", "Ben", "A")
    assert (await sample.table())["Ben"][0] == 9


async def test_correcting_a_winner_asks_about_what_was_played_on_it(sample):
    await cup(sample, "Ana", "Chloe", "Ben", "Fay")
    await sample.play("Ana Fay A", "Chloe Ben A")
    assert "Final: Ana" in await sample.mod.confirmed("game edit", game=2, result="B")
    assert await to_play(sample) == ["Final: Ana v Ben"]
    await sample.play("Ana Ben A")
    question = await sample.mod("game edit", game=1, result="B")
    assert (question.private, "now friendlies:**\nFinal: Ana v Ben" in question) == (True, True)
    await sample.mod.click(question, "Confirm")
    assert await to_play(sample) == ["Final: Fay v Ben"]
    assert (await sample.table())["Ana"][0] == 12


async def test_walkovers_absences_and_a_withdrawal_taken_back(sample):
    await cup(sample, "Ana", "Chloe", "Ben", "Fay")
    await sample.play("Chloe Ben A")
    await sample.mod.confirmed("tournament withdraw", player="Ana")
    assert await to_play(sample) == ["Final: Fay v Chloe"]
    assert "Chloe" in await sample.mod.confirmed("tournament withdraw", player="Fay")
    for name in "Fay", "Ana":
        await sample.mod.confirmed("tournament enter", player=name)
    assert await to_play(sample) == ["Semi-final: Ana v Fay"]
    assert "Chloe wins Cup" in await sample.mod.record("Ana", "Fay", "both absent")


async def test_a_whole_double_elimination_in_one_paste_and_an_export(sample):
    await cup(sample, "Ana", "Chloe", "Ben", format="Double elimination")
    night = "Chloe beat Ben\nAna beat Chloe\nChloe beat Ben\nChloe beat Ana"
    preview = await sample.mod.submit(await sample.mod("game bulk"), night, "")
    assert "here already" not in preview
    await sample.mod.click(preview, "Confirm")
    assert await to_play(sample) == ["Second final: Ana v Chloe"]
    other = Club(sample.env, sample.data)
    await other.mod.imports(await (await sample.mod("export", what="league")).download())
    assert await to_play(other) == await to_play(sample)
    assert "Ana wins Cup" in await other.mod.record("Ana", "Chloe", "A")


@pytest.mark.parametrize(
    ("choice", "entrants"),
    [
        ("Take them all", "Ana, Ben, Chloe and Dev"),
        ("Take Ben, Chloe", "Ana, Ben and Chloe"),
        ("Leave them out", "Ana"),
    ],
)
async def test_a_tie_at_the_cut_is_asked_about(sample, choice, entrants):
    question = await sample.mod("tournament create", name="Cup", format="Knockout", top=3)
    assert "Ben, Chloe and Dev are level" in question
    assert f":** {entrants}\n" in await sample.mod.click(question, choice)


async def test_play_offs_are_seeded_by_the_table_that_they_come_from(sample):
    await sample.mod("tournament create", name="Group", top=7)
    await sample.mod.confirmed("tournament start")
    await sample.play("Gus Ana A", "Gus Ben A", "Gus Dev A", "Eli Ana A", "Eli Ben A", "Fay Ana A")
    await sample.mod.confirmed("tournament finish")
    await cup(sample, **{"from": "Group", "top": 3})
    assert await to_play(sample) == ["Semi-final: Eli v Fay"]


async def test_the_odds_of_a_knockout(sample):
    await cup(sample, "Ana", "Gus")
    assert (await sample.member("tournament odds")).rows == ["Ana 78%", "Gus 22%"]
    await sample.play("Ana Gus B")
    assert (await sample.member("tournament odds")).rows == ["Gus certain", "Ana out"]


async def test_merging_and_undoing_an_import_keep_the_bracket_whole(sample):
    await cup(sample, "Ana", "Chloe", "Ben", "Fay")
    await sample.mod.imports("Date,Winner,Loser\n2026-01-01,Ben,Chloe\n")
    await sample.mod.confirmed("player merge", player="Fay", into="Ben")
    assert await to_play(sample) == ["Final: Ana v Ben"]
    await sample.mod.confirmed("import undo")
    assert await to_play(sample) == ["Semi-final: Chloe v Ben"]


@pytest.mark.parametrize("form", ["Knockout", "Double elimination"])
async def test_no_title_for_someone_who_has_withdrawn(sample, form):
    await cup(sample, "Ana", "Chloe", "Ben", "Fay", format=form)
    await sample.play("Ana Fay A")
    await sample.mod.confirmed("tournament withdraw", player="Ana")
    assert "Ana" not in await sample.mod.confirmed("tournament finish")
    await sample.mod("tournament finish", undo=True)
    assert "Ana wins" not in await sample.mod.record("Chloe", "Ben", "both absent")


async def test_a_tie_has_its_days_from_when_it_opens_and_forgets_an_old_answer(sample):
    await cup(sample, "Ana", "Chloe", "Ben", days=3)
    await sample.days_pass(5)
    await sample.mod.record("Ben", "Chloe", "2-2")
    await sample.mod.click(await sample.mod("tournament show"), "Ben went through")
    assert await to_play(sample) == ["Final: Ana v Ben, by 9 Jan 2026"]
    for result in "3-2", "3-3":
        await sample.mod.confirmed("game edit", game=1, result=result)
    assert "(level)" in (await to_play(sample))[0]
