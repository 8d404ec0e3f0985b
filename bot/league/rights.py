"""Who may do what. Operations check for themselves, so buttons and forms are covered too."""

from bot.store import audit, leagues, publishing
from bot.store.context import Context
from core.refusal import Refusal


def is_moderator(ctx: Context) -> bool:
    return ctx.caller.manages_server or ctx.moderator_role in ctx.caller.roles


def moderators(role: int | None) -> str:
    return "anyone with Manage Server" + (f" or the <@&{role}> role" if role else "")


def need_moderator(ctx: Context, deed: str = "do that") -> None:
    if not is_moderator(ctx):
        raise Refusal(f"Only a moderator can {deed}. Ask {moderators(ctx.moderator_role)}.")


def need_manager(ctx: Context, deed: str) -> None:
    if not ctx.caller.manages_server:
        raise Refusal(f"Only someone with Manage Server can {deed}. Ask one of them.")


def set_moderators(ctx: Context, role: int | None) -> None:
    need_manager(ctx, "choose the moderators")
    given = {reward.role for reward in publishing.rewards(ctx.db)}
    if role in given | {held for held, _ in publishing.holdings(ctx.db)}:
        raise Refusal("Results give that role, so it cannot make moderators. Choose another.")
    leagues.set_moderator_role(ctx, role)
    audit.note(ctx, "moderators", detail={"role": [ctx.moderator_role, role]})


def moderator_role(ctx: Context) -> int | None:
    need_manager(ctx, "choose the moderators")
    return ctx.moderator_role
