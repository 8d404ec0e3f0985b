"""Erasing a person: at once, from other people's texts, and again after a restore."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

from tests.club import Club


async def test_erasing_leaves_no_trace_in_the_file(club):
    role = club.guild.create_role("Arbiters")
    await club.mod("league moderators", role=role)
    person = club.person("Quixote", role)
    await club.add("Ana", "Ben", "Quijano")
    await person("join")
    await person.record("Quixote", "Ana", "A", note="windmills")
    await person.record("Ben", "Ana", "A", note=f"with Quixote ({person.mention}) watching")
    await club.mod("game edit", game=1, note="giants", reason="sancho")
    await club.mod("game edit", game=2, note="Quixote left")
    await club.mod.confirmed("player merge", player="Quijano", into="Quixote")
    await club.mod("player edit", player="Quixote", name="Alonso")
    await club.mod("player edit", player="Alonso", unlink=True)
    await club.mod("player edit", player="Alonso", member=person)
    others = {name: row for name, row in (await club.table()).items() if name != "Alonso"}

    def traces():
        stored = club.stored().lower()
        words = [b"quixote", b"quijano", b"alonso", b"windmills", b"giants", b"sancho"]
        return [
            x for x in [*words, b"%d" % person.id, person.id.to_bytes(8).lower()] if x in stored
        ]

    assert len(traces()) == 8
    assert "30 days" in await person.confirmed("leave", erase=True)
    assert traces() == []
    assert await club.table() == others
    assert "Erased 3 beat Ana" in await club.member("history")
    assert "erased a player" in await club.mod("league log")
    assert "was erased" in await club.mod("player edit", player="Erased 3", name="Quixote")


@pytest.fixture
async def named(club):
    """Hana has no games, and is named in every kind of text, in two leagues."""
    club.hana, blitz = club.person("Hana"), club.mod.within(club.guild.create_text_channel("b"))
    await club.add("Ana", "Ben")
    await club.hana("join")
    await club.member("join")
    await club.mod("league settings", member_reports=True, name="HANA's league")
    await club.mod.record("Ana", "Ben", "A", note="hana was the arbiter")
    await club.mod("game edit", game=1, note="_Hana_ and Hanah", reason="says HaNa")
    await club.mod("game edit", game=1, note="_Hana_ watched")
    await club.mod("player adjust", player="Ana", points=1, reason="helped Hana")
    await club.member.record("Robin", "Ana", "A", note="ask hana")
    for name in "Hana Cup", "… Cup", "Hana":
        await club.mod("tournament create", name=name)
    await blitz("league create", name="Hana blitz")
    for name in "Cy", "Di":
        await blitz("join", name=name)
    await blitz.record("Cy", "Di", "A", note="谢谢hana的帮助")
    return club


def has_hana(club):
    return b"hana" in club.stored().lower().replace(b"hanah", b"")


async def test_a_moderator_clears_every_text_and_a_restore_does_so_again(named):
    backup, table = named.back_up(), await named.table()
    question = await named.mod("player erase", player="Hana")
    assert "**Clear** · Note: hana was the arbiter" in question
    question = await named.mod.click(question, "Next")
    assert "**Clear** · Tournament: Hana" in question
    assert "Texts to clear: 11." in question
    assert has_hana(named)
    await named.mod.click(question, "Confirm")
    assert not has_hana(named)
    del table["Hana"]

    assert "People erased again: 1." in named.restore(backup)
    assert not has_hana(named)
    assert await named.table() == table
    assert "… was the arbiter" in await named.member("game show", game=1)
    names = await named.member.suggestions("tournament show", "tournament", "")
    assert names == ["… 3", "… Cup", "… Cup 1"]
    other = Club(named.env, named.data)
    await other.mod.imports(await (await named.mod("export", what="league")).download())
    assert await other.table() == table


async def test_a_members_erasure_leaves_the_texts_to_a_moderator(named):
    backup = named.back_up()
    question = await named.hana("leave", erase=True)
    assert "arbiter" not in question
    assert question.buttons == ["Confirm", "Cancel"]
    await named.hana.click(question, "Confirm")
    assert "Hana" in await named.member("history")
    waiting = named.back_up()
    assert "/game pending" in await named.mod("game edit", game=1, note="moved to the log")

    listed = await named.mod("game pending")
    await named.mod.click(await named.mod.click(listed, "Review"), "Confirm")
    assert not has_hana(named)
    for earlier in backup, waiting:
        named.restore(earlier)
        assert not has_hana(named)
        assert "Review" not in (await named.mod("game pending")).buttons


async def test_a_text_can_be_spared(club):
    await club.add("Ana", "Ben", "May")
    await club.play("May Ana A")
    await club.mod.record("Ana", "Ben", "A", note="Postponed from 3 May")
    await club.mod.record("Ana", "Ben", "B", note="May kept score")
    backup = club.back_up()
    question = await club.mod("player erase", player="May")
    question = await club.mod.choose(question, "Spare a text", "Postponed from 3 May")
    assert "**Spare** · Note: Postponed from 3 May" in question
    assert "cleared: 1. Spared: 1." in await club.mod.click(question, "Confirm")
    for _ in range(2):
        history = await club.member("history")
        assert "Postponed from 3 May" in history
        assert "… kept score" in history
        assert "Review" not in (await club.mod("game pending")).buttons
        club.restore(backup)


async def test_a_common_word_and_another_players_name_are_safe(club):
    await club.mod("league settings", full_names=True)
    await club.add("Will", "Will Lee", "Ben")
    await club.mod.record("Will Lee", "Ben", "A", note="Will Lee meets Will in the final")
    await club.member("join", name="the")
    await club.member.confirmed("leave", erase=True)
    review = await club.mod.click(await club.mod("game pending"), "Review")
    await club.mod.click(await club.mod.click(review, "Spare all"), "Confirm")
    await club.mod.confirmed("player erase", player="Will")
    assert "Will Lee meets … in the final" in await club.member("game show", game=1)
    assert await club.member.suggestions("record", "player_a", "Will") == ["Will Lee"]


async def test_a_text_written_after_the_question_is_shown_first(club):
    blitz = club.mod.within(club.guild.create_text_channel("b"))
    await club.add("May")
    await blitz("league create", name="Blitz")
    question = await club.mod("player erase", player="May")
    await blitz("tournament create", name="May Open")
    assert "Tournament: May Open" in await club.mod.click(question, "Confirm")


async def test_the_wal_is_emptied_once_a_reader_lets_go(named):
    with closing(sqlite3.connect(named.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM player").fetchall()
        assert "Another program" in await named.mod.confirmed("player erase", player="Hana")
        assert has_hana(named)
        reader.rollback()
        await named.env.advance_time(60)
        assert not has_hana(named)


@pytest.mark.parametrize("live", ["whole", "rubbish", "missing"])
async def test_a_restore_erases_again_whatever_happened_since_the_backup(club, live):
    hana = club.person("Hana", club.managers)
    await club.add("Ana", "Ben", "Hanna")
    await hana.record("Ana", "Ben", "A", note="Hana kept score")
    await club.play("Hanna Ben A")
    backup = club.back_up()
    await hana("join")
    await club.mod.confirmed("player merge", player="Hanna", into="Hana")
    await club.mod.confirmed("player erase", player="Hana")
    await club.env.bot.folder.close()
    if live == "rubbish":
        club.file.write_bytes(b"rubbish" * 1000)
    elif live == "missing":
        club.file.unlink()

    club.restore(backup)
    assert "… kept score" in await club.member("game show", game=1)
    stored = club.stored().lower()
    assert not any(trace in stored for trace in (b"hana", b"hanna", hana.id.to_bytes(8).lower()))


async def test_someone_who_has_joined_again_stays_after_a_restore(club):
    await club.member("join")
    await club.member.confirmed("leave", erase=True)
    await club.member("join")
    assert "erased again" not in club.restore(club.back_up())
    assert list(await club.table()) == ["Robin"]


async def test_another_servers_backup_has_its_own_erasures(club):
    other = Club(club.env, club.data)
    await club.add("Ana", "Ben")
    await other.add("Cy", "Di")
    backup = other.back_up()
    await club.mod.confirmed("player erase", player="Ana")
    await other.mod.confirmed("player erase", player="Di")
    club.restore(backup)
    assert list(await club.table()) == ["Cy"]


async def test_a_restore_spares_a_member_who_was_linked_by_mistake(club):
    blitz = club.guild.create_text_channel("b")
    await club.mod.within(blitz)("league create", name="Blitz")
    await club.member.within(blitz)("join")
    await club.mod("join", name="Hana", member=club.member)
    backup = club.back_up()
    await club.mod("player edit", player="Hana", unlink=True)
    await club.mod.confirmed("player erase", player="Hana")
    club.restore(backup)
    assert "You play as Robin" in await club.member.within(blitz)("help")
    assert not has_hana(club)


async def test_a_restore_cuts_the_name_and_not_what_stood_in_its_place(club):
    await club.add("Ana", "Ben", "Hana")
    await club.mod.record("Ana", "Ben", "A", note="Ivan was the arbiter")
    for note in "Hana was the arbiter", "the arbiter was Hana":
        await club.mod("game edit", game=1, note=note)
    backup = club.back_up()
    await club.mod.confirmed("player erase", player="Hana")
    erased = (await club.member("game show", game=1)).text
    club.restore(backup)
    assert (await club.member("game show", game=1)).text == erased
    assert "(Ivan was the arbiter)" in erased


@pytest.mark.parametrize("guest", [False, True])
async def test_a_deleted_league_comes_back_without_someone_erased_since(club, guest):
    join = partial(club.mod, "join", name="Hana") if guest else partial(club.person("Hana"), "join")
    await join()
    await club.mod.confirmed("league delete")
    await join()
    await club.mod.confirmed("player erase", player="Hana")
    assert "erased again: 1" in club.restore(next(club.data.glob("backups/*/*-deleted.sqlite3")))
    assert not has_hana(club)


async def test_a_review_still_waits_after_a_restore(club):
    await club.add("Ana", "Ben")
    await club.mod.record("Ana", "Ben", "A", note="Robin was the arbiter")
    backup = club.back_up()
    await club.member("join")
    await club.member.confirmed("leave", erase=True)
    assert "/game pending" in club.restore(backup)
    assert "Robin was" in await club.mod.click(await club.mod("game pending"), "Review")


@pytest.mark.parametrize(
    ("name", "note", "after"),
    [
        ("O'Neil", "ask O’NEIL", "ask …"),
        ("राम", "राम पढ़े रामायण", "… पढ़े रामायण"),
        ("Straße", "STRASSE won", "… won"),
    ],
)
async def test_names_as_phones_and_other_scripts_write_them(club, name, note, after):
    await club.mod("league settings", full_names=True)
    await club.add("Ana", "Ben", name)
    await club.mod.record("Ana", "Ben", "A", note=note)
    await club.mod.confirmed("player erase", player=name)
    assert f"> {after}\n" in await club.member("game show", game=1)
