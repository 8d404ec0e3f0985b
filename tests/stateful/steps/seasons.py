"""Rules, seasons and the clock."""

from tests.stateful.model.entries import Game
from tests.stateful.model.tables import CARRIED
from tests.stateful.model.tiebreaks import TIEBREAKS
from tests.stateful.run import NAME

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60


async def change_rules(run):
    pick = run.pick
    changes = {"k": run.chance.randint(1, 100), "divisor": run.chance.randint(100, 1000)}
    changes |= {"win": pick([1, 2]), "draw": pick([0.5, 1]), "min_games": pick([0, 0, 2])}
    changes |= {"newcomer_k": pick([50, 99]), "newcomer_games": pick([0, 3])}
    await run.do("league rules", **changes)
    run.league.seasons[-1].rules |= changes


async def change_places(run):
    places = run.pick([(), (10, 6, 3), (5,), (4, 2.5, 2.5, 1, 0.5), (3, 0)])
    if places != run.league.seasons[-1].rules["places"]:
        await run.do("league rules", places=", ".join(map(str, places)) or "none")
        run.league.seasons[-1].rules["places"] = places


async def change_tiebreaks(run):
    order = run.chance.sample(TIEBREAKS, 2)
    run.heard(f"tie-breaks {order}", await run.club.use_tiebreaks(*order))
    run.league.seasons[-1].rules["tiebreaks"] = order


async def change_order(run):
    run.league.by = "rating" if run.league.by == "points" else "points"
    await run.type("league settings", by=run.league.by)


async def change_inactivity(run):
    run.league.inactive_days = run.pick([0, 1, 3, 10])
    await run.type("league settings", inactive_days=run.league.inactive_days)


async def restart(run):
    await run.club.restart()
    return wait


async def close(run):
    league = run.league
    if any(isinstance(entry, Game) for entry in league.counting(league.open)):
        carry = run.pick(CARRIED)
        answer = await run.do("season close", ratings=carry)
        named = "".join(line for line in answer.text.splitlines() if "left out for good" in line)
        assert set(NAME.findall(named)) == {p.name for p in league.left_out() if not p.retired}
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
    await run.wait((12 * DAY if run.sometimes(0.08) else span) + 1)


STEPS = {change_rules: 0.7, change_tiebreaks: 1.5, close: 1.2, reopen: 1, wait: 6}
STEPS |= {change_order: 0.8, change_inactivity: 0.8, restart: 0.4, change_places: 1}
