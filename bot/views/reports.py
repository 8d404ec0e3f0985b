"""Members' reports, in each of their states."""

from collections.abc import Iterator, Sequence

from bot.league.entries import Span
from bot.league.games.entering import Recorded
from bot.league.games.reporting import Matched, Reported
from bot.league.games.reports import Counted, Differs, Pending, Twin
from bot.league.paging import Page
from bot.store.reports import State
from bot.views import games, sides
from bot.views.reply import (
    Button,
    Field,
    Form,
    Menu,
    Ping,
    Preview,
    Reply,
    page_note,
    pager,
    preview,
)
from bot.views.text import fitted, lines, plain, shorten, who
from core.typed.results import result_text
from core.words import _

MOST_PINGED = 12
LONGEST_CARRIED = 60  # of a result in a button, whose id has 100 characters in all


def _claim(pending: Pending) -> str:
    return _("{who} reports: **{game}.**").format(
        who=who(pending.report.entered_by), game=games.dated_text(pending.game)
    )


def _opponent(pending: Pending) -> str:
    return plain(pending.game.names.get(pending.report.disputer or pending.report.opponent, ""))


def mentions(accounts: Sequence[int]) -> str:
    return ", ".join(map(who, accounts[:MOST_PINGED]))


def _waiting(pending: Pending) -> Iterator[str]:
    opponents = pending.opponents
    if pending.left:
        yield _("One of them has left the table, so it cannot count unless they come back.")
    elif pending.closed:
        yield _(
            "It is in season {season}, which is closed, so only a moderator can confirm it."
        ).format(season=pending.game.entry.season)
    elif opponents and pending.report.seats:
        yield _(
            "It counts once a moderator or a player of another side confirms: {who}."
            " Anyone who played can dispute it."
        ).format(who=mentions(opponents))
    elif opponents:
        yield _("It counts once {who} or a moderator confirms. Either can dispute it.").format(
            who=mentions(opponents)
        )
    elif pending.report.seats:
        yield _("No other side has a Discord account here, so only a moderator can confirm it.")
    else:
        yield _("{name} has no Discord account here, so only a moderator can confirm it.").format(
            name=_opponent(pending)
        )
    if pending.repeats:
        yield _("This game may have been entered already, so confirm only if it was a rematch.")
    if pending.counts_at and not pending.needs_a_person:
        yield _("-# Unless it is disputed, it counts by itself <t:{moment}:R>.").format(
            moment=pending.counts_at
        )
    else:
        yield _("-# It lapses <t:{moment}:R>.").format(moment=pending.lapses_at)


def _unsettled(pending: Pending) -> Reply:
    identity, state = pending.report.id, pending.report.state
    withdraw = Button(_("Withdraw"), ("withdraw", identity))
    if state == State.waiting:
        confirm = Button(_("Confirm"), ("agree", identity), "primary")
        text, controls = (
            lines(*_waiting(pending)),
            [confirm, Button(_("Dispute"), ("dispute", identity))],
        )
        controls.append(withdraw)
    elif state == State.disputed and (pending.report.disputer or not pending.report.seats):
        text = _(
            "It is disputed, and does not count. {name} or a moderator can count it after all."
        ).format(name=_opponent(pending))
        controls = [withdraw, Button(_("Count it after all"), ("agree", identity))]
    else:
        text = _("It has lapsed, and does not count. A moderator can still count it.")
        if state == State.disputed:
            text = _(
                "It is disputed, and does not count. A moderator can still count it,"
                " or it can be withdrawn and entered again."
            )
        controls = [
            withdraw,
            Button(_("Count it after all"), ("agree", identity), for_moderators=True),
        ]
    everyone = sides.in_full(pending.game) if pending.report.seats else ""
    whose = _("-# Withdraw is for whoever reported it.")
    return Reply(
        lines(_claim(pending), everyone, games.note_text(pending.game), text, whose),
        controls=controls,
    )


def report(pending: Pending) -> Reply:
    game = pending.game
    match pending.report.state:
        case State.withdrawn:
            return Reply(_("Withdrawn: ~~{game}~~").format(game=games.dated_text(game)))
        case State.counted | State.admitted:
            text = lines(games.heading(game), games.arithmetic(game), games.note_text(game))
            return _with_dispute(pending, Reply(text, controls=[games.toggle([game])]))
    return _unsettled(pending)


def _with_dispute(pending: Pending, counted: Reply) -> Reply:
    if pending.report.state != State.admitted:
        return counted
    if pending.opponents:
        text = _("{reporter} admits the loss, so it counts. {winner} can dispute it.")
    else:
        text = _("{reporter} admits the loss, so it counts. A moderator can dispute it.")
    text = text.format(reporter=who(pending.report.entered_by), winner=mentions(pending.opponents))
    dispute = Button(_("Dispute"), ("dispute", pending.report.id))
    return counted._replace(text=lines(counted.text, text), controls=[dispute, *counted.controls])


