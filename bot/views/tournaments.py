"""Running a tournament: entries, pairings and their questions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.league.paging import paged
from bot.league.tournaments.entrants import EntryChange
from bot.league.tournaments.pairings import (
    FRIENDLY,
    Attached,
    Detached,
    TournamentGame,
    WhichTournament,
)
from bot.league.tournaments.running import Cancelling, Unpairable
from bot.league.tournaments.status import TournamentStatus
from bot.store.tournaments import Tournament
from bot.views.choosing import record_button
from bot.views.reply import Button, Menu, Preview, Reply, page_note, pager, preview
from bot.views.text import fitted, lines, names_text, plain, shorten
from core.numbers import halves_text
from core.tournaments.table import BYE, Format, Pairing, sensible_rounds
from core.words import _, ngettext, pgettext

PAIRING_ROWS = 20


def rules_text(t: Tournament) -> str:
    form = {
        Format.round_robin: _("Round robin"),
        Format.double_round_robin: _("Double round robin"),
        Format.swiss: _("Swiss"),
    }[t.format]
    length = ngettext("{format}, {count} round.", "{format}, {count} rounds.", t.rounds)
    loss, draw, win = map(halves_text, t.rules.worth)
    order = ", ".join(by.label for by in t.rules.tiebreaks)
    parts = [
        length.format(format=form, count=t.rounds) if t.rounds else f"{form}.",
        _("Win {win}, draw {draw}, loss {loss}.").format(win=win, draw=draw, loss=loss),
        _("Tie-breaks: {tiebreaks}.").format(tiebreaks=order) if order else "",
    ]
    return " ".join(filter(None, parts))


def _entrants(status: TournamentStatus) -> Iterator[str]:
    names = [status.names[entrant.player] for entrant in status.crosstable.entrants]
    if not names:
        yield _("Nobody has entered yet.")
        return
    listed = ngettext("**{count} entrant:** {names}", "**{count} entrants:** {names}", len(names))
    yield listed.format(count=len(names), names=names_text(names, most=30))
    if status.crosstable.swiss and len(names) > 1:
        rounds = sensible_rounds(len(names))
        yield ngettext(
            "For this many, {count} round is sensible.",
            "For this many, {count} rounds is sensible.",
            rounds,
        ).format(count=rounds)


def entry_form(status: TournamentStatus) -> Reply:
    t = status.tournament
    return Reply(
        lines(rules_text(t), *_entrants(status)),
        title=plain(t.name),
        footer=_("A moderator begins it with /tournament start."),
        controls=[
            Button(_("Enter"), ("enter", t.id), "primary"),
            Button(_("Withdraw"), ("withdraw_entry", t.id)),
        ],
    )


def _who_and_where(change: EntryChange) -> dict[str, str]:
    return {"name": plain(change.name), "tournament": plain(change.status.tournament.name)}


def entry_changed(change: EntryChange) -> Reply:
    status = change.status
    plays_now = any(change.name in (status.names[p.a], status.names[p.b]) for p in status.to_play)
    if not change.entered:
        text = _("{name} is out of {tournament}.")
    elif status.crosstable.pairings and status.crosstable.swiss and not plays_now:
        text = _("{name} is in {tournament}. They play from the next round.")
    else:
        text = _("{name} is in {tournament}.")
    text = lines(text.format(**_who_and_where(change)), progress_text(status))
    return Reply(text, controls=next_button(status))


@preview.register
def _changing_entry(change: EntryChange, _token: str) -> Preview:
    title = (
        _("Put {name} back in {tournament}?")
        if change.entered
        else _("Withdraw {name} from {tournament}?")
    )
    return Preview(Reply("", title.format(**_who_and_where(change))))


def pairing_text(status: TournamentStatus, pairing: Pairing) -> str:
    a = plain(status.names[pairing.a])
    if pairing.b == BYE:
        return _("{name} has the bye").format(name=a)
    between = pgettext("versus", "v")
    if result := pairing.result:
        between = result.score_text() or ("0-1", "½-½", "1-0", "0-0")[result.outcome]
    elif pairing.is_walkover:
        between = f"{int(not pairing.a_out)}-{int(not pairing.b_out)}"
    text = f"{a} **{between}** {plain(status.names[pairing.b])}"
    return (
        _("{game} (forfeit)").format(game=text) if pairing.forfeit or pairing.is_walkover else text
    )


def pairings_text(status: TournamentStatus, pairings: Sequence[Pairing]) -> str:
    text, number = [], 0
    for pairing in pairings:
        if pairing.round != number:
            text.append(_("**Round {round}**").format(round=(number := pairing.round)))
        text.append(pairing_text(status, pairing))
    return lines(*text)


def pairings(status: TournamentStatus, number: int, first_round: int = 1) -> Reply:
    listed = [pairing for pairing in status.crosstable.pairings if pairing.round >= first_round]
    shown, page = paged(listed, number, PAIRING_ROWS)
    return Reply(
        pairings_text(status, shown) or _("Nothing is paired yet."),
        title=_("{tournament}: pairings").format(tournament=plain(status.tournament.name)),
        footer=lines(_("/record matches a result to its pairing."), page_note(page)),
        controls=[
            *record_buttons(status),
            *pager(page, "pairings", status.tournament.id, first_round),
        ],
    )


def paired(status: TournamentStatus) -> Reply:
    """After a start, or a new round."""
    if status.finished:
        return Reply(progress_text(status))
    t, crosstable = status.tournament, status.crosstable
    reply = pairings(status, 1, crosstable.round if crosstable.swiss else 1)
    if crosstable.swiss and crosstable.round > 1:
        return reply
    sensible = sensible_rounds(len(crosstable.entrants))
    risk = _("A field this small may run out of legal pairings after round {round}.").format(
        round=sensible
    )
    risky = crosstable.swiss and t.rounds > max(sensible, len(crosstable.entrants) // 2)
    return replace(reply, text=lines(rules_text(t), risk if risky else "", reply.text))


def progress_text(status: TournamentStatus) -> str:
    if status.between_rounds:
        return _("Round {round} is complete.").format(round=status.crosstable.round)
    if not status.finished:
        return ""
    winners = list(status.winners.values())
    text = ngettext(
        "**{names} wins {tournament}, on {points}.**",
        "**{names} share {tournament}, on {points}.**",
        len(winners),
    ).format(
        names=names_text(winners),
        tournament=plain(status.tournament.name),
        points=halves_text(status.table[0].points),
    )
    if reason := next((row.reason for row in status.table if row.rank > 1), None):
        return f"{text} {_('The tie is broken by {tiebreak}.').format(tiebreak=reason.by.label)}"
    return text


def record_buttons(status: TournamentStatus) -> list[Button]:
    button = record_button("pairing", status.tournament.id, members_report=status.members_report)
    return [button] if status.to_play else []


def next_button(status: TournamentStatus) -> list[Button]:
    if not status.between_rounds:
        return []
    number = status.crosstable.round + 1
    label = _("Pair round {round}").format(round=number)
    return [Button(label, ("next", status.tournament.id, number), "primary", for_moderators=True)]


def counted_text(part: TournamentGame) -> str:
    if part.counts:
        where = _("It counts in {tournament}, round {round}.")
    else:
        where = _("It no longer counts in {tournament}, round {round}.")
    where = where.format(tournament=plain(part.pairing.name), round=part.pairing.round)
    return lines(where, progress_text(part.status))


def attached(done: Attached) -> Reply:
    listed = [
        _("Game {number} counts in {tournament}, round {round}.").format(
            number=game.entry.number, tournament=plain(pairing.name), round=pairing.round
        )
        for game, pairing in done.games
    ]
    return Reply(
        lines(fitted(listed, 1000), progress_text(done.status)), controls=next_button(done.status)
    )


def detached(done: Detached) -> Reply:
    text = _(
        "Game {number} is a friendly. It counts in the league, and no longer in its tournament."
    )
    return Reply(text.format(number=done.number))


@preview.register
def _detaching(done: Detached, _token: str) -> Preview:
    return Preview(Reply("", _("Make game {number} a friendly?").format(number=done.number)))


@preview.register
def _which_tournament(which: WhichTournament, token: str) -> Preview:
    label = _("{tournament}, round {round}")
    options = [
        (str(p.tournament), shorten(label.format(tournament=p.name, round=p.round), 100))
        for p in which.pairings[:24]
    ]
    options.append((str(FRIENDLY), _("A friendly")))
    menu = Menu(_("Which tournament?"), ("answer", token, "tournament"), tuple(options))
    text = _("Those two have a game to play in more than one tournament. Which was this?")
    return Preview(Reply(text, controls=[menu]), blocked=True)


@preview.register
def _unpairable(stuck: Unpairable, _token: str) -> Preview:
    number = stuck.status.crosstable.round
    text = _(
        "Round {next} has no legal pairing: too few players are left who can still meet."
        " Finish after round {last}, with {names} on top?"
    ).format(next=number + 1, last=number, names=names_text(list(stuck.status.winners.values())))
    return Preview(Reply(text))


@preview.register
def _cancelling(cancelling: Cancelling, _token: str) -> Preview:
    text = _("Cancel {tournament} for good? Games played stay in the league.")
    return Preview(Reply(text.format(tournament=plain(cancelling.tournament.name))), danger=True)


def cancelled(t: Tournament) -> Reply:
    text = _("{tournament} is cancelled. The games played stay in the league.")
    return Reply(text.format(tournament=plain(t.name)))
