import pytest


@pytest.fixture
async def form(club):
    await club.add("Ana", "Ben", "Cy", rating=1000)
    return await club.mod("game bulk")


async def test_a_night_is_previewed_then_recorded_once(club, form):
    preview = await club.mod.submit(form, "Ana beat Ben\n\n ana 3-1 CY \nCy Ben A", "yesterday")
    assert "3 games for Wednesday 31 December" in preview
    assert preview.private
    assert (await club.table())["Ana"] == (0, 1000)
    done = await club.mod.click(preview, "Confirm")
    assert not done.private
    assert preview.message.components == []
    await club.deliver_again()
    assert await club.table() == {"Ana": (6, 1031), "Ben": (0, 968), "Cy": (3, 1001)}


async def test_lines_as_people_type_them(club, form):
    lines = {
        "1. Ana defeated Ben.": "Ana beat Ben",
        "- Ana lost to Ben 3-1": "Ben beat Ana 3-1",
        "Ana drew with Ben": "Ana drew with Ben",
        "Ana Ben draw": "Ana drew with Ben",
        "Ana vs Ben 0:2": "Ben beat Ana 2-0",
        "Ana - Ben 1/2-1/2": "Ana drew with Ben ½-½",
        "Ana, Ben, B": "Ben beat Ana",
        "Ana beat Ben (by forfeit)": "Ana beat Ben by forfeit",
        "Ana 11 Ben 9": "Ana beat Ben 11-9",
        "Ana\t2 - 1\tBen": "Ana beat Ben 2-1",
    }
    preview = await club.mod.submit(form, "\n".join(lines))
    listed = preview.text.splitlines()[2 : 2 + len(lines)]
    assert [line.split(" · ")[0] for line in listed] == list(lines.values())


async def test_bad_lines_are_named_and_edit_keeps_the_text(club, form):
    text = "Ana beat Ben\nAna beat Benn\nwhat a night\nCy 1-0 Cy\nAna beat Ben 1-3"
    preview = await club.mod.submit(form, text, "02/03")
    for words in (
        "Line 2:** Nobody called Benn is in the league. Did you mean Ben?",
        "Line 3:** I cannot read",
        "Line 4:** A player cannot play themselves.",
        "Line 5:** The words and the score disagree.",
        "Date:**",
    ):
        assert words in preview
    assert preview.buttons == ["Edit", "Cancel"]
    again = await club.mod.click(preview, "Edit")
    assert again.modal["components"][0]["component"]["value"] == text
    await club.mod.click(await club.mod.submit(again, "Ana beat Ben", ""), "Confirm")
    assert (await club.table())["Ana"] == (3, 1016)


async def test_a_stale_confirm_previews_again(club, form):
    preview = await club.mod.submit(form, "Ana beat Ben")
    await club.play("Cy Ben A")
    again = await club.mod.click(preview, "Confirm")
    assert "has changed" in again
    assert (await club.table())["Ana"] == (0, 1000)
    assert "1 game recorded" in await club.mod.click(again, "Confirm")


async def test_cancel_and_a_restart_record_nothing(club, form):
    assert "Cancelled" in await club.mod.click(await club.mod.submit(form, "Ana > Ben"), "Cancel")
    preview = await club.mod.submit(await club.mod("game bulk"), "Ana beat Ben")
    await club.restart()
    assert "Run the command again" in await club.mod.click(preview, "Confirm")
    assert (await club.table())["Ana"] == (0, 1000)


async def test_a_full_form_fits_a_message(club, form):
    assert "Also lines** 9, 10" in await club.mod.submit(form, "x\n" * 2000)
    preview = await club.mod.submit(await club.mod("game bulk"), "Ana Cy a\n" * 444)
    assert "444 games recorded" in await club.mod.click(preview, "Confirm")


async def test_a_batch_is_restored_even_after_edits(sample):
    preview = await sample.mod.submit(await sample.mod("game bulk"), "Gus Ana A\nGus Ben A", "")
    undone = await sample.mod.click(await sample.mod.click(preview, "Confirm"), "Undo")
    for game in 1, 2:
        await sample.mod("game edit", game=game, note="Late")
    await sample.mod.click(undone, "Restore")
    assert (await sample.table())["Gus"][0] == 7
