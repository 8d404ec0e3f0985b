"""Results that wait for the opponent."""

from bot.league.games.reports import Pending
from bot.league.paging import Page
from bot.views import games
from bot.views.reply import Button, Menu, Reply, page_note, pager
from bot.views.text import lines, shorten, who


def _claim(pending: Pending) -> str:
    return f"{who(pending.report.entered_by)} reports: **{games.dated_text(pending.game)}.**"


def report(pending: Pending, *, ping: bool = False) -> Reply:
    identity, opponent = pending.report.id, pending.opponent_account
    controls = [
        Button("Confirm", ("agree", identity), "primary"),
        Button("Dispute", ("dispute", identity), disabled=bool(pending.report.disputed)),
        Button("Withdraw", ("withdraw", identity)),
    ]
    if pending.report.disputed:
        state = "It is disputed. A moderator can confirm it or withdraw it."
    else:
        state = f"It counts once {f'{who(opponent)} or ' if opponent else ''}a moderator confirms."
    twin = "The same result is waiting already. Unless this was a rematch, withdraw one."
    expiry = f"-# Expires <t:{pending.expires}:R>."
    text = lines(_claim(pending), games.note_text(pending.game), state, twin * pending.twin, expiry)
    return Reply(text, controls=controls, ping=opponent if ping else None)


def withdrawn(pending: Pending) -> Reply:
    return Reply(f"Withdrawn: ~~{games.dated_text(pending.game)}~~", replaces=True)


def waiting(found: list[Pending], page: Page) -> Reply:
    if not found:
        return Reply("No reports are waiting.", private=True)
    options = tuple(
        (str(p.report.id), shorten(games.outcome_text(p.game, str), 100)) for p in found
    )
    return Reply(
        lines(*(_claim(pending) + " Disputed." * pending.report.disputed for pending in found)),
        title="Reports waiting",
        footer=page_note(page, "reports"),
        controls=[Menu("Open a report", ("report",), options), *pager(page, "pending")],
        private=True,
    )
