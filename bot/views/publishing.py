"""The live board, and roles."""

from collections.abc import Iterable

from bot.league.boards import Update
from bot.league.tables import Row
from bot.store.publishing import Reward
from bot.views import grid, standings
from bot.views.reply import Reply
from bot.views.text import counted, fitted, lines

BOARD_NEEDS = "View Channel, Send Messages and Embed Links"


def _movement(row: Row, was: dict[int, int]) -> str:
    if not (row.ranks and was):
        return ""
    if row.standing.player not in was:
        return "▲"
    climb = was[row.standing.player] - row.ranks.competition
    return f"{'▲' if climb > 0 else '▼'}{abs(climb)}" if climb else ""


def board(update: Update) -> Reply:
    table = update.table
    rows = [
        [standings.rank_texts(row.ranks)[0], *standings.basics(row), _movement(row, update.was)]
        for row in table.rows
    ]
    body = grid.block([["#", "Name", "Pts", "Elo", ""], *rows], grid.PHONE, name_at=1)
    rest = f"/standings has all {counted(table.page.total, 'player')}." * (table.page.last > 1)
    footer = lines("This updates itself. Arrows show the latest moves.", rest)
    return Reply(body if rows else standings.EMPTY, standings.title(table), footer)


def board_gone(channel: int) -> str:
    return f"The live board in <#{channel}> was deleted. `/league board` posts a new one."


def board_barred(channel: int) -> str:
    needs = f"I need {BOARD_NEEDS} there, and a thread must not be archived."
    return f"I cannot update the live board in <#{channel}>. {needs}"


def role_trouble(role: int, why: str) -> str:
    return f"I have stopped giving <@&{role}>. {why}"


def rewards(given: list[Reward]) -> Reply:
    def who(reward: Reward) -> str:
        if reward.for_champion:
            return "the reigning champion"
        if reward.lowest is None or reward.highest is None:
            return (
                f"{reward.lowest} and above"
                if reward.highest is None
                else f"up to {reward.highest}"
            )
        return f"{reward.lowest} to {reward.highest}"

    text = fitted([f"<@&{reward.role}>: {who(reward)}" for reward in given], 3000)
    how = "To add one, give a role with champion, or with lowest and highest ratings."
    return Reply(text or "The league gives no roles.", "Roles", how, private=True)


def roles_left(roles: Iterable[int]) -> str:
    named = ", ".join(f"<@&{role}>" for role in roles)
    return f"I could not take back {named}. Someone with Manage Roles has to." * bool(named)
