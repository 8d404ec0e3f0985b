"""Running a tournament: entries, pairings and their questions."""

from collections.abc import Iterator

from bot.league.paging import paged
from bot.league.tournaments.entrants import EntryChange
from bot.league.tournaments.pairings import (
    FRIENDLY,
    Attached,
    Detached,
    TournamentGame,
    WhichTournament,
)
from bot.league.tournaments.qualifying import TieAtTheCut
from bot.league.tournaments.running import Cancelling, Unpairable
from bot.league.tournaments.status import TournamentStatus
from bot.store.tournaments import State, Tournament
from bot.views.choosing import record_button
from bot.views.reply import Button, Menu, Preview, Reply, page_note, pager, preview
from bot.views.rounds import in_round, pairings_text, round_in_a_sentence
from bot.views.text import fitted, lines, names_text, plain, shorten
from core.numbers import halves_text
from core.tournaments.bracket import Take
from core.tournaments.table import Format, Pairing, sensible_rounds
from core.words import _, ngettext, pgettext

PAIRING_ROWS = 20


def rules_text(t: Tournament) -> str:
    form = {
        Format.round_robin: _("Round robin"),
        Format.double_round_robin: _("Double round robin"),
        Format.swiss: _("Swiss"),
        Format.knockout: _("Knockout, with a game for third place")
        if t.third_place
        else _("Knockout"),
        Format.double_elimination: _("Double elimination"),
    }[t.format]
    pace = ngettext("{count} day for each round.", "{count} days for each round.", t.days)
    pace = pace.format(count=t.days) if t.days else ""
    if t.format.is_bracket:
        return f"{form}. {pace}".strip()
    length = ngettext("{format}, {count} round.", "{format}, {count} rounds.", t.rounds)
    loss, draw, win = map(halves_text, t.rules.worth)
    order = ", ".join(by.label for by in t.rules.tiebreaks)
    parts = [
        length.format(format=form, count=t.rounds) if t.rounds else f"{form}.",
        _("Win {win}, draw {draw}, loss {loss}.").format(win=win, draw=draw, loss=loss),
        _("Tie-breaks: {tiebreaks}.").format(tiebreaks=order) if order else "",
        pace,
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
    if t.state is State.cancelled:
        return cancelled(t)
    if t.state is not State.entering:
        closed = _("It has started. `/tournament show` has who is in.")
        return Reply(lines(rules_text(t), closed), plain(t.name))
    counts = _("Its games count in `/standings`. To keep a cup apart, use `/league create`.")
    return Reply(
        lines(rules_text(t), counts if t.format.is_bracket else "", *_entrants(status)),
        title=plain(t.name),
        footer=_("A moderator begins it with /tournament start."),
        controls=[
            Button(_("Enter"), ("enter", t.id), "primary"),
            Button(pgettext("from a tournament", "Withdraw"), ("withdraw_entry", t.id)),
        ],
        shows=status,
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
        if status.crosstable.round >= status.tournament.rounds:
            text = _("{name} is in {tournament}. `/tournament pair` can give them a last game.")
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


def current_page(status: TournamentStatus) -> int:
    """Of all the pairings, the one on which the round in hand begins."""
    number = status.to_play[0].round if status.to_play else status.crosstable.round
    return sum(pairing.round < number for pairing in status.crosstable.pairings) // PAIRING_ROWS + 1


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
        return Reply(progress_text(status), controls=next_button(status))
    t, crosstable = status.tournament, status.crosstable
    reply = pairings(status, 1, crosstable.round if crosstable.swiss else 1)
    if crosstable.swiss and crosstable.round > 1:
        return reply
    sensible = sensible_rounds(len(crosstable.entrants))
    risk = _("A field this small may run out of legal pairings after round {round}.").format(
        round=sensible
    )
    risky = crosstable.swiss and t.rounds > max(sensible, len(crosstable.entrants) // 2)
    return reply._replace(text=lines(rules_text(t), risk if risky else "", reply.text))


def progress_text(status: TournamentStatus) -> str:
    if status.between_rounds:
        return _("Round {round} is complete.").format(round=status.crosstable.round)
    if not status.finished:
        return ""
    winners = list(status.winners.values())
    if status.ties:
        text = ngettext(
            "**{names} wins {tournament}.**", "**{names} share {tournament}.**", len(winners)
        )
        text = text if winners else _("**{tournament} ends with no winner.**")
        return text.format(names=names_text(winners), tournament=plain(status.tournament.name))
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
        broken = _("The tie is broken by {tiebreak}.").format(tiebreak=reason.by.label)
        return f"{text} {broken}"
    return text


def record_buttons(status: TournamentStatus) -> list[Button]:
    button = record_button("pairing", status.tournament.id, members_report=status.members_report)
    return [button] if status.to_play else []


def next_button(status: TournamentStatus) -> list[Button]:
    if status.finished or status.tournament.state is State.cancelled:
        return [Button(_("Run it again"), ("again", status.tournament.id), for_moderators=True)]
    if not status.between_rounds:
        return []
    number = status.crosstable.round + 1
    label = _("Pair round {round}").format(round=number)
    return [Button(label, ("next", status.tournament.id, number), "primary", for_moderators=True)]


def counted_text(part: TournamentGame) -> str:
    status, slot = part.status, part.pairing.slot
    if part.counts:
        where = _("It counts in {tournament}, {round}.")
    else:
        where = _("It no longer counts in {tournament}, {round}.")
    when = round_in_a_sentence(status, part.pairing.round, slot)
    where = where.format(tournament=plain(part.pairing.name), round=when)
    follows = what_follows(status, slot) if part.counts and slot is not None else ""
    return lines(where, follows, progress_text(status))


def what_follows(status: TournamentStatus, slot: int) -> str:
    """The games that a tie's result has made known, past any byes and walkovers."""
    if (pairing := status.ties[slot].pairing) and pairing.is_open:
        return _("The tie is still level. Say who went through, or play again.")
    reached, named = {slot}, []
    for number, tie in enumerate(status.ties):
        if any(s.take is not Take.seed and s.number in reached for s in tie.slot.sources):
            if tie.pairing and not tie.pairing.result:
                named.append(_("Next: {game}").format(game=in_round(status, tie.pairing)))
            if not tie.pairing or tie.pairing.is_walkover:
                reached.add(number)
    return fitted(named, 500)


def through_buttons(status: TournamentStatus, pairing: Pairing | None) -> list[Button]:
    if not (pairing and pairing.result and pairing in status.to_play):
        return []
    return [
        Button(
            _("{name} went through").format(name=status.names[player]),
            ("through", status.tournament.id, pairing.game, player),
            for_players=True,
        )
        for player in (pairing.a, pairing.b)
    ]


def level_buttons(status: TournamentStatus) -> list[Button]:
    """For the first tie that a draw has left open."""
    return through_buttons(status, next((p for p in status.to_play if p.result), None))


def buttons_after(part: TournamentGame) -> list[Button]:
    slot = part.pairing.slot
    tie = None if slot is None else part.status.ties[slot].pairing
    return [*through_buttons(part.status, tie), *next_button(part.status)]


def went_through(status: TournamentStatus, level: Pairing) -> Reply:
    tie = status.ties[slot := level.slot or 0].pairing or level
    text = lines(in_round(status, tie), what_follows(status, slot), progress_text(status))
    return Reply(text, controls=next_button(status))


@preview.register
def _tie_at_the_cut(tie: TieAtTheCut, token: str) -> Preview:
    text = _("{names} are level, and there is room for {count} of them.").format(
        names=names_text(tie.names, most=12), count=tie.room
    )
    hint = _("To choose among them, leave them out and use `/tournament enter`.")
    first = shorten(_("Take {names}").format(names=", ".join(tie.names[: tie.room])), 80)
    labels = {"all": _("Take them all"), "first": first, "none": _("Leave them out")}
    buttons = [Button(label, ("answer", token, "cut", key)) for key, label in labels.items()]
    return Preview(Reply(lines(text, hint), _("Who goes in?"), controls=buttons), blocked=True)


def attached(done: Attached) -> Reply:
    listed = [
        _("Game {number} counts in {tournament}, {round}.").format(
            number=game.entry.number,
            tournament=plain(pairing.name),
            round=round_in_a_sentence(done.status, pairing.round, pairing.slot),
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
    options = [
        (
            str(p.tournament),
            shorten(f"{p.name}, {round_in_a_sentence(status, p.round, p.slot)}", 100),
        )
        for p, status, _counts in which.parts[:24]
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
    again = Button(_("Run it again"), ("again", t.id), for_moderators=True)
    return Reply(text.format(tournament=plain(t.name)), controls=[again])