def counted(done: Counted) -> Reply:
    if done.recorded is None:
        return report(done.pending)
    return _with_dispute(done.pending, games.recorded(done.recorded, dated=True))


def _first_posted(reply: Reply, pending: Pending) -> Reply:
    """It tells the opponent, and is kept up to date from now on."""
    ping = Ping(accounts=pending.opponents[:MOST_PINGED]) if pending.opponents else None
    if pending.earlier:
        text = _("Your earlier report still waits: {game}. If this one corrects it, withdraw that.")
        text = text.format(game=games.outcome_text(pending.earlier))
        reply = reply._replace(text=lines(reply.text, text))
    return reply._replace(ping=ping, shows=pending.report)


def removed() -> Reply:
    return Reply(_("This report has been removed, with its player or its league."), replaces=True)


def note_form(*game: str) -> Form:
    return Form(_("It was another game"), ("another", *game), [Field(_("Note"), long=True)])


def _matched(found: Matched) -> Reply:
    typed = result_text(found.typed)
    if len(typed) > LONGEST_CARRIED:
        typed = found.typed.score_text()
    # A note kept in the message would be out of an erasure's reach, so a form asks for it again.
    handler = "another_note" if found.had_a_note else "another"
    action = handler, Span.of([found.game.entry]), typed, int(found.friendly)
    another = Button(_("It was another game"), action)
    if found.confirmed is None:
        text = _("That is game {number}, which counts already: {game}.").format(
            number=found.game.entry.number, game=games.dated_text(found.game)
        )
        return Reply(text, controls=[another], private=True)
    once = games.recorded(found.confirmed)
    text = lines(
        _(
            "You have both reported this game, so it counts once."
            " Either can say that it was another."
        ),
        once.text,
    )
    return once._replace(text=text, controls=[another, *once.controls])


@preview.register
def _twin(twin: Twin, _token: str) -> Preview:
    if twin.other.entry.number:
        text = _("Game {number} has the same result, and counts already: {game}.")
    else:
        text = _("The same result has been reported already: {game}.")
    other = text.format(number=twin.other.entry.number, game=games.dated_text(twin.other))
    same = (
        [Button(_("It is that game"), ("agree", twin.awaits_caller))] if twin.awaits_caller else []
    )
    text = lines(other, _("Confirm only if this is another game."))
    return Preview(Reply(text, _("Is this a rematch?"), controls=same))


@preview.register
def _differs(found: Differs, _token: str) -> Preview:
    text = _("If that is this game, dispute it instead. Confirm only if you played another.")
    dispute = Button(_("Dispute it"), ("dispute", found.theirs.report.id))
    reply = Reply(lines(_claim(found.theirs), text), _("Is this another game?"), controls=[dispute])
    return Preview(reply)


@preview.register
def _counting(done: Counted, _token: str) -> Preview:
    return Preview(Reply(f"{games.dated_text(done.pending.game)}.", _("Count this game?")))


@preview.register
def _disputing(pending: Pending, _token: str) -> Preview:
    return Preview(
        Reply(f"{games.dated_text(pending.game)}.", _("Dispute this game, and make it void?"))
    )


def _listed(pending: Pending) -> str:
    marks = {State.disputed: _("Disputed."), State.lapsed: _("Lapsed.")}
    return f"{_claim(pending)} {marks.get(State(pending.report.state), '')}".strip()


def waiting(found: list[Pending], page: Page) -> Reply:
    if not found:
        return Reply(_("No reports are waiting."), private=True)
    options = tuple(
        (str(p.report.id), shorten(games.outcome_text(p.game, str), 100)) for p in found
    )
    return Reply(
        fitted(list(map(_listed, found)), 3800),
        title=_("Reports waiting"),
        footer=page_note(page),
        controls=[Menu(_("Open a report"), ("report",), options), *pager(page, "pending")],
        private=True,
    )


def outcome(done: Recorded | Reported, *, dated: bool = False) -> Reply:
    """What came of entering a game."""
    match done:
        case Recorded():
            return games.recorded(done, dated=dated)
        case Pending():
            return _first_posted(report(done), done)
        case Counted():
            return _first_posted(counted(done), done.pending)
        case Matched():
            return _matched(done)


def typed_outcome(done: Recorded | Reported, typed_sides: str, *, dated: bool = False) -> Reply:
    """Where places give points, a comma between names may have been meant to part them."""
    reply = outcome(done, dated=dated)
    game = done.pending.game if isinstance(done, Counted) else done.game
    in_names = sum(game.names[player].count(",") for player in game.entry.players)
    if not (game.rules.places and game.entry.seats and typed_sides.count(",") > in_names):
        return reply
    text = _("Names with a comma between them are one side here. For an order, use `/game places`.")
    return reply._replace(text=lines(reply.text, text))
