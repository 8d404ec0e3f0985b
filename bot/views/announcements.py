"""What the bot says unprompted. It pings only those who must act."""

from bot.league.publishing.timers import Announcement
from bot.store.due import Task
from bot.views import games, reports
from bot.views.effects import with_effects
from bot.views.reply import Ping, Reply, for_readers
from bot.views.text import lines, who
from bot.views.tournaments import counted_text
from core.words import _


def announcement(news: Announcement, moderators: Ping) -> Reply:
    pending = news.pending
    reporter, opponents = pending.report.entered_by, pending.opponents[: reports.MOST_PINGED]
    if news.task is Task.auto_confirm:
        text = _("Nobody disputed it, so game {number} counts: **{game}.**").format(
            number=pending.game.entry.number, game=games.dated_text(pending.game)
        )
        tournament = counted_text(news.counted) if news.counted else ""
        reply = Reply(lines(text, games.arithmetic(pending.game), tournament))
        return with_effects(reply, news.effects)
    if news.task is Task.remind:
        heading, ping = _("{opponent}, this still waits for you."), Ping(accounts=opponents)
    elif news.task is Task.tell_moderators:
        heading, ping = _("{moderators} This has waited three days for an answer."), moderators
    else:
        heading = _("{moderators} A report by {reporter} is disputed, and needs a moderator.")
        ping = moderators._replace(accounts=(*moderators.accounts, reporter))
    heading = heading.format(
        opponent=reports.mentions(opponents), reporter=who(reporter), moderators=moderators.text
    )
    shown = reports.report(pending)
    return for_readers(shown._replace(text=lines(heading.strip(), shown.text), ping=ping))
