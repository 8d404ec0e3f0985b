"""Bringing a file's games or players into the league, and taking them out again."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.files.reading import Reading, Row
from bot.league import ledger, rights, standings
from bot.league.asking import ask_first
from bot.league.players import joining
from bot.league.standings import Table
from bot.store import audit, imports, leagues, players
from bot.store.context import Context
from bot.store.imports import Import, Key
from bot.store.log import Entry, Kind
from bot.store.standings import Order
from core.elo import WIN
from core.names import person_key
from core.rankings import Ranking
from core.refusal import Refusal

TOP_ROWS = 5
ALIKE, MOST_ALIKE, MOST_COMPARED = 80, 5, 1000


@dataclass
class ImportSummary:
    """What an import does, or would do."""

    games: int = 0
    players: int = 0
    known: int = 0  # rows that an earlier import brought, or listed players who are here already
    twins: int = 0  # new games that match one recorded by hand
    problems: list[tuple[int, Refusal]] = field(default_factory=list)
    alike: list[tuple[str, str]] = field(default_factory=list)
    read_as: list[tuple[str, str]] = field(default_factory=list)  # an old name, and today's
    top: Table | None = None
    id: int = 0


class Undone(NamedTuple):
    entries: int
    players: int
    whole_league: bool = False


def bring(ctx: Context, reading: Reading, *, rehearsal: bool) -> ImportSummary:
    """A rehearsal leaves the totals right and may leave out the log, so it must be rolled back."""
    summary = ImportSummary()
    ids = _known_players(ctx, reading.names, summary)
    fresh = _fresh_games(ctx, reading, ids, summary)
    listed = [player for player in reading.points if not ids[player]]
    summary.known += len(reading.points) - len(listed)

    wanted = dict.fromkeys([*listed, *(player for _, _, row in fresh for player in row[1:3])])
    newcomers = [player for player in wanted if not ids[player]]
    summary.alike = _alike(ctx, [reading.names[player] for player in newcomers])
    default = ctx.settings.default_rating
    people = [(reading.names[p], None, reading.ratings.get(p, default)) for p in newcomers]
    for player, enrolled in zip(newcomers, joining.enrol(ctx, *people), strict=True):
        ids[player] = enrolled.id
    for player in wanted:
        players.add_alias(ctx, ids[player], reading.names[player], in_a_file=True)

    drafts = _drafts(ctx, fresh, ids)
    summary.games, summary.players = len(drafts), len(newcomers)
    summary.twins = _twins(ctx, drafts)
    for player in listed:
        if points := reading.points[player]:
            entry = ledger.draft(ctx, Kind.adjustment, ids[player])
            drafts.append(entry._replace(points=points, note=joining.CARRIED))
    added, _ = ledger.add(ctx, *drafts, rehearsal=rehearsal) if drafts else ([], [])
    if not rehearsal and (added or newcomers):
        keys = [(ids[row[1]], ids[row[2]], day * own, *row[3]) for day, own, row in fresh]
        summary.id = remember(ctx, added, [ids[p] for p in newcomers], keys, whole_league=False)
    summary.top = top(ctx)
    return summary


def top(ctx: Context) -> Table:
    return standings.table(ctx, Order.points, Ranking.competition, size=TOP_ROWS)


def remember(
    ctx: Context, added: list[Entry], newcomers: list[int], keys: list[Key], *, whole_league: bool
) -> int:
    games = [entry.number for entry in added if entry.is_game]
    adjustments = [-entry.number for entry in added if not entry.is_game]
    first, second = ((min(n, default=1), max(n, default=0)) for n in (games, adjustments))
    audit.note(
        ctx, "import", detail={"games": [None, len(games)], "players": [None, len(newcomers)]}
    )
    return imports.add(ctx, Import(0, whole_league, first, second, newcomers), keys)


def _known_players(ctx: Context, names: list[str], summary: ImportSummary) -> list[int]:
    """Each name's player, or 0. A name that a file has used goes on meaning the same person."""
    everyone = players.everyone(ctx)
    current = {player.id: player.name for player in everyone if not player.erased}
    aliases = players.aliases(ctx)
    by_key = {person_key(name): player for player, name, in_a_file in aliases if not in_a_file}
    by_key |= {person_key(name): player for player, name in current.items()}
    by_key |= {person_key(name): player for player, name, in_a_file in aliases if in_a_file}
    erased = {person_key(p.name): p.id for p in everyone if p.erased}
    ids = [(by_key.get(key := person_key(name)) or erased.get(key, 0)) for name in names]
    summary.read_as = [
        (name, current[player])
        for name, player in zip(names, ids, strict=True)
        if player in current and person_key(name) != person_key(current[player])
    ]
    return ids


