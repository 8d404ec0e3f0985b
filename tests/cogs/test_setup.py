"""Rules, tie-breaks, settings and several leagues."""

import itertools

import discord
import pytest

from bot.league.checking import check_file
from bot.league.setup import channels
from bot.store.file import scratch
from tests.club import Person


async def ranks(club):
    rows = (await club.member("standings", ranking="competition")).rows
    return " ".join(f"{row.split()[0]}{row.split()[1]}" for row in rows)


async def test_a_change_of_rules_previews_then_replays(club):
    await club.add("Ana", "Ben")
    await club.play("Ana Ben A", "Ana Ben draw")
    assert "A win gives 3 points, a draw 1 and a loss 0." in await club.member("league rules")
    assert "Only a moderator" in await club.member("league rules", k=10)
    preview = await club.mod("league rules", preset="historic", win=1, draw=0.5)
    assert "Ana  4→1.5 1515→1505" in preview
    assert (await club.table())["Ana"] == (4, 1515)
    await club.mod.click(preview, "Confirm")
    assert await club.table() == {"Ana": (1.5, 1505), "Ben": (0.5, 1495)}
    assert "win 3 → 1" in await club.mod("league log")
    for bad in {"win": 0}, {"draw": 0.3}, {"k": 101}, {"min_games": -1}, {"k": 10}:
        assert (await club.mod("league rules", **bad)).buttons == []


@pytest.mark.parametrize("in_memory", [1, 1_000_000])
async def test_new_rules_reach_a_game_recorded_after_their_preview(club, monkeypatch, in_memory):
    monkeypatch.setattr(scratch, "IN_MEMORY", in_memory)
    await club.add("Ana", "Ben")
    await club.play("Ana Ben A")
    preview = await club.mod("league rules", k=10)
    await club.play("Ana Ben A")
    again = await club.mod.click(preview, "Confirm")
    assert "has changed since that preview" in again
    await club.mod.click(again, "Confirm")
    assert await club.table() == {"Ana": (6, 1510), "Ben": (0, 1490)}
    assert "Ana +5 to 1510" in await club.member("game show", game=2)
    assert check_file(club.file) == []


async def test_each_side_moves_by_its_own_k(club):
    await club.add("Ana", "Ben", "Cy")
    await club.mod.confirmed("league rules", newcomer_k=64, newcomer_games=1)
    await club.play("Ana Ben draw")
    assert (await club.member("odds", player_a="Ana", player_b="Cy")).rows[0] == (
        "Win 1516 (+16) 1468 (-32)"
    )
    assert "Ana +16 to 1516, Cy -32 to 1468." in await club.mod.record("Ana", "Cy", "A")


async def test_games_needed_to_be_ranked(club):
    await club.add("Ana", "Ben", "Cy")
    await club.play("Ana Ben A", "Ben Cy draw")
    await club.mod.confirmed("league rules", min_games=2)
    assert await ranks(club) == "1Ben -Ana -Cy"


@pytest.mark.parametrize("order", list(itertools.permutations("ABC"))[::2])
async def test_a_circle_and_a_split_double_round_stay_level(club, order):
    await club.add(*order, "D", "E")
    await club.use_tiebreaks("head-to-head")
    await club.play("A B A", "B C A", "C A A", "D E A", "D E B", "D E draw")
    assert await ranks(club) == "1D 1E " + " ".join(f"3{name}" for name in order)


async def test_head_to_head_is_applied_again_to_a_smaller_group(club):
    # All end on 6. Among them A and B have 6, and C and D have 3. B beat A, and D beat C.
    await club.add(*"ABCDX")
    await club.play("B A A", "A C A", "A D A", "B D A", "C B A", "D C A", "C X A", "D X A")
    assert await ranks(club) == "1A 1B 1C 1D 5X"
    await club.use_tiebreaks("head-to-head")
    assert await ranks(club) == "1B 2A 3D 4C 5X"


async def test_the_table_says_which_tiebreak_parted_two(club):
    await club.add("Ana", "Ben", "Cy")
    await club.play("Ana Cy 3-2", "Ben Cy 2-0")
    await club.use_tiebreaks("wins", "score difference", "scored")
    assert "Ben is above Ana on score difference, 2 to 1." in await club.member("standings")
    await club.use_tiebreaks("scored")
    assert "Ana is above Ben on scored, 3 to 2." in await club.member("standings")


