"""The live board and roles, with Discord's failures injected."""

import discord
import pytest
from simcord import ChannelHandle

from bot.client.publisher import Publisher
from tests.club import Answer

EDIT = "PATCH", "/channels/*/messages/*"
GIVE = "PUT", "/guilds/*/members/*/roles/*"


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr(Publisher, "gap", 0)


@pytest.fixture
async def wall(sample):
    channel = sample.guild.create_text_channel("table")
    await sample.mod("league board", channel=channel)
    return channel


def shown(channel):
    [message] = channel.history()
    return Answer(None, message).rows


async def notices(club):
    """What a moderator is told after recording a game, besides the result."""
    result = (await club.mod.record("Eli", "Fay", "draw")).result
    assert "Before the game" in result.response.content
    assert all(notice.ephemeral for notice in result.followups)
    return " ".join(notice.content for notice in result.followups)


async def test_the_board_follows_every_change(sample, wall):
    await sample.play("Dev Ana A")
    assert shown(wall)[:3] == ["1 Dev 1 10 1512 ▲1", "2 Ana 1 9 1598 ▼1", "=3 Ben 0 7 1555 ▼1"]
    await sample.mod("player edit", player="Dev", name="Devi")
    await sample.mod("game void", game=1)
    assert shown(wall)[3] == "=2 Devi 0 7 1490 ▼1"
    await sample.mod("league board", off=True)
    assert wall.history() == []


async def test_a_burst_makes_few_edits_and_a_restart_catches_up(sample, wall, monkeypatch):
    monkeypatch.setattr(Publisher, "gap", 60)
    earlier = len(sample.env.http_requests)
    await sample.play(*["Gus Ana A"] * 10)
    await sample.env.advance_time(60)
    assert sum(request.method == "PATCH" for request in sample.env.http_requests[earlier:]) == 2
    assert shown(wall)[0].startswith("1 Gus 10 31")
    await sample.play("Gus Ana A")
    await sample.restart()
    assert shown(wall)[0].startswith("1 Gus 11 34")


async def test_a_deleted_board_is_reported_once(sample, wall):
    sample.env.backend.delete_message(wall.id, wall.last_message.id)
    told = [await notices(sample) for _ in range(3)]
    assert ["was deleted" in text for text in told] == [False, True, False]


async def test_a_lost_permission_is_reported_once_and_recovers(sample, wall):
    sample.env.inject_error(*EDIT, status=403, times=None)
    told = [await notices(sample) for _ in range(4)]
    assert ["cannot update" in text for text in told] == [False, True, False, False]
    sample.env.backend.faults.clear()
    sample.env.inject_error(*EDIT, status=500)
    await sample.play("Gus Ana A")
    await sample.env.advance_time(61)
    assert "Gus 1 4" in " ".join(shown(wall))


async def test_a_deleted_leagues_board_comes_down(sample, wall):
    await sample.mod.confirmed("league delete")
    assert wall.history() == []


async def test_a_board_and_a_role_from_after_a_backup_are_not_forgotten(sample, strong):
    backup, wall = sample.back_up(), sample.guild.create_text_channel("table")
    await sample.mod("league board", channel=wall)
    await sample.play("Robin Kim A")
    sample.restore(backup)
    await sample.play("Dev Ana A")
    assert holders(sample, strong) == []
    assert shown(wall)[0].startswith("1 Dev 1 10")


async def test_a_board_that_cannot_be_posted(sample):
    sample.env.inject_error("POST", "/channels/*/messages", status=403)
    assert "Embed Links" in await sample.mod("league board")


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return sorted(
        club.env.backend.get_user(m).name for m in members if role.id in members[m].role_ids
    )


@pytest.fixture
async def strong(club):
    """A role for 1510 and above, with Robin and Kim on 1500."""
    role = club.guild.create_role("Strong")
    await club.member("join")
    await club.person("Kim")("join")
    assert "1510 and above" in await club.mod("league roles", role=role, lowest=1510)
    return role


async def test_a_band_follows_results_corrections_and_leaving(club, strong):
    await club.play("Robin Kim A")
    assert holders(club, strong) == ["Robin"]
    await club.mod("game edit", game=1, result="B")
    assert holders(club, strong) == ["Kim"]
    await club.mod("player retire", player="Kim")
    assert holders(club, strong) == []
    await club.mod("player edit", player="Robin", rating=2000)
    await club.member.confirmed("leave", erase=True)
    assert holders(club, strong) == []
    assert club.member.id.to_bytes(8) not in club.file.read_bytes()


async def test_only_roles_that_the_bot_gave_are_taken(club, strong):
    await club.person("Lee", strong)("join", rating=1600)
    await club.play("Robin Kim A")
    await club.restart()
    await club.mod("league roles", role=strong, remove=True)
    assert holders(club, strong) == ["Lee"]


