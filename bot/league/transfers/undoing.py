"""Taking an import back: what it brought, and what it changed."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.league import ledger, rights
from bot.league.games import corrections
from bot.league.tournaments import pairings
from bot.league.transfers import rows
from bot.store import audit, leagues, log, players, standings
from bot.store.context import Context
from bot.store.entry import Entry, Position
from bot.store.importing import imports, revisions, sheet_rows
from bot.store.importing.imports import Import
from bot.store.importing.revisions import Kind
from bot.store.importing.sheet_rows import SheetRow
from bot.store.people import identity
from core.refusal import Refusal
from core.replay import Totals
from core.sides import Seat
from core.words import _


class Undone(NamedTuple):
    entries: int
    players: int
    corrections: int = 0
    whole_league: bool = False


def undo(ctx: Context, wanted: int | None) -> Undone:
    """With no id, the latest import."""
    rights.need_moderator(ctx, _("Only a moderator can undo an import."))
    found = [old for old in imports.every(ctx) if wanted in (None, old.id)]
    if not found:
        raise Refusal(_("There is no such import to undo. It may have been undone already."))
    old, everyone = found[-1], players.count(ctx)
    if old.whole_league:
        if imports.has_grown(ctx, old) or everyone > len(old.players):
            raise Refusal(_("The league has grown since. To start again, use `/league delete`."))
        undone = Undone(ctx.entries, everyone, whole_league=True)
        leagues.empty(ctx)
    else:
        undone = _take_back(ctx, old)
    audit.note(
        ctx, "unimport", detail={"results": [undone.entries, 0], "players": [undone.players, 0]}
    )
    ctx.ask_first(undone)
    return undone


def _take_back(ctx: Context, old: Import) -> Undone:
    order = dict(revisions.of(ctx, old.id, Kind.order))
    numbers, reach = list(order), list[Position]()
    for number, (_change, was, *_rest) in revisions.of(ctx, old.id, Kind.game):
        numbers.append(number)
        reach = [min([*reach, Position(*was[:2])])]
    reach += (
        at._replace(sequence=0) if order else at
        for at in log.earliest(ctx, numbers, imports.spans(old))
    )
    reach += _put_back_players(ctx, old)
    ids, removed, restored = identity.merges(ctx.db), 0, 0
    if reach:
        with ledger.rewriting(ctx, min(reach), totals_only=not ctx.confirming):
            removed = imports.remove_entries(ctx, old)
            _put_back_order(ctx, order)
            games = revisions.of(ctx, old.id, Kind.game)
            restored = sum(
                _put_back_game(ctx, number, record, ids)
                for number, record in games
                if not _hand_on(ctx, old, number, record)
            )
    _put_back_rows(ctx, old)
    _forget_spellings(ctx, old, ids)
    identity.remove_unused(ctx, dict(revisions.of(ctx, old.id, Kind.player)))
    imports.remove(ctx, old)
    left = identity.remove_unused(ctx, old.players)
    _hand_over(ctx, old)
    return Undone(removed, left, restored)


def _entry(values: Sequence[Any]) -> Entry:
    return Entry(*values)._replace(seats=tuple(Seat(*seat) for seat in values[-1]))


def _put_back_players(ctx: Context, old: Import) -> list[Position]:
    """Unless the name has been erased or taken. Returns where their totals begin."""
    reach = []
    for player, (change, rating, joined, retired) in list(revisions.of(ctx, old.id, Kind.player)):
        dropping = audit.by_id(ctx, change)
        name = dropping.detail.get("name", [""])[0] if dropping else ""
        if name and not players.by_name(ctx, name) and joined <= ctx.season:
            back = players.add(ctx, name, None, rating, 0, player)
            standings.save(ctx, ctx.season, {player: Totals(rating, listed=True)})
            players.save(ctx, back._replace(joined=joined, retired=retired))
            players.add_alias(ctx, player, name, in_a_file=True)
            reach += [Position(joined)] if joined < ctx.season else []
    return reach


def _put_back_game(
    ctx: Context, number: int, record: Sequence[Any], ids: Mapping[int, int]
) -> bool:
    """Unless it has been changed again since."""
    change, *versions, note = record
    was, became = (rows.renamed(_entry(version), ids) for version in versions)
    now, audited = log.by_number(ctx, number), audit.by_id(ctx, change)
    if not (now and rows.are_same(now, became) and bool(now.void) == bool(became.void)):
        return False
    erased = {p.id for p in players.by_ids(ctx, now.players) if p.erased}
    if len(set(players.by_ids(ctx, was.players))) < len(was.players) or not erased <= set(
        was.players
    ):
        return False
    new = now._replace(forfeit=was.forfeit, void=was.void, **was.result._asdict())
    new = ledger.redated(
        ctx, new.between(was.lineup, was.places)._replace(season=was.season), was.day
    )
    if audited and note == rows.checksum(now.note):
        new = new._replace(note=audited.detail.get("note"))
    corrections.overwrite(ctx, "unimport_edit", now, new, None)
    pairings.after_correction(ctx, now, new)
    return True


def _hand_on(ctx: Context, old: Import, number: int, record: Sequence[Any]) -> bool:
    """A game that a later import changed again will go all the way back when that is undone."""
    if not (later := revisions.next_of(ctx, old.id, Kind.game, number)):
        return False
    heir, (change, was, *rest) = later
    if rows.are_same(_entry(was), _entry(record[2])):
        revisions.replace(ctx, heir, Kind.game, number, [change, record[1], *rest])
        dropped = revisions.of(ctx, old.id, Kind.player)
        revisions.add(
            ctx, heir, Kind.player, [own for own in dropped if own[0] in _entry(record[1]).players]
        )
    return True


def _forget_spellings(ctx: Context, old: Import, ids: Mapping[int, int]) -> None:
    """Those that a moderator said were somebody's, perhaps by mistake."""
    joined = {
        (ids.get(player, player), name)
        for _at, (player, name) in revisions.of(ctx, old.id, Kind.alias)
    }
    for player, name, _in_a_file in players.aliases(ctx) if joined else ():
        if (player, rows.checksum(name)) in joined:
            players.remove_alias(ctx, player, name)


def _put_back_order(ctx: Context, were: Mapping[int, int]) -> None:
    """If a later import has taken some of their places, they swap among those that they have."""
    if now := log.sequences(ctx, were):
        places = {were[number] for number in now}
        if log.has_sequence(ctx, places - set(now.values())):
            places = set(now.values())
        log.set_sequences(
            ctx, dict(zip(sorted(now, key=were.__getitem__), sorted(places), strict=True))
        )


def _put_back_rows(ctx: Context, old: Import) -> None:
    for number, was in revisions.of(ctx, old.id, Kind.row):
        if later := revisions.next_of(ctx, old.id, Kind.row, number):
            revisions.replace(ctx, later[0], Kind.row, number, was)
        elif log.by_number(ctx, number):
            sheet_rows.remove(ctx, number)
            sheet_rows.save(
                ctx.db, ctx.league, [SheetRow(*was)._replace(game=_entry(was[-1]))] if was else []
            )


def _hand_over(ctx: Context, old: Import) -> None:
    """Those who stay for a later import's sake go with that one."""
    ids = identity.merges(ctx.db)
    here = players.names(ctx, (ids.get(player, player) for player in old.players))
    staying = [player for player in old.players if ids.get(player, player) in here]
    for later in imports.every(ctx) if staying else ():
        if later.id > old.id:
            imports.save(ctx, later._replace(players=list(dict.fromkeys(later.players + staying))))
