"""Tournaments in a league's file."""

from datetime import date

from bot.files import archive
from bot.league.tournaments import brackets
from bot.league.tournaments.deadlines import Told
from bot.league.tournaments.entrants import most_entrants
from bot.store import tournaments
from bot.store.context import Context
from bot.store.tournaments import NewPairing
from core.names import check_name
from core.refusal import Refusal
from core.tournaments import bracket
from core.tournaments.table import BYE, Entrant
from core.words import _


def pack(ctx: Context, t: tournaments.Tournament) -> archive.Tournament:
    rests = tournaments.rests(ctx, t.id)
    entrants = [
        archive.Entrant(*e, [n for player, n in rests if player == e.player])
        for e in tournaments.load(ctx, t).entrants
    ]
    pairings = [
        archive.Pairing(
            p.round,
            p.a,
            p.b or None,
            date.fromordinal(p.published) if p.published else None,
            bool(p.a_out),
            bool(p.b_out),
            p.game,
            p.slot,
            p.through,  # type: ignore[arg-type]
            date.fromordinal(p.opened) if p.opened else None,
        )
        for p in tournaments.as_stored(ctx, t.id)
    ]
    return archive.Tournament(
        t.name,
        t.format,
        t.rules,
        t.rounds,
        t.state.value,
        entrants,
        pairings,
        bool(t.third_place),
        t.days,
    )


def unpack(ctx: Context, t: archive.Tournament, ids: dict[int, int], numbers: set[int]) -> None:
    entered = {entrant.player for entrant in t.entrants}
    if not (
        entered <= ids.keys()
        and len(entered) <= most_entrants(t.format)
        and t.rules.loss >= 0
        and (not (t.format.is_bracket and t.rounds) or _has_seeds(t))
        and all(p.a in entered and p.b in entered | {None} and p.a != p.b for p in t.pairings)
    ):
        raise Refusal(
            _("That league file is damaged: a tournament has impossible players. Export it again.")
        )
    name = check_name(t.name, full=True)
    new = tournaments.Tournament(0, name, t.format, t.rules, t.rounds, tournaments.State(t.state))
    new = tournaments.save(
        ctx, new._replace(third_place=t.third_place, days=t.days, channel=ctx.dialog.channel)
    )
    identity = new.id
    entrants = [Entrant(ids[e.player], e.rating, e.withdrawn, e.seed) for e in t.entrants]
    tournaments.save_entrants(ctx, identity, entrants)
    pairings = [
        NewPairing(
            p.round,
            ids[p.a],
            ids[p.b] if p.b else BYE,
            p.published.toordinal() if p.published else None,
            p.a_out,
            p.b_out,
            p.game if p.game and p.game in numbers else None,
            p.slot if t.format.is_bracket else None,
            p.through,
            p.opened.toordinal() if p.opened else None,
        )
        for p in t.pairings
    ]
    tournaments.add_pairings(ctx, identity, pairings)
    for player, number in ((ids[e.player], number) for e in t.entrants for number in e.rests):
        tournaments.set_rest(ctx, identity, player, number, rests=True)
    brackets.settle(ctx, new)
    tournaments.set_told(ctx, identity, tournaments.load(ctx, new).pairings, Told.paired)


def _has_seeds(t: archive.Tournament) -> bool:
    seeds = {entrant.seed for entrant in t.entrants if 0 < entrant.seed <= 2**t.rounds}
    return 2**t.rounds <= bracket.MOST_ENTRANTS and len(seeds) == len(t.entrants)
