"""Putting a tournament right."""

from collections import Counter

from tests.stateful.model.tournaments import Swiss
from tests.stateful.steps.tournaments import fill_up, pair_a_round, published, running


def a_swiss(run):
    cups = [c for c in running(run) if isinstance(c, Swiss) and c.started and len(c.active) > 3]
    return run.pick(cups) if cups else None


async def refused(run, why, command, **options):
    answer = await run.type(command, **options)
    assert (answer.private, answer.buttons, why in answer) == (True, [], True), answer


async def enter_late(run):
    cups = [cup for cup in running(run) if cup.started]
    cups = [cup for cup in cups if isinstance(cup, Swiss)] or cups
    if not (choices := [(c, p) for c in cups for p in run.playing() if p not in c.entrants]):
        return
    cup, player = run.pick(choices)
    options = {"player": player.name, "tournament": cup.name}
    if not isinstance(cup, Swiss):
        await refused(run, "only a Swiss", "tournament enter", **options)
    elif cup.round == cup.rounds:
        await refused(run, "last round", "tournament enter", **options)
    elif len(cup.entrants) < 7:  # so that the pairings are one page
        await run.do("tournament enter", **options)
        cup.entrants.append(player)
        cup.ratings[player] = run.league.ratings()[player]


async def redo(run):
    if not (cup := a_swiss(run)):
        return
    if any(pairing.is_played for pairing in cup.this_round()):
        await refused(run, "has been played", "tournament redo", tournament=cup.name)
    else:
        await pair_a_round(run, cup, "tournament redo", taken_back=cup.this_round())


async def mend(run, cup, moved, command, **options):
    """Returns whether it was done. Everybody still plays once, and every result stands."""
    old = cup.this_round()
    broken = [pairing for pairing in old if pairing.players & moved]
    if any(pairing.is_played for pairing in broken):
        await refused(run, "has been played", command, tournament=cup.name, **options)
        return False
    await run.do(command, tournament=cup.name, **options)
    boards, number = await published(run, cup), cup.round
    kept = [pairing for pairing in old if pairing.players in boards and pairing not in broken]
    assert all(pairing in kept for pairing in old if pairing.is_played)
    assert len(old) - len(kept) <= len(broken) + 2
    resting = moved if command == "tournament bye" and not options["undo"] else set()
    due = ({p for pairing in old for p in pairing.players} | moved) - resting
    seated = Counter(p for board in boards for p in board if p not in cup.withdrawn)
    assert seated == Counter(due - cup.withdrawn.keys()), boards
    cup.take_back([pairing for pairing in old if pairing not in kept])
    fresh = [board for board in boards if board not in [pairing.players for pairing in kept]]
    cup.publish(run.league.today, number, fresh)
    return True


async def pair_by_hand(run):
    if cup := a_swiss(run):
        a, b = run.chance.sample(cup.active, 2)
        if await mend(run, cup, {a, b}, "tournament pair", player_a=a.name, player_b=b.name):
            assert {a, b} in [pairing.players for pairing in cup.this_round()]
            cup.rests -= {(a, cup.round), (b, cup.round)}


async def bye(run):
    if not (cup := a_swiss(run)):
        return None
    choices = [(p, n) for p in cup.active for n in range(cup.round, cup.rounds + 1)]
    asked = [choice for choice in choices if choice in cup.rests]
    player, number = run.pick(asked if asked[1:] or (asked and run.sometimes(0.5)) else choices)
    options = {"player": player.name, "round": number, "undo": (player, number) in asked}
    if number > cup.round:
        await run.do("tournament bye", tournament=cup.name, **options)
    elif not await mend(run, cup, {player}, "tournament bye", **options):
        return None
    cup.rests ^= {(player, number)}
    return run.pick([None, None, bye, redo, pair_by_hand])


async def edit_rounds(run):
    cups = [c for c in run.league.tournaments if isinstance(c, Swiss) and c.started]
    if not (cups := [cup for cup in cups if not cup.cancelled]):
        return None
    cup = run.pick(cups[-2:])
    rounds, count = run.pick(n for n in (1, 2, 3, 4) if n != cup.rounds), len(cup.entrants)
    options = {"tournament": cup.name, "rounds": rounds}
    if cup.round <= rounds <= max(cup.round, count if count % 2 else count - 1):
        await run.do("tournament edit", **options)
        cup.rounds, cup.ended = rounds, False
    else:
        await refused(run, "from ", "tournament edit", **options)
    return enter_late


async def finish(run):
    if not (cups := [cup for cup in running(run) if cup.started]):
        return
    cup = run.pick(cups)
    if any(pairing.is_played for pairing in cup.pairings):
        await run.do("tournament finish", tournament=cup.name)
        cup.finish()
    else:
        await refused(run, "no results yet", "tournament finish", tournament=cup.name)


async def attach_or_detach(run):
    league = run.league
    games = [game for game in league.games if game.pair and not game.void]
    choices = [(game, None) for game in games if league.pairing_of(game)][-3:]
    choices += [
        (game, cup)
        for game in games
        for cup in league.fillable(game, whenever=True)
        if league.pairing_of(game) not in cup.pairings
    ]
    if choices:
        game, cup = run.pick(choices)
        await run.do("game edit", game=game.number, tournament=cup.name if cup else "none")
        league.make_friendly(game)
        if cup:
            league.fill(league.fillable(game, whenever=True)[cup], game)


async def run_it_again(run):
    over = [cup for cup in run.league.tournaments if not cup.running]
    if not over or len(running(run)) >= 2:
        return None
    old = run.pick(over)
    shown = await run.type("tournament show", tournament=old.name)
    assert "Nobody has entered" in await run.press(shown, "Run it again")
    assert (await run.mod("tournament show", tournament=f"{old.name} #1")).text == shown.text
    assert "not over yet" in await run.press(shown, "Run it again")
    cup = old.again(f"Cup{len(run.league.tournaments) + 1}")
    await run.do("tournament edit", tournament=old.name, name=cup.name)
    return await fill_up(run, cup)


STEPS = {enter_late: 1.5, redo: 1.5, pair_by_hand: 3, bye: 3, edit_rounds: 1, finish: 0.5}
STEPS |= {attach_or_detach: 1.5, run_it_again: 0.6}
