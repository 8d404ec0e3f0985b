"""Running a tournament: entries, pairings and their questions."""

from collections.abc import Sequence

from bot.league.paging import paged
from bot.league.tournaments.pairings import FRIENDLY, TournamentGame, WhichTournament
from bot.league.tournaments.running import Cancelling, Unpairable, Withdrawing
from bot.league.tournaments.status import TournamentStatus
from bot.store.tournaments import State, Tournament
from bot.views.reply import Button, Menu, Preview, Reply, page_note, pager, preview
from bot.views.text import counted, lines, names_text, plain, shorten
from core.elo import DRAW, LOSS, WIN
from core.numbers import halves_text
from core.tournaments.table import BYE, Pairing, sensible_rounds

PAIRING_ROWS = 20


def rules_text(t: Tournament) -> str:
    loss, draw, win = map(halves_text, t.rules.worth)
    rounds = f", {counted(t.rounds, 'round')}" * bool(t.rounds)
    order = f" Tie-breaks: {', '.join(t.rules.tiebreaks)}." * bool(t.rules.tiebreaks)
    return (
        f"{t.format[0].upper()}{t.format[1:]}{rounds}. Win {win}, draw {draw}, loss {loss}.{order}"
    )


def entry_form(status: TournamentStatus) -> Reply:
    t, names = status.tournament, [status.names[e.player] for e in status.crosstable.entrants]
    entered = f"**{counted(len(names), 'entrant')}:** {names_text(names, most=30)}"
    advice = f"For this many, {counted(sensible_rounds(len(names) or 1), 'round')} is sensible."
    return Reply(
        lines(
            rules_text(t),
            entered if names else "Nobody has entered yet.",
            advice * (status.crosstable.swiss and len(names) > 1),
        ),
        title=plain(t.name),
        footer="A moderator begins it with /tournament start.",
        controls=[
            Button("Enter", ("enter", t.id), "primary"),
            Button("Withdraw", ("withdraw_entry", t.id)),
        ],
    )


def entry_changed(status: TournamentStatus, name: str, *, entered: bool) -> Reply:
    t = status.tournament
    late = (
        " They play from the next round."
        if status.crosstable.swiss
        else " Their games are open again."
    )
    late *= entered and t.state is State.started
    text = f"{plain(name)} is {'in' if entered else 'out of'} {plain(t.name)}.{late}"
    return Reply(lines(text, progress_text(status)), controls=next_button(status))


def pairing_text(status: TournamentStatus, pairing: Pairing) -> str:
    a = plain(status.names[pairing.a])
    if pairing.b == BYE:
        return f"{a} has the bye"
    between = "v"
    if result := pairing.result:
        between = result.score_text() or {WIN: "1-0", DRAW: "½-½", LOSS: "0-1"}[result.outcome]
    elif not pairing.is_open:
        between = f"{int(not pairing.a_out)}-{int(not pairing.b_out)}"
    unplayed = " (forfeit)" * (not pairing.is_open and (pairing.forfeit or not result))
    return f"{a} **{between}** {plain(status.names[pairing.b])}{unplayed}"


def pairings_text(status: TournamentStatus, pairings: Sequence[Pairing]) -> str:
    text, number = [], 0
    for pairing in pairings:
        if pairing.round != number:
            text.append(f"**Round {(number := pairing.round)}**")
        text.append(pairing_text(status, pairing))
    return lines(*text)


def pairings(status: TournamentStatus, number: int, first_round: int = 1) -> Reply:
    listed = [pairing for pairing in status.crosstable.pairings if pairing.round >= first_round]
    shown, page = paged(listed, number, PAIRING_ROWS)
    return Reply(
        pairings_text(status, shown) or "Nothing is paired yet.",
        title=f"{plain(status.tournament.name)}: pairings",
        footer=lines("/record matches a result to its pairing.", page_note(page, "pairings")),
        controls=pager(page, "pairings", status.tournament.id, first_round),
    )


def paired(status: TournamentStatus) -> Reply:
    """After a start, or a new round."""
    if status.finished:
        return Reply(progress_text(status))
    t, crosstable = status.tournament, status.crosstable
    reply = pairings(status, 1, crosstable.round if crosstable.swiss else 1)
    sensible = sensible_rounds(len(crosstable.entrants))
    risk = f"A field this small may run out of legal pairings after round {sensible}."
    risky = crosstable.swiss and t.rounds > max(sensible, len(crosstable.entrants) // 2)
    opening = lines(rules_text(t), risk * risky) * (not crosstable.swiss or crosstable.round == 1)
    return Reply(lines(opening, reply.text), reply.title, reply.footer, reply.controls)


def progress_text(status: TournamentStatus) -> str:
    name = plain(status.tournament.name)
    if status.finished:
        verb = "wins" if len(status.winners) == 1 else "share"
        points = halves_text(status.table[0].points)
        reason = next((row.reason for row in status.table if row.rank > 1), None)
        how = f" The tie is broken by {reason.by}." if reason else ""
        return f"**{names_text(status.winners)} {verb} {name}, on {points}.**{how}"
    return f"Round {status.crosstable.round} is complete." * status.between_rounds


def next_button(status: TournamentStatus) -> list[Button]:
    number = status.crosstable.round + 1
    button = Button(f"Pair round {number}", ("next", status.tournament.id, number), "primary")
    return [button] * status.between_rounds


def counted_text(part: TournamentGame) -> str:
    verb = "counts" if part.counts else "no longer counts"
    where = f"It {verb} in {plain(part.pairing.name)}, round {part.pairing.round}."
    return lines(where, progress_text(part.status))


@preview.register
def _which_tournament(which: WhichTournament, token: str) -> Preview:
    options = [
        (str(f.tournament), shorten(f"{f.name}, round {f.round}", 100)) for f in which.filled[:24]
    ]
    menu = Menu("Which tournament?", ("choose", token), (*options, (str(FRIENDLY), "A friendly")))
    text = "Those two have a game to play in more than one tournament. Which was this?"
    return Preview(Reply(text, controls=[menu]), blocked=True)


@preview.register
def _unpairable(stuck: Unpairable, _token: str) -> Preview:
    number = stuck.status.crosstable.round
    text = (
        f"Round {number + 1} has no legal pairing: too few players are left who can still meet."
        f" Finish after round {number}, with {names_text(stuck.status.winners)} on top?"
    )
    return Preview(Reply(text))


@preview.register
def _withdrawing(leaving: Withdrawing, _token: str) -> Preview:
    games = counted(leaving.games, "unplayed game")
    return Preview(Reply(f"Withdraw {plain(leaving.name)}, and forfeit {games} in the tournament?"))


@preview.register
def _cancelling(cancelling: Cancelling, _token: str) -> Preview:
    text = f"Cancel {plain(cancelling.tournament.name)} for good? Games played stay in the league."
    return Preview(Reply(text), danger=True)


def cancelled(t: Tournament) -> Reply:
    return Reply(f"{plain(t.name)} is cancelled. The games played stay in the league.")
