"""Bringing a file's games or players into the league, and taking them out again."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.files.reading import Reading, Row
from bot.league import ledger, rights, standings
from bot.league.games import entering
from bot.league.games.entering import Offers, Plan
from bot.league.players import joining
from bot.league.standings import Table
from bot.store import audit, imports, leagues, players
from bot.store.context import Context
from bot.store.entry import Entry, Kind
from bot.store.imports import Import, Key
from core.names import person_key
from core.rankings import Ranking
from core.refusal import Refusal
from core.results import Result
from core.words import _

TOP_ROWS = 5
ALIKE, MOST_ALIKE, MOST_COMPARED = 80, 5, 1000


@dataclass
class ImportSummary:
    """What an import does, or would do."""

    games: int = 0
    players: int = 0
    known: int = 0  # rows that an earlier import brought, or listed players who are here already
    plan: Plan | None = None
    offers: Offers | None = None
    retired: list[str] = field(default_factory=list)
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

    wanted = dict.fromkeys([*listed, *(player for _day, _own, row in fresh for player in row[1:3])])
    newcomers = [player for player in wanted if not ids[player]]
    summary.alike = _alike(ctx, [reading.names[player] for player in newcomers])
    default = ctx.settings.default_rating
    people = [(reading.names[p], None, reading.ratings.get(p, default)) for p in newcomers]
    for player, enrolled in zip(newcomers, joining.enrol(ctx, *people), strict=True):
        ids[player] = enrolled.id
    # History is no sign of life, so those who come with games are judged by their dates.
    players.set_since(ctx, {ids[p]: 0 for p in newcomers if p not in reading.points})
    for player in wanted:
        players.add_alias(ctx, ids[player], reading.names[player], in_a_file=True)

    undated = {index for index, (_day, own, _row) in enumerate(fresh) if not own}
    plan = entering.plan(ctx, _drafts(ctx, fresh, ids), undated=undated)
    summary.games, summary.players, summary.plan = len(fresh), len(newcomers), plan
    summary.retired = _retired(ctx, {ids[player] for player in wanted})
    added = entering.enter(ctx, plan, rehearsal=rehearsal) if fresh else []
    for pairing in plan.fills.values():
        ctx.touched.tournaments.add(pairing.tournament)
    if fresh:
        summary.offers = entering.offers(ctx, added or [*plan.drafts], list(plan.offers.values()))
    carried = [
        ledger.draft(ctx, Kind.carried, ids[player])._replace(points=reading.points[player])
        for player in listed
        if reading.points[player]
    ]
    added += ledger.add(ctx, carried) if carried else []
    if not rehearsal and (added or newcomers):
        keys = [
            (ids[row[1]], ids[row[2]], day if own else 0, *row[3][:3]) for day, own, row in fresh
        ]
        summary.id = remember(ctx, added, [ids[p] for p in newcomers], keys, whole_league=False)
    summary.top = top(ctx)
    return summary


def _retired(ctx: Context, ids: set[int]) -> list[str]:
    """A file is history, so it may have games of those who have left since."""
    return [p.name for p in players.everyone(ctx) if p.retired and p.id in ids]


def top(ctx: Context) -> Table:
    return standings.table(ctx, None, Ranking.competition, size=TOP_ROWS)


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
    turned = b, a, day, Result(outcome).swapped().outcome, score_b, score_a
    return key if (a, outcome) < (b, turned[3]) else turned


def _fresh_games(
    ctx: Context, reading: Reading, ids: list[int], summary: ImportSummary
) -> list[tuple[int, bool, Row]]:
    """Identical rows are rematches, so each game imported before accounts for one row."""
    if not any(ids):
        return reading.games
    earlier = Counter(map(_either_way, imports.keys(ctx)))
    fresh = []
    for game in reading.games:
        day, own, (number, a, b, result, *_rest) = game
        if earlier.get(key := _either_way((ids[a], ids[b], day if own else 0, *result[:3]))):
            earlier[key] -= 1
            summary.known += 1
        elif ids[a] and ids[a] == ids[b]:
            one = Refusal(
                _("{a} and {b} are one player here. Take out that row."),
                a=reading.names[a],
                b=reading.names[b],
            )
            summary.problems.append((number, one))
        else:
            fresh.append(game)
    return fresh


def _drafts(ctx: Context, games: list[tuple[int, bool, Row]], ids: list[int]) -> list[Entry]:
    game, by, at = Kind.game.value, ctx.caller.account, ctx.moment
    seasons = {
        day: ctx.season if ctx.season == 1 else ledger.seasons_covering(ctx, day)[-1]
        for day in {day for day, _own, _row in games}
    }
    return [
        Entry(seasons[day], day, 0, 0, game, ids[a], ids[b], *result, forfeit, 0, 0, note, by, at)
        for day, _own, (_row, a, b, result, forfeit, note, _date) in games
    ]


def _alike(ctx: Context, new_names: list[str]) -> list[tuple[str, str]]:
    """New names that may be another spelling of somebody."""
    names = [player.name for player in players.everyone(ctx)]
    keys = [" ".join(sorted(person_key(name).split())) for name in [*names, *new_names]]
    names += new_names
    new = islice(range(len(names) - len(new_names), len(names)), MOST_COMPARED)
    nearest = partial(process.extractOne, scorer=fuzz.ratio, score_cutoff=ALIKE)
    pairs = [(n[1], names[n[2]], names[i]) for i in new if (n := nearest(keys[i], keys[:i]))]
    return [
        (old, new) for _score, old, new in sorted(pairs, key=lambda pair: -pair[0])[:MOST_ALIKE]
    ]


def undo(ctx: Context, identity: int | None) -> Undone:
    """With no id, the latest import."""
    rights.need_moderator(ctx, _("Only a moderator can undo an import."))
    found = [old for old in imports.every(ctx) if identity in (None, old.id)]
    if not found:
        raise Refusal(_("There is no such import to undo. It may have been undone already."))
    old, everyone = found[-1], players.count(ctx)
    if old.whole_league:
        if imports.has_grown(ctx, old) or everyone > len(old.players):
            raise Refusal(_("The league has grown since. To start again, use `/league delete`."))
        undone = Undone(ctx.entries, everyone, whole_league=True)
        leagues.empty(ctx)
    else:
        with ledger.rewriting(ctx, ledger.BEGINNING):
            undone = Undone(*imports.remove(ctx, old))
    audit.note(
        ctx, "unimport", detail={"results": [undone.entries, 0], "players": [undone.players, 0]}
    )
    ctx.ask_first(undone)
    return undone