def _either_way(key: Key) -> Key:
    a, b, day, outcome, score_a, score_b = key
    turned = b, a, day, WIN - outcome, score_b, score_a
    return key if (a, outcome) < (b, WIN - outcome) else turned


def _fresh_games(
    ctx: Context, reading: Reading, ids: list[int], summary: ImportSummary
) -> list[tuple[int, bool, Row]]:
    """Identical rows are rematches, so each game imported before accounts for one row."""
    if not any(ids):
        return reading.games
    earlier = Counter(map(_either_way, imports.keys(ctx)))
    fresh = []
    for game in reading.games:
        day, own, (number, a, b, result, *_) = game
        if earlier.get(key := _either_way((ids[a], ids[b], day * own, *result))):
            earlier[key] -= 1
            summary.known += 1
        elif ids[a] and ids[a] == ids[b]:
            both = reading.names[a], reading.names[b]
            summary.problems.append((number, Refusal("{} and {} are one player here.", *both)))
        else:
            fresh.append(game)
    return fresh


def _drafts(ctx: Context, games: list[tuple[int, bool, Row]], ids: list[int]) -> list[Entry]:
    usual = ledger.draft(ctx, Kind.game, 0)
    by, at, game, make = usual.entered_by, usual.entered_at, Kind.game.value, Entry._make
    seasons = {day: usual.season for day, _, _ in games}
    for day in seasons:
        if day < ctx.first_day:
            seasons[day] = ledger.draft(ctx, Kind.game, 0, date.fromordinal(day)).season
    return [
        make(
            (
                seasons[day],
                day,
                0,
                0,
                game,
                ids[a],
                ids[b],
                *result,
                forfeit,
                0,
                0,
                note,
                by,
                at,
                0,
                0,
                0,
                0,
            )
        )
        for day, _, (_, a, b, result, forfeit, note, _) in games
    ]


def _twins(ctx: Context, drafts: list[Entry]) -> int:
    if not (drafts and ctx.entries):
        return 0
    by_hand = imports.played_between(ctx, drafts[0].day, drafts[-1].day)
    recorded = Counter(_either_way(key)[:4] for key in by_hand)
    new: Iterable[Key] = ((e.a, e.b or 0, e.day, e.outcome, None, None) for e in drafts if recorded)
    return (recorded & Counter(_either_way(key)[:4] for key in new)).total()


def _alike(ctx: Context, new_names: list[str]) -> list[tuple[str, str]]:
    """New names that may be another spelling of somebody."""
    names = [player.name for player in players.everyone(ctx)]
    keys = [" ".join(sorted(person_key(name).split())) for name in [*names, *new_names]]
    names += new_names
    new = islice(range(len(names) - len(new_names), len(names)), MOST_COMPARED)
    nearest = partial(process.extractOne, scorer=fuzz.ratio, score_cutoff=ALIKE)
    pairs = [(n[1], names[n[2]], names[i]) for i in new if (n := nearest(keys[i], keys[:i]))]
    return [(old, new) for _, old, new in sorted(pairs, key=lambda pair: -pair[0])[:MOST_ALIKE]]


def undo(ctx: Context, identity: int | None) -> Undone:
    """With no id, the latest import."""
    rights.need_moderator(ctx, "undo an import")
    found = [old for old in imports.every(ctx) if identity in (None, old.id)]
    if not found:
        raise Refusal("There is no such import to undo. It may have been undone already.")
    old, everyone = found[-1], players.count(ctx)
    if old.whole_league:
        if imports.has_grown(ctx, old) or everyone > len(old.players):
            raise Refusal("The league has grown since. To start again, use `/league delete`.")
        undone = Undone(ctx.entries, everyone, whole_league=True)
        leagues.empty(ctx)
    else:
        with ledger.rewriting(ctx, ledger.BEGINNING):
            undone = Undone(*imports.remove(ctx, old))
    audit.note(
        ctx, "unimport", detail={"results": [undone.entries, 0], "players": [undone.players, 0]}
    )
    ask_first(ctx, undone)
    return undone
