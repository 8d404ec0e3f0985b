"""A whole club night at once: all of it or none."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.league import entries, finding, ledger, rights
from bot.league.asking import Unconfirmed, ask_first
from bot.league.days import check_day
from bot.league.entries import Game, Moved
from bot.league.games import recording
from bot.league.tournaments import pairings
from bot.league.tournaments.status import TournamentStatus, find_status
from bot.store import tournaments
from bot.store.context import Context
from bot.store.log import Kind
from bot.store.players import Player
from bot.store.tournaments import StoredPairing
from core.lines import readings, without_forfeit
from core.refusal import Refusal
from core.results import Result

LONGEST_LINE = 200


@dataclass(frozen=True)
class BulkPreview:
    text: str
    date: str
    games: list[Game] = field(default_factory=list)
    problems: list[tuple[int, Refusal]] = field(default_factory=list)  # line 0 is the date
    twins: list[int] = field(default_factory=list)  # the same results, entered a moment ago
    filled: dict[int, StoredPairing] = field(default_factory=dict)  # by the game's place in `games`


class Entered(NamedTuple):
    games: list[Game]
    filled: dict[int, StoredPairing]
    moved: Moved
    statuses: list[TournamentStatus]


def record(ctx: Context, text: str, date: str) -> Entered:
    rights.need_moderator(ctx, "record games")
    night, day, drafts = BulkPreview(text, date), None, []
    try:
        day = check_day(date, ctx.today)
    except Refusal as refusal:
        night.problems.append((0, refusal))
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            try:
                rest, forfeit = without_forfeit(line)
                a, b, result = _read(ctx, rest)
                draft = ledger.draft(ctx, Kind.game, a.id, day)
                draft = draft._replace(b=b.id, forfeit=forfeit, **result._asdict())
                if len(pairings.candidates(ctx, draft)) > 1:
                    raise Refusal("That could be in two tournaments. Use `/record` for it.")
                drafts.append(draft)
            except Refusal as refusal:
                night.problems.append((number, refusal))
    if not (drafts or night.problems):
        raise Refusal("The form was empty. Type a game on each line.")
    night.games.extend(entries.named(ctx, drafts))
    if night.problems:
        raise Unconfirmed(night, ctx)
    night.twins.extend(filter(None, (recording.twin_of(ctx, draft) for draft in drafts)))
    added, moves = ledger.add(ctx, *drafts)
    for index, game in enumerate(added):
        for pairing in pairings.candidates(ctx, game):
            tournaments.fulfil(ctx, pairing.id, game.number)
            night.filled[index] = pairing
    ask_first(ctx, night)
    statuses = [
        find_status(ctx, tournament) for tournament in {f.tournament for f in night.filled.values()}
    ]
    return Entered(entries.named(ctx, added), night.filled, entries.moved(ctx, moves), statuses)


def _read(ctx: Context, line: str) -> tuple[Player, Player, Result]:
    ways = list(readings(line)) if len(line) <= LONGEST_LINE else []
    if not ways:
        raise Refusal("I cannot read {}. Try Ana beat Ben, Ana 3-1 Ben or Ana Ben draw.", line)
    found = [(finding.look_up(ctx, a), finding.look_up(ctx, b), r) for a, b, r in ways]
    whole = {(a, b, result) for a, b, result in found if a and b}
    if len(whole) > 1:
        raise Refusal("{} can be read in two ways. Put the score between the names.", line)
    if not whole:
        # Refuse by the reading that came closest, to name the one player who is unknown.
        closest = max(range(len(ways)), key=lambda way: any(found[way][:2]))
        finding.find_opponents(ctx, *ways[closest][:2])
    a, b, result = whole.pop()
    if result is None:
        raise Refusal("The words and the score disagree.")
    finding.check_playing(*finding.check_opponents(a, b))
    return a, b, result
