"""Messages that Discord takes and shows as they were meant: their ids, names and files."""

import discord
import pytest

from bot.client.controls import control
from tests import strict

FETCH = "GET", "/guilds/*/members/*"


def fetches(club):
    return sum(r.method == "GET" and "/members/" in r.path for r in club.env.http_requests)


async def test_the_tiebreak_picker_can_be_cleared_and_used_again(club):
    picker = await club.mod.choose(await club.mod("league rules"), "Choose tie-breaks", "wins")
    cleared = await club.mod.click(picker, "Clear")
    assert "no tie-breaks" in cleared
    assert cleared.buttons == ["Use none"]
    assert "parted by wins." in await club.mod.choose(cleared, "Add the next", "wins")


def test_two_controls_cannot_share_a_name():
    with pytest.raises(ValueError, match="confirm"):
        control("confirm")(print)


async def test_simcord_rejects_what_discord_would_reject_or_garble(club, faults):
    twins = discord.ui.View(timeout=None)
    for disabled in False, True:
        twins.add_item(discord.ui.Button(label="x", custom_id="same", disabled=disabled))
    channel = club.env.bot.get_partial_messageable(club.channel.id)
    for parts in {"view": twins}, {"embed": discord.Embed(description=club.mod.mention)}:
        with pytest.raises(discord.HTTPException):
            await channel.send(**parts)
    assert [fault.split()[1] for fault in faults] == ["components", "mention"]
    faults.clear()


async def test_the_log_gives_a_players_name_from_this_league_or_another(sample):
    elsewhere = sample.mod.within(sample.guild.create_text_channel("blitz"))
    await sample.play("Ana Ben A")
    await sample.mod("game void", game=1)
    assert "Morgan voided game 1" in await sample.mod("league log")
    await elsewhere("league create", name="Blitz")
    await elsewhere.click(await elsewhere("join", name="Flash"), "That's me")
    assert "Flash voided game 1" in await sample.mod("league log")
    await sample.mod("player edit", player="Gus", member=sample.mod)
    assert "Gus recorded it" in await sample.member("game show", game=1)
    assert "Flash created the league" in await elsewhere("league log")
    assert fetches(sample) == 0


async def test_somebody_who_does_not_play_is_named_by_discord_and_not_stored(sample):
    await sample.person("*Quixote*", sample.managers).record("Ana", "Ben", "A")
    for _ in range(2):
        assert r"\*Quixote\* recorded it" in await sample.member("game show", game=1)
    assert fetches(sample) == 1
    assert all(b"Quixote" not in part.read_bytes() for part in sample.data.glob("*.sqlite3*"))

    await sample.days_pass(1)
    sample.env.inject_error(*FETCH, status=500)
    assert "Unknown member recorded it" in await sample.member("game show", game=1)
    assert "Quixote" in await sample.member("game show", game=1)


async def test_an_account_that_has_left_the_server_is_still_named(sample):
    await sample.mod("player edit", player="Ana", member=sample.member)
    await sample.mod("player edit", player="Ana", unlink=True)
    sample.guild.remove_member(sample.member.actor)
    assert "Morgan changed Ana: account Robin → none" in await sample.mod("league log")


async def test_waiting_reports_name_who_made_them(sample):
    await sample.mod("league settings", member_reports=True)
    await sample.mod("player edit", player="Ana", member=sample.member)
    assert f"{sample.member.mention} reports" in await sample.member.record("Ana", "Ben", "A")
    assert "Ana reports" in await sample.mod("game pending")


async def test_a_name_that_looks_like_a_mention_stays_as_typed(club):
    await club.mod("league settings", full_names=True)
    await club.add("x <@12>")
    assert "x <@12>" in await club.member("standings")


async def test_a_file_is_uploaded_after_a_deferral_that_the_same_people_see(sample):
    export = await sample.mod("export")
    assert b"Ana" in await export.download()
    assert export.private
    table = await sample.member("standings")
    assert (await (await sample.member.click(table, "Picture")).download()).startswith(b"\x89PNG")
    callbacks = [r.json["type"] for r in sample.env.http_requests if r.path.endswith("/callback")]
    assert callbacks[-3:] == [5, 4, 5]


async def test_a_file_over_the_servers_own_limit_gets_a_plain_answer(sample, monkeypatch):
    monkeypatch.setattr(strict, "UPLOAD_LIMIT", 10)
    export = await sample.mod("export")
    assert export.text.startswith("That file is over this server's upload limit.")
    assert export.private
    await sample.play("Ana Ben A", "Ana Ben B", "Ana Ben A")
    profile = await sample.member("profile", player="Ana")
    assert "won 2" in profile.text.lower()
    assert "upload limit" in profile
    assert profile.message.attachments == []
