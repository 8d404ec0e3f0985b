"""A knockout's places and its picture."""

from collections import Counter
from itertools import groupby

from bot.league.tournaments.status import TournamentStatus
from bot.views.picture import Box, Column, bracket_picture
from bot.views.reply import Attachment
from bot.views.rounds import column_text
from bot.views.text import rank_text
from core.numbers import halves_text
from core.tournaments.bracket import Part, Take, Tie
from core.tournaments.table import BYE, Placed
from core.words import _, pgettext

MOST_IN_A_COLUMN = 32


def places(status: TournamentStatus, placed: list[Placed]) -> list[list[str]]:
    sharing = Counter(row.rank for row in status.table)
    rows = [["#", pgettext("column", "Name")]]
    for row in placed:
        place = rank_text(row.rank, sharing[row.rank] > 1)
        still_in = row.rank == 1 and not status.finished
        rows.append(
            [pgettext("not yet knocked out", "in") if still_in else place, status.names[row.player]]
        )
    return rows


def _feeders(ties: list[Tie], tie: Tie) -> list[int]:
    """Past any slot that has no game."""
    found = []
    for take, number in tie.slot.sources:
        if take is Take.winner:
            found += _feeders(ties, ties[number]) if BYE in ties[number].players else [number]
    return found


def _box(status: TournamentStatus, number: int) -> Box:
    tie = status.ties[number]
    a, b = (status.names.get(player or BYE, "") for player in tie.players)
    scores, pairing = ("", ""), tie.pairing
    if pairing and pairing.result and pairing.result.score_a is not None:
        result = pairing.result if pairing.a == tie.players[0] else pairing.result.swapped()
        scores = halves_text(result.score_a or 0), halves_text(result.score_b or 0)
    winner = tie.players.index(tie.winner) if tie.winner else None
    return Box(number, (a, b), scores, winner, tuple(_feeders(status.ties, tie)))


def picture(status: TournamentStatus) -> Attachment:
    """A round too large to read is left to the Pairings button."""
    ties, t = status.ties, status.tournament
    games = [n for n, tie in enumerate(ties) if BYE not in tie.players]
    games = [n for n in games if ties[n].slot.part is not Part.replay or ties[n].pairing]
    games.sort(key=lambda n: (ties[n].slot.part.value, n))
    upper: list[Column] = []
    lower: list[Column] = []
    for (part, heading), numbers in groupby(
        games, lambda n: (ties[n].slot.part, column_text(t.shape, ties[n].slot))
    ):
        boxes = [_box(status, number) for number in numbers]
        section = lower if part is Part.losers else upper
        if part is Part.third_place and upper:
            upper[-1] = upper[-1]._replace(boxes=upper[-1].boxes + boxes)
        elif len(boxes) > MOST_IN_A_COLUMN:
            section.clear()
        else:
            section.append(Column(heading, boxes))
    alt = _("The bracket of {name}. The Pairings button lists the same games.").format(name=t.name)
    return bracket_picture(t.name, [section for section in (upper, lower) if section], alt)