async def test_the_champions_role_moves_with_the_title(club, strong):
    crown = club.guild.create_role("Champion")
    await club.mod("league roles", role=crown, champion=True)
    await club.play("Robin Kim A")
    assert holders(club, crown) == []
    await club.mod.confirmed("season close", ratings="reset")
    assert (holders(club, crown), holders(club, strong)) == (["Robin"], [])
    await club.mod.confirmed("game edit", game=1, result="B")
    assert holders(club, crown) == ["Kim"]
    await club.mod.confirmed("league delete")
    assert holders(club, crown) == []


async def test_no_role_with_powers_can_be_won(club, strong):
    guild, band = club.guild, {"lowest": 100}
    arbiters, hosts = guild.create_role("Arbiters"), guild.create_role("Hosts")
    guild.create_text_channel(
        "x", overwrites={hosts: discord.PermissionOverwrite(manage_messages=True)}
    )
    await club.mod("league moderators", role=arbiters)
    for role, words in [
        (arbiters, "moderator role"),
        (hosts, "moderating powers"),
        (guild.create_role("Kick", permissions=discord.Permissions(kick_members=True)), "powers"),
        (guild.create_role("High", position=60), "below your own"),
        (guild.default_role, "does not let"),
    ]:
        assert words in await club.mod("league roles", role=role, **band)
    assert "Manage Roles" in await club.person("Ari", arbiters)("league roles", role=strong, **band)
    assert "cannot make moderators" in await club.mod("league moderators", role=strong)

    await club.play("Robin Kim A")
    role = club.env.bot.get_guild(guild.id).get_role(strong.id)
    await role.edit(permissions=discord.Permissions(manage_guild=True))
    await club.env.settle()
    assert holders(club, strong) == []


async def test_discord_refusing_a_role_never_fails_a_record(sample, strong):
    sample.env.inject_error(*GIVE, status=403, times=None)
    await sample.play("Robin Kim A")
    told = [await notices(sample) for _ in range(2)]
    assert ["Manage Roles" in text for text in told] == [True, False]
    sample.env.backend.faults.clear()
    await sample.restart()
    assert holders(sample, strong) == ["Robin"]


async def test_a_failing_board_does_not_hold_up_roles(sample, wall, strong):
    sample.env.inject_error(*EDIT, status=400, times=None)
    await sample.play("Robin Kim A")
    assert holders(sample, strong) == ["Robin"]
    assert "cannot update" in await notices(sample)


async def test_powers_in_one_channel_end_a_role_at_once(club, strong):
    await club.play("Robin Kim A")
    powers = {strong: discord.PermissionOverwrite(manage_messages=True)}
    club.guild.create_text_channel("x", overwrites=powers)
    await club.env.settle()
    assert holders(club, strong) == []


async def test_a_role_that_cannot_be_taken_back_is_reported(sample, strong):
    await sample.play("Robin Kim A")
    sample.env.inject_error("DELETE", GIVE[1], status=403, times=None)
    await sample.mod("league roles", role=strong, remove=True)
    told = [await notices(sample) for _ in range(2)]
    assert ["could not take back" in text for text in told] == [True, False]


def private_channel(club, *viewers):
    """Hidden from the bot too, unless it is among the viewers."""
    overwrites = {viewer: discord.PermissionOverwrite(view_channel=True) for viewer in viewers}
    closed = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    return club.guild.create_text_channel("private", overwrites=overwrites | closed)


def thread_of(club):
    thread = club.env.backend.create_thread(club.channel.id, "table", club.mod.id)
    return ChannelHandle(club.env, club.guild, thread)


async def set_thread(club, thread, **state):
    club.env.backend.edit_channel(thread.id, {}, thread_metadata=state)
    await club.env.settle()


async def test_a_board_for_a_hidden_channel_blames_the_bot_and_not_the_moderator(sample):
    hidden = private_channel(sample, sample.managers)
    assert "I need View Channel, Send Messages and" in await sample.mod(
        "league board", channel=hidden
    )


async def test_a_board_only_goes_where_the_moderator_can_post(sample):
    mute = {sample.managers: discord.PermissionOverwrite(send_messages=False)}
    news = sample.guild.create_text_channel("news", overwrites=mute)
    locked = thread_of(sample)
    await set_thread(sample, locked, locked=True)
    for place in news, locked:
        assert "You cannot post" in await sample.mod("league board", channel=place)


async def test_a_board_in_an_archived_thread_catches_up_when_it_reopens(sample):
    thread = thread_of(sample)
    await sample.mod("league board", channel=thread)
    await set_thread(sample, thread, archived=True)
    await sample.play("Gus Ana A")
    told = await notices(sample)
    assert "thread is archived" in told
    assert "I need" not in told
    await set_thread(sample, thread, archived=False)
    assert "Gus 1 4" in " ".join(shown(thread))


@pytest.mark.parametrize(
    ("status", "code", "posting", "editing"),
    [
        (403, 50013, "Send Messages in Threads", "Send Messages in Threads"),
        (403, 160005, "is closed", "thread is locked"),
    ],
)
async def test_advice_for_a_thread_fits_the_cause(sample, status, code, posting, editing):
    mod = sample.mod.within(thread_of(sample))
    sample.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    assert posting in await mod("league board")
    await mod("league board")
    sample.env.inject_error(*EDIT, status=status, code=code)
    await sample.play("Gus Ana A")
    assert editing in await notices(sample)


