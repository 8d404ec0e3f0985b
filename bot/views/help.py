"""What to do next, for this caller."""

from bot.league.guidance import Situation
from bot.league.rights import moderators
from bot.views.reply import Reply
from bot.views.text import lines, plain

EVERYONE = """
`/join` enters the league.
`/standings` shows the table. On a phone, pick one ranking from its menu.
`/odds` shows what a game is worth.
`/history` and `/game show` look back. `/leave` takes you off the table.
`/tournament show` has the tournament that is running.
`/calc` works out ratings for any numbers."""

MODERATORS = """
**For moderators**
`/record` enters a result: A, B, draw or a score.
`/join` adds somebody else if you give a `name` or a `member`.
`/game` edits or voids a result, or takes a whole night at once.
`/player` renames, adjusts, retires or merges.
`/league` has the moderators, rules, settings and log.
`/tournament create` opens a round robin or a Swiss.
`/import file` brings in an old spreadsheet, and `/export` takes it all out.
`/season close` crowns a champion and starts afresh."""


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
