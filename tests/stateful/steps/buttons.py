"""The buttons under games that have just been recorded or edited."""


def offered(answer, start):
    return {label.removeprefix(start) for label in answer.buttons if label.startswith(start)}


def follow_up(answer, games):
    """A step that may press one of them."""

    async def press_a_button(run):
        cups, seasons = offered(answer, "Count it for "), offered(answer, "Move to season ")
        through = [label for label in answer.buttons if label.endswith(" went through")]
        if through and len(games) == 1 and run.sometimes(0.7):
            await send_through(run, answer, *games)
        elif cups and run.sometimes(0.7):
            await count_for(run, answer, games, run.pick(sorted(cups)))
        elif seasons and run.sometimes(0.5):
            await move_to_season(run, answer, games, int(*seasons))
        elif "It was a friendly" in answer.buttons and run.sometimes(0.1):
            await run.press(answer, "It was a friendly")
            run.league.make_friendly(*games)
        elif "Undo" in answer.buttons and run.sometimes(0.1 * len(games)):
            return await toggle(run, answer, games, "Undo")
        return None

    return press_a_button


async def send_through(run, answer, game):
    winner, loser = run.chance.sample(game.seated, 2)
    label = f"{winner.name} went through"
    if winner.person:
        assert "Only a moderator" in await run.press(answer, label, winner.person)
    who = loser.person if run.sometimes(0.5) else None
    assert not (await run.press(answer, label, who)).private
    run.league.send_through(run.league.pairing_of(game), winner)


async def count_for(run, answer, games, name):
    await run.press(answer, f"Count it for {name}")
    league = run.league
    [cup] = [cup for cup in league.tournaments if cup.name == name]
    waiting = cup.open_pairings()
    for game in reversed(games):  # of two between one pair, the later counts
        pairing = league.fillable(game, whenever=True).get(cup)
        if pairing in waiting and not league.pairing_of(game):
            league.fill(pairing, game)
            waiting.remove(pairing)


async def move_to_season(run, answer, games, number):
    await run.press(answer, f"Move to season {number}")
    movable = [game for game in games if number - 1 in run.league.seasons_covering(game.day)]
    assert movable
    for game in movable:
        game.season = number - 1


async def toggle(run, answer, games, label):
    toggled = await run.press(answer, label)
    for game in games:
        game.void = label == "Undo"
        run.league.reports.corrected(game)

    async def restore_them(run):
        await toggle(run, toggled, games, "Restore")

    return restore_them if label == "Undo" and run.sometimes(0.5) else None
