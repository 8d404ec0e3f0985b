"""Richer odds, profiles and pictures."""

import io
import re

from PIL import Image

from tests.club import Answer


def chances(answer):
    return {word: int(n) for word, n in re.findall(r"(win|draw|loss) (\d+)%", answer.text)}


async def test_odds_give_places_record_and_form(sample):
    fresh = await sample.member("odds", player_a="Dev", player_b="Ana")
    # Dev is on 7, Ana on 9, and two others on 7.
    assert fresh.rows[4:] == ["Win 1st 2nd", "Draw 2nd 1st", "Loss =2nd 1st"]
    assert "not met" in fresh
    await sample.play("Dev Ana A", "Ana Dev draw", "Gus Dev A")
    await sample.mod.record("Dev", "Ana", "B")
    await sample.mod("game void", game=4)
    later = await sample.member("odds", player_a="Dev", player_b="Ana")
    assert "Against Ana:** won 1, drew 1, lost 0." in later
    assert "Dev WDL, Ana LD" in later
    assert later.text.startswith("Dev (")
    assert len(later.text.splitlines()) <= 16


async def test_the_places_promised_are_the_places_given(sample):
    for by in "points", "rating":
        await sample.mod("league settings", by=by)
        for a, b in ("Gus", "Ben"), ("Eli", "Fay"), ("Ana", "Chloe"):
            promised = (await sample.member("odds", player_a=a, player_b=b)).rows[4:]
            for row, result in zip(promised, ("A", "draw", "B"), strict=True):
                game = await sample.mod.record(a, b, result)
                table = await sample.member("standings", ranking="competition")
                ranks = {line.split()[1]: line.split()[0] for line in table.rows}
                assert re.findall(r"\d+", row) == [ranks[a], ranks[b]]
                await sample.mod.click(game, "Undo")


async def test_chances_follow_the_leagues_own_draws(club):
    async def between_equals():
        return chances(await club.member("odds", player_a="Cy", player_b="Dev"))

    await club.add("Ana", "Ben", "Cy", "Dev")
    assert 5 < (await between_equals())["draw"] < 20
    await club.mod.imports("Winner,Loser\n" + "Ana,Ben\nBen,Ana\n" * 20)
    assert await between_equals() == {"win": 50, "loss": 50}
    await club.mod.imports("A,B,Result\n" + "Eli,Fay,draw\nEli,Fay,A\nEli,Fay,B\n" * 200)
    found = await between_equals()
    assert found == {"win": 34, "draw": 32, "loss": 34}  # 200 draws in 640 even games


async def test_a_profile(club):
    await club.add("Ben", "Cy", "Far", rating=1000)
    await club.mod("player edit", player="Far", rating=2000)
    await club.member("join", name="Ana", rating=1000)
    assert "No games yet" in await club.member("profile")
    await club.play("Ana Ben A", "Ana Cy A", "Cy Ben A")
    await club.days_pass(30)
    await club.mod.confirmed("season close")
    await club.play("Cy Ana A", "Cy Ana A")

    answer = await club.member("profile")
    for fact in (
        "**=2nd** on 0 points, rated **998** (peak 1031)",
        "Record:** won 2, lost 2",
        "Streak:** 2 losses",
        "Best win:** Ben (1000), 1 Jan 2026",
        "Most played:** Cy, won 1, lost 2",
        "Champion, season 1",
        "Play next:** Ben (968), Cy (1034)",
    ):
        assert fact in answer
    assert "peak of 1031" in answer.message.attachments[0].description
    assert Image.open(io.BytesIO(await answer.download())).size == (720, 420)

    async def right_click(person):
        return Answer(
            await club.mod.actor.context_menu(club.channel, "League profile", person.actor)
        )

    assert (await right_click(club.member)).text == answer.text
    assert "not in the league" in await right_click(club.mod)


async def test_names_in_pictures_are_never_mathematics_or_boxes(club):
    names = [r"$\frac{x$", "李明", "राहुल", "محمد", "𓀀𓀁", "Zoë 🎯"]
    await club.mod("league settings", full_names=True)
    await club.add(*names)
    answer = await club.member.click(await club.member("standings"), "Picture")
    assert not answer.private
    assert all(name in answer for name in names)
    assert names[1] in answer.message.attachments[0].description
