"""Who may do what. Operations check for themselves, so buttons and forms are covered too."""

from bot.store import audit, leagues, publishing
from bot.store.leagues import League
from core.refusal import Refusal


def is_moderator(league: League) -> bool:
    return league.caller.manages_server or league.moderator_role in league.caller.roles


def moderators(role: int | None) -> str:
    return "anyone with Manage Server" + (f" or the <@&{role}> role" if role else "")


def need_moderator(league: League, deed: str = "do that") -> None:
    if not is_moderator(league):
        raise Refusal(f"Only a moderator can {deed}. Ask {moderators(league.moderator_role)}.")


def need_manager(league: League, deed: str) -> None:
    if not league.caller.manages_server:
        raise Refusal(f"Only someone with Manage Server can {deed}. Ask one of them.")


def set_moderators(league: League, role: int | None) -> None:
    need_manager(league, "choose the moderators")
    given = {reward.role for reward in publishing.rewards(league.db)}
    if role in given | {held for held, _ in publishing.holdings(league.db)}:
        raise Refusal("Results give that role, so it cannot make moderators. Choose another.")
    leagues.set_moderator_role(league, role)
    audit.note(league, "moderators", detail={"role": [league.moderator_role, role]})


def moderator_role(league: League) -> int | None:
    need_manager(league, "choose the moderators")
    return league.moderator_role
