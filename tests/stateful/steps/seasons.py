"""Rules, seasons and the clock."""

from tests.stateful.model.entries import Game
from tests.stateful.model.tables import CARRIED
from tests.stateful.model.tiebreaks import TIEBREAKS

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60


async def change_rules(run):
    pick = run.pick
    changes = {"k": run.chance.randint(1, 100), "divisor": run.chance.randint(100, 1000)}
    changes |= {"win": pick([1, 2]), "draw": pick([0.5, 1]), "min_games": pick([0, 0, 2])}
    changes |= {"newcomer_k": pick([50, 99]), "newcomer_games": pick([0, 3])}
    await run.do("league rules", **changes)
    run.league.seasons[-1].rules |= changes


async def change_tiebreaks(run):
    order = run.chance.sample(TIEBREAKS, 2)
    run.heard(f"tie-breaks {order}", await run.club.use_tiebreaks(*order))
    run.league.seasons[-1].rules["tiebreaks"] = order


async def close(run):
    league = run.league
    if any(isinstance(entry, Game) for entry in league.counting(league.open)):
        carry = run.pick(CARRIED)
        await run.do("season close", ratings=carry)
        league.close(carry)
        return reopen if run.sometimes(0.2) else None
    return None


async def reopen(run):
    if run.league.open and not run.league.counting(run.league.open):
        await run.do("season close", undo=True)
        run.league.reopen()


async def wait(run):
    # The odd second keeps clear of the very moment at which something expires.
    span = run.pick([7 * MINUTE, 45 * MINUTE, 2 * HOUR, 11 * HOUR, DAY, 3 * DAY])
    await run.club.env.advance_time(span + 1)


STEPS = {change_rules: 0.7, change_tiebreaks: 1.5, close: 1.2, reopen: 1, wait: 5}
