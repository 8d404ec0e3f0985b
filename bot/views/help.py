"""What to do next, for this caller."""

from bot.league.guidance import Situation
from bot.views.reply import Reply
from bot.views.text import lines, plain
from core.words import _


def guide(now: Situation) -> Reply:
    basics = _(
        "`/join` enters the league.\n`/standings` shows the table.\n"
        "`/odds` shows what a game is worth."
    )
    more = _("**Also:** `/profile`, `/history`, `/tournament show`, `/calc`, `/leave`")
    moderating = _(
        "**Put things right:** `/game`, `/player`\n**Set up:** `/league`, `/import file`\n"
        "**Through the year:** `/tournament create`, `/season close`, `/export`"
    )
    parts = lines(basics, _recording(now)), lines(more, moderating if now.moderator else "")
    return Reply("\n\n".join([f"**{_next_step(now)}**", *parts]), "Leaderboard", private=True)


def _recording(now: Situation) -> str:
    if now.moderator:
        return _("`/record` enters a result.\n`/join` with a `name` adds a guest.")
    if now.moderator_role:
        text = _(
            "Results are entered by moderators: anyone with Manage Server or the <@&{role}> role."
        )
        return text.format(role=now.moderator_role)
    return _("Results are entered by moderators: anyone with Manage Server.")


def _next_step(now: Situation) -> str:
    if now.moderator and now.players < 2:
        return _("Start by adding players with `/join`, then `/record` a game.")
    if now.player is None:
        return _("You are not in the league yet. Enter with `/join`.")
    return _("You play as {name}. Try `/odds` against your next opponent.").format(
        name=plain(now.player.name)
    )
