async def test_editing_a_player(club):
    await club.add("Ana", "Ben")
    await club.play("Ana Ben A")
    await club.mod("player edit", player="Ana", name="Anna", rating=1900, member=club.member)
    assert await club.table() == {"Anna": (3, 1903), "Ben": (0, 1497)}
    assert "You play as Anna" in await club.member("help")
    assert "name Ana → Anna" in await club.mod("league log")
    assert "already" in await club.mod("player edit", player="Ben", name="ANNA")
    assert "already" in await club.mod("player edit", player="Ben", member=club.member)
    assert "100 to 3000" in await club.mod("player edit", player="Ben", rating=5)
    await club.mod("player edit", player="Anna", unlink=True)
    assert "not in the league" in await club.member("help")


async def test_an_adjustment_can_be_voided_from_the_history(club):
    await club.add("Ana")
    done = await club.mod("player adjust", player="Ana", points=-1.5, rating=40, reason="late")
    assert "Ana -1.5 points, +40 rating" in done
    assert await club.table() == {"Ana": (-1.5, 1540)}
    opened = await club.mod.choose(await club.member("history"), "Open an adjustment", "-1")
    await club.mod.click(opened, "Void")
    assert await club.table() == {"Ana": (0, 1500)}
    assert "Give the `points`" in await club.mod("player adjust", player="Ana", reason="x")


async def test_leaving_cannot_reset_a_rating(club):
    await club.add("Ana")
    await club.member("join")
    await club.play("Ana Robin A")
    await club.member("leave")
    assert await club.table() == {"Ana": (3, 1516)}
    assert await club.mod.suggestions("record", "player_a", "R") == []
    assert await club.mod.suggestions("history", "player", "R") == ["Robin"]
    assert "has left the table" in await club.mod.record("Ana", "Robin", "A")
    assert "Robin is back" in await club.member("join", name="Fresh", rating=3000)
    assert await club.table() == {"Ana": (3, 1516), "Robin": (0, 1484)}


async def test_someone_who_left_the_server_breaks_nothing(club):
    await club.add("Ana")
    await club.member("join")
    club.guild.remove_member(club.member.actor)
    assert "Game 1:" in await club.mod.record("Ana", club.member.mention, "A")
    assert "has left" in await club.mod("player retire", player="Robin")


async def test_a_merge(club):
    await club.add("Anna", "Ben", "Cy", rating=1000)
    await club.member("join", name="Ana", rating=1200)
    await club.play("Anna Ben A", "Ana Anna A", "Ana Cy A", "Cy Ben A")
    before = await club.table()
    preview = await club.mod("player merge", player="Ana", into="Anna")
    assert "1 game" in preview
    assert await club.table() == before
    await club.mod.click(preview, "Confirm")
    assert await club.table() == {"Anna": (6, 1031), "Cy": (3, 1001), "Ben": (0, 968)}
    assert "You play as Anna" in await club.member("help")
    assert "merged" in await club.mod("game restore", game=2)
    await club.mod("player edit", player="Ben", member=club.mod)
    assert "Both have" in await club.mod("player merge", player="Ben", into="Anna")
