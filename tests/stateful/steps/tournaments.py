"""Running tournaments. Their games come in by the other steps."""

import re

from tests.stateful.model.knockouts import DoubleElimination, Knockout, WithThirdPlace
from tests.stateful.model.tournaments import DoubleRoundRobin, RoundRobin, Swiss
from tests.stateful.run import NAME

FORMATS = [RoundRobin, RoundRobin, DoubleRoundRobin, Swiss, Swiss, Swiss, Swiss]
FORMATS += [Knockout, WithThirdPlace, WithThirdPlace, DoubleElimination, DoubleElimination]


def running(run):
    return [cup for cup in run.league.tournaments if cup.running]


async def create(run):
    if len(running(run)) >= 2:
        return None
    form = run.pick(FORMATS)
    rules = run.pick([{"win": 1, "draw": 0.5, "loss": 0}, {"win": 3, "draw": 2, "loss": 1}])
    order = [] if form.is_bracket else run.chance.sample(form.modelled_tiebreaks, 2)
    cup = form(f"Cup{len(run.league.tournaments) + 1}", rules, order, run.league.now)
    options = {} if form.is_bracket else {"tiebreaks": ", ".join(order), **rules}
    if form is Swiss:
        options["rounds"] = cup.rounds = run.pick([2, 3])
    await run.do("tournament create", name=cup.name, **options, **dict(form.options))
    return await fill_up(run, cup)


async def fill_up(run, cup):
    run.league.tournaments.append(cup)
    playing = run.playing()
    for player in run.chance.sample(playing, min(run.pick(cup.field_sizes), len(playing))):
        await run.do("tournament enter", player=player.name, tournament=cup.name)
        cup.entrants.append(player)
    return pair if run.sometimes(0.9) else None


async def published(run, cup):
    """The boards of a Swiss's latest round."""
    shown = await run.mod.click(await run.mod("tournament show", tournament=cup.name), "Pairings")
    by_name = {player.name: player for player in run.league.players}
    latest = re.split(r"\*\*Round \d+\*\*", run.heard("Pairings", shown).text)[-1]
    run.said.pop()  # nobody was told this
    boards = [NAME.findall(line) for line in latest.splitlines() if "half-point" not in line]
    return [{by_name[name] for name in names} for names in boards if names]


async def pair_a_round(run, cup, command, taken_back=()):
    answer = await run.agree(await run.type(command, tournament=cup.name))
    if answer.private:
        assert "Too few are left" in answer
        assert cup.rests or cup.withdrawn
        await call_off(run, cup)
        return
    cup.take_back(taken_back)
    if any("no legal pairing" in text for text in run.said[-2:]):
        assert cup.round >= 1
        cup.rounds = cup.round
    else:
        cup.pair(run.league.today, await published(run, cup))


async def pair(run):
    for cup in running(run):
        if cup.started and not cup.wants_a_round():
            continue
        if len(cup.active) < max(cup.field_sizes[0], 0 if cup.started else cup.rounds + 1):
            await call_off(run, cup)
            continue
        command = "tournament next" if cup.started else "tournament start"
        cup.ratings = cup.ratings or {p: run.league.ratings()[p] for p in cup.entrants}
        if isinstance(cup, Swiss):
            await pair_a_round(run, cup, command)
        else:
            await run.do(command, tournament=cup.name)
            cup.start([p for p in run.league.players if p in cup.entrants], run.league.today)


async def withdraw_or_return(run):
    """A moderator can take back even a withdrawal that ended the tournament."""
    ended = [cup for cup in run.league.tournaments[-3:] if cup.finished and cup.withdrawn]
    ended = [cup for cup in ended if not cup.ended]
    if not (cups := [cup for cup in running(run) if cup.entrants] + ended):
        return None
    cup = run.pick(cups)
    going = cup.running and run.sometimes(0.3)
    player = run.pick((going and cup.active) or list(cup.withdrawn) or cup.entrants)
    options = {"player": player.name, "tournament": cup.name}
    if player.retired:
        return None
    if player in cup.withdrawn:
        if player.person and cup.was_played_on(player):
            answer = await run.type("tournament enter", player.person, tournament=cup.name)
            assert "Only a moderator" in answer
        await run.do("tournament enter", **options)
        cup.put_back(player)
    elif not cup.started or cup.is_still_in(player):
        await run.do("tournament withdraw", **options)
        cup.withdraw(player, "withdrew")
    return withdraw_or_return if run.sometimes(0.3) else None


async def call_off(run, cup):
    await run.do("tournament cancel", tournament=cup.name)
    cup.cancelled = True


async def cancel(run):
    if cups := running(run):
        await call_off(run, run.pick(cups))


STEPS = {create: 3, pair: 3, withdraw_or_return: 1.2, cancel: 0.3}
