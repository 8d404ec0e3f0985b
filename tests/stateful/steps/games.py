"""Recording games, and putting them right."""

from tests.stateful.model.entries import BOTH_ABSENT, Result
from tests.stateful.model.reports import FRIENDLY
from tests.stateful.run import TYPED, typed
from tests.stateful.steps.buttons import follow_up, offered


def sets_text(game):
    """The winner's games come first."""
    result = game.result.swapped() if game.result.outcome == 0 else game.result
    return " ".join(f"{own}-{other}" for own, other in result.sets)


async def record(run):
    game = run.new_game(run.day())
    game.forfeit, friendly = run.sometimes(0.15), run.sometimes(0.1)
    options = {"date": str(game.day), "forfeit": game.forfeit, "friendly": friendly}
    options |= typed(game)
    if run.sometimes(0.05):
        game.result, options["result"] = Result(0.5, (1, 1), ((6, 4), (3, 6))), "6-4 3-6"
        answer = await run.press(await run.type("record", **options), "It was a draw")
    else:
        answer = await run.do("record", **options)
    game.forfeit |= game.result == BOTH_ABSENT
    assert sets_text(game) in answer
    assert bool(run.chosen) == (len(run.league.fillable(game)) > 1 and not friendly)
    run.league.enter(game, FRIENDLY if friendly else run.chosen)
    assert f"Game {game.number}:" in answer
    assert ("It was a friendly" in answer.buttons) == bool(run.league.pairing_of(game))
    if not friendly and not run.chosen:
        early = run.league.fillable(game, whenever=True) if not run.league.pairing_of(game) else {}
        assert offered(answer, "Count it for ") == {cup.name for cup in early}
    closing_day = len(run.league.seasons_covering(game.day)) > 1
    assert bool(offered(answer, "Move to season ")) == closing_day
    assert game.season == run.league.open or f"in season {game.season + 1}." in answer
    return follow_up(answer, [game])


async def paste_a_night(run):
    day = run.day()
    games = [run.new_game(day) for _ in range(3)]
    text = "\n".join(" ".join(typed(game).values()) for game in games)
    preview = await run.mod.submit(await run.mod("game bulk"), text, str(day))
    if run.sometimes(0.3):
        await run.wait(20 * 60)
    answer = await run.agree(run.heard(f"/game bulk {day}\n{text}", preview))
    for game in games:
        run.league.enter(game)
    return follow_up(answer, games)


def old_game(run):
    """Half the time a recent one, which is replayed from the other end."""
    games = run.league.games
    return run.pick(games[-3:] if run.sometimes(0.5) else games)


async def edit(run):
    if not run.league.games:
        return None
    game, options = old_game(run), {}
    players = game.players
    if game.a is game.b or run.sometimes(0.3):
        game.a, game.b = run.anyone(2)
        options = {"player_a": game.a.name, "player_b": game.b.name}
    if run.sometimes(0.4):
        run.league.redate(game, run.day())
        options["date"] = str(game.day)
    old, game.result = game.result, run.pick(result for result in TYPED if result != game.result)
    if BOTH_ABSENT in (old, game.result):
        game.forfeit = game.result == BOTH_ABSENT
    elif run.sometimes(0.3):
        options["forfeit"] = game.forfeit = not game.forfeit
    answer = await run.type("game edit", game=game.number, result=TYPED[game.result], **options)
    if "Which was it?" in answer:
        [label] = [label for label in answer.buttons if label.startswith(f"{game.a.name} beat")]
        answer = await run.click(answer, label)
    answer = await run.agree(answer)
    assert not answer.private
    run.league.reports.corrected(game)
    if game.players != players:
        run.league.make_friendly(game)
        if not game.void:
            run.league.match(game)
    return follow_up(answer, [game])


async def void_or_restore(run):
    void = [game for game in run.league.games if game.void]
    if run.league.games:
        game = run.pick(void) if void and run.sometimes(0.4) else old_game(run)
        if game.a is not game.b:
            await run.do("game restore" if game.void else "game void", game=game.number)
            game.void = not game.void
            run.league.reports.corrected(game)


STEPS = {record: 8, paste_a_night: 2, edit: 4, void_or_restore: 4}
