"""Joining, leaving, and what moderators do to players."""

import re

from tests.stateful.model.entries import Adjustment, Player
from tests.stateful.run import MOST_PLAYERS


async def join(run):
    league = run.league
    if len(run.playing()) >= MOST_PLAYERS:
        return
    player = Player(next(run.names), run.chance.randint(1000, 2000), league.open, league.today)
    if run.sometimes(0.65):
        player.person = run.club.person(player.name)
        if league.by == "rating" and player.rating != 1500:
            assert (await run.type("join", player.person, rating=player.rating)).private
            player.rating = 1500
        await run.do("join", player.person, rating=player.rating)
    else:
        await run.do("join", name=player.name, rating=player.rating, points=2.5)
        league.log(Adjustment(league.today, player, points=2.5))
    league.players.append(player)


async def adjust(run):
    [player] = run.anyone()
    amounts = {"points": run.pick([-2, 0.5]), "rating": run.chance.randint(-50, 50)}
    answer = await run.do("player adjust", player=player.name, reason="x", **amounts)
    run.league.log(entry := Adjustment(run.league.today, player, **amounts))
    run.buttons.append((answer, entry))


async def undo_an_adjustment(run):
    if run.buttons:
        message, entry = run.buttons.pop(run.chance.randrange(len(run.buttons)))
        answer = await run.press(message, "Restore" if entry.void else "Undo")
        entry.void = not entry.void
        run.buttons.append((answer, entry))


async def edit_a_player(run):
    [player] = run.anyone()
    old, player.name, player.rating = player.name, next(run.names), run.chance.randint(900, 999)
    await run.do("player edit", player=old, name=player.name, rating=player.rating)


async def leave(run):
    player = run.pick(run.playing())
    if player.person and run.sometimes(0.7):
        await run.do("leave", player.person)
        run.league.retire(player, "left")
    else:
        await run.do("player retire", player=player.name)
        run.league.retire(player, "by a moderator")
    return come_back if run.sometimes(0.4) else None


async def come_back(run):
    away = [player for player in run.league.players if player.retired and not player.erased]
    if not away:
        return
    player = run.pick(away)
    if player.retired == "left":
        await run.do("join", player.person)
    else:
        if player.person:
            assert (await run.type("join", player.person)).private
        await run.do("player edit", player=player.name, retired=False)
    run.league.bring_back(player)


async def merge(run):
    gone, kept = run.anyone(2)
    shared = [c for c in run.league.tournaments if c.has_played(gone) and c.has_played(kept)]
    options = {"player": gone.name, "into": kept.name}
    if (gone.person and kept.person) or not all(cup.cancelled for cup in shared):
        refusal = await run.type("player merge", **options)
        assert (refusal.private, refusal.buttons) == (True, [])
    else:
        await run.do("player merge", **options)
        run.league.merge(gone, kept)


async def erase(run):
    [player] = run.anyone()
    answer = await run.agree(await run.type("player erase", player=player.name))
    run.league.retire(player, "by a moderator")
    player.name, player.erased, player.person = re.search(r"Erased \d+", answer.text)[0], True, None
    reports = run.league.reports
    reports.made = [report for report in reports.made if player not in report.game.players]


STEPS = {join: 1.5, adjust: 1, undo_an_adjustment: 0.7, edit_a_player: 0.7}
STEPS |= {leave: 1.5, come_back: 2, merge: 1.5, erase: 0.4}