@pytest.mark.parametrize("code", [0, 30046])
async def test_a_board_under_a_rate_limit_is_tried_again_quietly(sample, wall, code):
    sample.env.inject_error(*EDIT, status=429, code=code)
    await sample.play("Gus Ana A")
    await sample.env.advance_time(61)
    assert "Gus 1 4" in " ".join(shown(wall))
    assert await notices(sample) == ""
    sample.env.inject_error("POST", "/channels/*/messages", status=429)
    assert "Try again in a minute" in await sample.mod("league board")


async def test_a_role_that_cannot_be_vetted_is_given_only_on_confirm(club):
    await club.member("join")
    staff = club.guild.create_role("Staff")
    private_channel(club, staff)
    await club.restart()
    asked = await club.mod("league roles", role=staff, lowest=100)
    assert "hidden from me" in asked
    assert asked.buttons == ["Confirm", "Create a role", "Cancel"]
    assert holders(club, staff) == []
    assert "100 and above" in await club.mod.click(asked, "Confirm")
    assert holders(club, staff) == ["Robin"]


async def test_a_role_that_opens_a_private_channel_says_which(club):
    staff, plain = club.guild.create_role("Staff"), club.guild.create_role("Plain")
    lounge = private_channel(club, staff, club.env.bot.user)
    asked = await club.mod("league roles", role=staff, champion=True)
    assert f"private channels:\n{lounge.mention}" in asked
    assert "hidden" not in asked
    assert (await club.mod("league roles", role=plain, champion=True)).buttons == []


async def test_a_fresh_role_instead_of_a_doubtful_one(club):
    await club.member("join")
    staff = club.guild.create_role("Staff")
    private_channel(club, staff)
    asked = await club.mod("league roles", role=staff, lowest=1400, highest=1600)
    listed = await club.mod.click(asked, "Create a role")
    fresh = club.guild.roles["Rated 1400 to 1600"]
    assert listed.text.splitlines()[1:-1] == [f"{fresh.mention}: 1400 to 1600"]
    assert (holders(club, fresh), holders(club, staff)) == (["Robin"], [])
    assert club.env.bot.get_guild(club.guild.id).get_role(fresh.id).permissions.value == 0


async def test_with_no_role_given_one_is_offered(club):
    assert "Give either" in await club.mod("league roles", lowest=1600, highest=1400)
    assert "Give the `role`" in await club.mod("league roles", remove=True)
    offer = await club.mod("league roles", champion=True)
    assert offer.buttons == ["Create a role", "Cancel"]
    for status, code, words in (403, 50013, "Manage Roles"), (400, 30005, "as many roles"):
        club.env.inject_error("POST", "/guilds/*/roles", status=status, code=code)
        assert words in await club.mod.click(offer, "Create a role")
    listed = await club.mod.click(offer, "Create a role")
    assert f"{club.guild.roles['Champion'].mention}: the reigning champion" in listed


async def test_a_deleted_role_is_reported_and_dropped(sample, strong):
    sample.env.backend.delete_role(sample.guild.id, strong.id)
    await sample.play("Robin Kim A")
    assert "has been deleted" in await notices(sample)
    assert "no roles" in await sample.mod("league roles")


def lose(club, role):
    club.env.backend.remove_member_role(club.guild.id, club.member.id, role.id)


async def test_a_lost_role_returns_with_the_members_next_command(club, strong):
    await club.play("Robin Kim A")
    lose(club, strong)
    await club.member("standings")
    assert holders(club, strong) == ["Robin"]

    club.guild.remove_member(club.member.actor)
    await club.play("Robin Kim A")
    await club.restart()
    club.env.backend.add_member(club.guild.id, club.member.id)
    await club.member("help")
    assert holders(club, strong) == ["Robin"]
    await club.mod("league roles", role=strong, remove=True)
    assert holders(club, strong) == []


async def test_a_lost_role_returns_with_the_players_next_result(club, strong):
    await club.play("Robin Kim A")
    lose(club, strong)
    await club.play("Robin Kim A")
    assert holders(club, strong) == ["Robin"]
    await club.play("Robin Kim A")  # found in place, and still the bot's to take
    await club.mod("player retire", player="Robin")
    assert holders(club, strong) == []


async def test_only_those_in_doubt_are_looked_up(sample, strong):
    await sample.person("Lee")("join", rating=1700)
    await sample.play("Robin Kim A")
    earlier = len(sample.env.http_requests)
    await sample.member("standings")
    await sample.play("Ana Ben A", "Robin Ben A")
    asked = [r.path for r in sample.env.http_requests[earlier:] if "/members/" in r.path]
    assert asked == [f"/guilds/{sample.guild.id}/members/{sample.member.id}"]


async def test_a_role_that_cannot_be_given_is_not_tried_at_every_command(club, strong):
    club.env.inject_error(*GIVE, status=403, times=None)
    await club.play("Robin Kim A")
    earlier = len(club.env.http_requests)
    await club.member("standings")
    assert len(club.env.http_requests) == earlier + 1
