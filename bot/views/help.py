"""What to do next, for this caller."""

from bot.league.guidance import Situation
from bot.league.rights import moderators
from bot.views.reply import Reply
from bot.views.text import lines, plain

BASICS = """`/join` enters the league.
`/standings` shows the table.
`/odds` shows what a game is worth."""
RECORDING = """`/record` enters a result.
`/join` with a `name` adds a guest."""
MORE = "**Also:** `/profile`, `/history`, `/tournament show`, `/calc`, `/leave`"
MODERATING = """**Put things right:** `/game`, `/player`
**Set up:** `/league`, `/import file`
**Through the year:** `/tournament create`, `/season close`, `/export`"""


def guide(now: Situation) -> Reply:
    ask = f"Results are entered by moderators: {moderators(now.moderator_role)}."
    basics = lines(BASICS, RECORDING if now.moderator else ask)
    text = "\n\n".join([f"**{_next_step(now)}**", basics, lines(MORE, MODERATING * now.moderator)])
    return Reply(text, title="Leaderboard", private=True)


def _next_step(now: Situation) -> str:
    if now.moderator and now.players < 2:
        return "Start by adding players with `/join`, then `/record` a game."
    if now.player is None:
        return "You are not in the league yet. Enter with `/join`."
    return f"You play as {plain(now.player.name)}. Try `/odds` against your next opponent."
