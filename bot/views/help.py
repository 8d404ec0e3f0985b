"""What to do next, for this caller."""

from bot.league.guidance import Situation
from bot.league.rights import moderators
from bot.views.reply import Reply
from bot.views.text import lines, plain

EVERYONE = """
`/join` enters the league.
`/standings` shows the table. On a phone, pick one ranking from its menu.
`/odds` shows what a game is worth.
`/calc` works out ratings for any numbers."""

MODERATORS = """
**For moderators**
`/record` enters a result: A, B, draw or a score.
`/join` with a `name` adds a guest, or a `member`.
`/league moderators` lets a role moderate."""


def guide(now: Situation) -> Reply:
    ask = f"\nResults are entered by moderators: {moderators(now.moderator_role)}."
    text = lines(f"**{_next_step(now)}**", EVERYONE, MODERATORS if now.moderator else ask)
    return Reply(text, title="Leaderboard", private=True)


def _next_step(now: Situation) -> str:
    if now.moderator and now.players < 2:
        return "Start by adding players with `/join`, then `/record` a game."
    if now.player is None:
        return "You are not in the league yet. Enter with `/join`."
    return f"You play as {plain(now.player.name)}. Try `/odds` against your next opponent."