async def test_the_time_zone_decides_the_day(club):
    await club.add("Ana", "Ben")
    assert "not a time zone" in await club.mod("league settings", time_zone="Mars")
    assert await club.mod.suggestions("league settings", "time_zone", "new y") == [
        "America/New_York"
    ]
    assert "America/New" in await club.mod("league settings", time_zone="new york")
    assert "31 December 2025" in await club.mod.record("Ana", "Ben", "A", date="today")
    await club.mod("league settings", time_zone="UTC")
    assert "31 Dec 2025" in await club.member("game show", game=1)


async def test_who_may_join_and_at_what_rating(club):
    await club.mod("league settings", open_joining=False, choose_rating=False, default_rating=1200)
    assert "Only a moderator" in await club.member("join")
    role = club.guild.create_role("Paid")
    await club.mod("league settings", join_role=role)
    assert role.mention in await club.member("join")
    kim = club.person("Kim", role)
    assert "Only a moderator" in await kim("join", rating=2000)
    assert "rated 1200" in await kim("join")


async def test_the_default_view(sample):
    await sample.mod("league settings", ranking="dense", by="rating")
    assert (await sample.member("standings")).rows[1] == "2 Chloe 7 1580 0 0 0"


async def test_full_names_stay_whole_and_apart(club):
    names = [f"Wolfeschlegelsteinhausenbergerdorff, {n}" for n in ("Sr.", "Jr.")] + ["```R2-D2*"]
    await club.mod("league settings", full_names=True)
    await club.add(*names)
    for bad in "x" * 41, "???", "a\u202eb", "<@1>":
        assert "up to 40 characters" in await club.mod("join", name=bad)
    for ranking, most in ("all", 45), ("dense", 28):
        table = await club.member("standings", ranking=ranking)
        assert max(map(len, table.block)) <= most
        assert ("Sr." in table, "Jr." in table, table.text.count("```")) == (True, True, 2)
    form = await club.mod("game bulk")
    assert r"\`\`\`R2-D2\* beat Wolfe" in await club.mod.submit(form, f"{names[0]} {names[2]} 0-1")


async def test_a_channel_and_its_threads_have_their_own_league(sample):
    blitz = sample.guild.create_text_channel("blitz")
    mod = sample.mod.within(blitz)
    earlier = await mod.record("Ana", "Ben", "A")
    assert "Main league" not in earlier
    await mod("league create", name="Blitz")
    assert "has a league already" in await mod("league create", name="Other")
    assert "Blitz" in await mod("join", name="Ana", rating=1000)

    channel = sample.env.bot.get_channel(blitz.id)
    await channel.create_thread(name="tonight", type=discord.ChannelType.public_thread)
    table = await Person(sample, sample.member.actor, blitz.threads[0])("standings")
    assert ("Blitz" in table, table.rows) == (True, ["1 Ana 0 0 1000"])
    assert "Main league" in await sample.member("standings")
    await mod.click(earlier, "Undo")
    assert (await sample.table())["Ana"] == (9, 1620)


async def test_a_league_whose_channel_is_gone_gets_another(club, monkeypatch):
    old, new, third = (club.guild.create_text_channel(name) for name in ("old", "new", "third"))
    await club.mod.within(old)("league create", name="Darts")
    await club.member.within(old)("join")
    club.env.backend.delete_channel(old.id)
    await club.mod.within(new).confirmed("league create", name="darts")
    assert "Robin" in await club.member.within(new)("standings")
    monkeypatch.setattr(channels, "MOST_LEAGUES", 2)
    assert "at most 2 leagues" in await club.mod.within(third)("league create", name="Pool")

    await club.member("join")
    await club.member.confirmed("leave", erase=True)
    assert "Robin" not in await club.member.within(new)("standings")


async def test_deleting_a_league_takes_a_backup_first(sample):
    role = sample.guild.create_role("Arbiters")
    await sample.mod("league moderators", role=role)
    assert "Manage Server" in await sample.person("Ari", role)("league delete")
    game = await sample.mod.record("Ana", "Ben", "A")
    preview = await sample.mod("league delete")
    assert "7 players" in preview
    await sample.mod.click(preview, "Confirm")
    assert "Nobody is in the league yet" in await sample.member("standings")
    assert "has been deleted" in await sample.mod.click(game, "Undo")
    [backup] = sample.data.glob("backups/*/*-deleted.sqlite3")
    assert b"Chloe" in backup.read_bytes()
