"""Running tournaments. Their games come in by the other steps."""

import re

from tests.stateful.model.tournaments import FORMATS


def running(run):
    return [cup for cup in run.league.tournaments if cup.running]


async def create(run):
    if len(running(run)) >= 2:
        return None
    form = run.pick(FORMATS)
    rules = run.pick([{"win": 1, "draw": 0.5, "loss": 0}, {"win": 3, "draw": 2, "loss": 1}])
    order = run.chance.sample(form.modelled_tiebreaks, 2)
    cup = form(f"Cup{len(run.league.tournaments) + 1}", rules, order)
    options = {"tiebreaks": ", ".join(order), **rules, **dict(form.options)}
    await run.do("tournament create", name=cup.name, **options)
    run.league.tournaments.append(cup)
    playing = run.playing()
    for player in run.chance.sample(playing, min(run.pick(form.field_sizes), len(playing))):
        await run.do("tournament enter", player=player.name, tournament=cup.name)
        cup.entrants.append(player)
    return pair if run.sometimes(0.8) else None


def published(run, answer):
    by_name = {player.name: player for player in run.league.players}
    found = re.findall(r"^(.+) (?:\*\*v\*\* (.+)|has the bye)$", answer.text, re.MULTILINE)
    return [{by_name[name] for name in names if name} for names in found]


async def pair(run):
    for cup in running(run):
        if cup.pairings and not cup.wants_a_round():
            continue
        if len(cup.entrants) - len(cup.withdrawn) < min(cup.field_sizes):
            await call_off(run, cup)
            continue
        command = "tournament next" if cup.pairings else "tournament start"
        answer = await run.do(command, tournament=cup.name)
        cup.ratings = cup.ratings or {p: run.league.ratings()[p] for p in cup.entrants}
        cup.pair(run.league.today, published(run, answer))


async def withdraw_or_return(run):
    if not (cups := [cup for cup in running(run) if cup.entrants]):
        return
    cup = run.pick(cups)
    player = run.pick(list(cup.withdrawn) or cup.entrants)
    options = {"player": player.name, "tournament": cup.name}
    if player.retired:
        return
    if player in cup.withdrawn:
        await run.do("tournament enter", **options)
        cup.put_back(player)
    else:
        await run.do("tournament withdraw", **options)
        cup.withdraw(player, "withdrew")


async def call_off(run, cup):
    await run.do("tournament cancel", tournament=cup.name)
    cup.cancelled = True


async def cancel(run):
    if cups := running(run):
        await call_off(run, run.pick(cups))


STEPS = {create: 2, pair: 3, withdraw_or_return: 1.2, cancel: 0.3}
