import pytest

from bot.league.players import joining


async def test_a_member_joins_once_under_their_display_name(club):
    answer = await club.member("join")
    assert "Robin joins on 0 points, rated 1500." in answer
    assert f"{club.member.mention} plays as Robin" in answer
    assert "Robin is in the league already." in await club.member("join", name="Other")
    assert list(await club.table()) == ["Robin"]


async def test_a_display_name_that_does_not_pass(club):
    gamer = club.person("xX_slayer_Xx")
    answer = await gamer("join")
    assert "Type a name of letters, up to 10." in answer
    assert r"xX\_slayer\_Xx" in answer
    assert "Sam joins" in await gamer("join", name="Sam")


async def test_names_of_any_script_and_accents_that_matter(club):
    await club.add("Zoë", "Zoe", "Дима", "राहुल", "李明", "Abcdefghij")
    for same in "ZOE\u0308", "дима", "Ｚｏｅ":
        assert "is in the league already." in await club.mod("join", name=same)
    assert len(await club.table()) == 6


async def test_a_moderator_adds_a_guest_and_can_claim_them(club):
    guest = await club.mod("join", name="Mo", points=2.5)
    assert "Mo joins on 2.5 points" in guest
    assert "is a guest" in guest
    assert "Only a moderator" in await club.member.click(guest, "That's me")
    await club.restart()
    assert f"{club.mod.mention} now plays as Mo" in await club.mod.click(guest, "That's me")
    assert guest.message.components == []
    assert (await club.mod("join", name="Ana")).buttons == []


async def test_a_moderator_joins_or_adds_a_member(club):
    assert f"{club.mod.mention} plays as Morgan" in await club.mod("join")
    answer = await club.mod("join", name="Rob", member=club.member, rating=1700)
    assert f"{club.member.mention} plays as Rob" in answer
    assert "Rob is in the league already." in await club.mod("join", member=club.member)
    assert "Kim joins" in await club.mod("join", member=club.person("Kim"))


async def test_a_member_cannot_add_others_or_carry_in_points(club):
    for options in {"member": club.mod}, {"points": 9}:
        answer = await club.member("join", **options)
        assert "Only a moderator" in answer
        assert "Manage Server" in answer
    assert "Nobody is in the league yet" in await club.member("standings")


async def test_a_member_whose_name_a_guest_has_gets_linked(club):
    await club.add("Robin", rating=1800)
    refusal = await club.member("join")
    assert "Robin is in the league already." in refusal
    assert "a moderator can link you" in refusal
    await club.mod.click(await club.mod("join", name="Robin", member=club.member), "Link them")
    assert "You play as Robin" in await club.member("help")
    assert await club.table() == {"Robin": (0, 1800)}


async def test_a_full_league_names_its_limit(club, monkeypatch):
    monkeypatch.setattr(joining, "MOST_PLAYERS", 2)
    await club.add("Ana", "Ben")
    assert "at most 2 players" in await club.member("join")


@pytest.mark.parametrize(
    ("shown", "first"),
    [("john_doe", "John"), ("Mary Jane", "Mary"), ("Christopher", "Chris"), ("xX_Zoë99_Xx", "Zoë")],
)
async def test_a_display_name_that_does_not_fit_gets_offers(club, shown, first):
    person = club.person(shown)
    refusal = await person("join")
    assert "Type a name of letters, up to 10." in refusal
    *offers, other = refusal.buttons
    assert (offers[0], len(offers) <= 3) == (first, True)
    await club.add(first)
    again = await person("join")
    assert first not in again.buttons
    again = await person.submit(await person.click(again, other), "R2D2")
    assert "Zed joins" in await person.submit(await person.click(again, other), "Zed")
    assert "You play as Zed" in await person("help")


async def test_an_offered_name_is_one_tap(club):
    john = club.person("john_doe")
    joined = await john.click(await john("join", rating=1200), "John")
    assert ("John joins on 0 points, rated 1200." in joined, joined.private) == (True, False)
