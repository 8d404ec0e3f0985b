"""The live board, and roles."""

from collections.abc import Iterable

from bot.league.publishing.boards import Update
from bot.league.publishing.rewards import DoubtfulRole, Offer, Terms
from bot.league.standings import Row
from bot.store.publishing import Reward
from bot.views import grid, standings
from bot.views.reply import Button, Preview, Reply, preview
from bot.views.text import counted, fitted, lines

NEED_RIGHT = (
    "I need Manage Roles, and a role of my own above it. Set that in Server Settings, Roles."
)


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


def board_left_up(channel: int) -> str:
    return f"I could not take down a deleted league's board in <#{channel}>. Please delete it."


def board_barred(channel: int, *, thread: bool) -> str:
    if thread:
        return (
            f"I cannot update the live board in <#{channel}>. I need View Channel, Send Messages in"
            " Threads and Embed Links in that thread's channel, and to be in it if it is private."
        )
    return (
        f"I cannot update the live board in <#{channel}>."
        " I need View Channel, Send Messages and Embed Links there."
    )


def board_archived(channel: int) -> str:
    return (
        f"I cannot update the live board in <#{channel}>, as that thread is archived."
        " Post there to reopen it, or move the board to a channel with `/league board`."
    )


def board_locked(channel: int) -> str:
    return (
        f"I cannot update the live board in <#{channel}>, as that thread is locked."
        " Unlock it, or move the board with `/league board`."
    )


def board_rejected(channel: int) -> str:
    return (
        f"I cannot update the live board in <#{channel}>, as Discord rejects the edit."
        " `/league board` posts a new one."
    )


def cannot_post(channel: int, *, thread: bool) -> str:
    if thread:
        return (
            f"To post in <#{channel}> I need View Channel, Send Messages in Threads and Embed Links"
            " in its channel, and to be in it if it is private. Then try again."
        )
    return f"I need View Channel, Send Messages and Embed Links in <#{channel}>. Then try again."


def role_trouble(role: int, why: str) -> str:
    return f"I have stopped giving <@&{role}>. {why}"


def _earners(lowest: int | None, highest: int | None) -> str:
    if lowest is None:
        return "the reigning champion" if highest is None else f"up to {highest}"
    return f"{lowest} and above" if highest is None else f"{lowest} to {highest}"


def rewards(given: list[Reward]) -> Reply:
    text = fitted([f"<@&{r.role}>: {_earners(r.lowest, r.highest)}" for r in given], 3000)
    how = "To add one, give champion, or lowest and highest ratings."
    return Reply(text or "The league gives no roles.", "Roles", how, private=True)


def role_name(terms: Terms) -> str:
    if terms.champion:
        return "Champion"
    return f"Rated {_earners(terms.lowest, terms.highest)}"


@preview.register
def _offer(offer: Offer, token: str) -> Preview:
    text = (
        f"I can create a role called **{role_name(offer.terms)}**, with no permissions."
        " You can rename and colour it in Server Settings. To use one of your own, give `role`."
    )
    create = Button("Create a role", ("new_role", token), "primary")
    return Preview(Reply(text, "Create a role?", controls=[create]), blocked=True)


@preview.register
def _doubtful(asked: DoubtfulRole, token: str) -> Preview:
    role, doubts, said = f"<@&{asked.role}>", asked.doubts, []
    if doubts.opens:
        said.append(f"Whoever wins {role} can see these private channels:")
        said.append(fitted([f"<#{channel}>" for channel in doubts.opens], 500))
    if doubts.hidden_channels:
        said.append(
            f"Some channels are hidden from me, so I cannot tell whether {role} opens them or"
            " moderates in them. Confirm only if you know what it allows there."
        )
    said.append("Or I can create a role with no permissions, and give that instead.")
    create = Button("Create a role", ("new_role", token))
    return Preview(Reply(lines(*said), "Give this role?", controls=[create]), danger=True)


def roles_left(roles: Iterable[int]) -> str:
    named = ", ".join(f"<@&{role}>" for role in roles)
    return f"I could not take back {named}. Someone with Manage Roles has to." * bool(named)
