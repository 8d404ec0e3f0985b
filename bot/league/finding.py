"""From what somebody typed to the player they meant."""

import re
from itertools import islice

from bot.store import players
from bot.store.context import Context
from bot.store.players import Player
from core.names import MOST_CHARACTERS, name_key, tidy
from core.refusal import Refusal

NEAR = 60  # rapidfuzz's ratio, out of 100: "Bne" is near "Ben", and "Zed" is not

_MENTION = re.compile(r"<@!?(\d{1,19})>")


def suggest(ctx: Context, typed: str, most: int = 25, *, retired: bool = True) -> list[str]:
    """Names that start with the text, then those that contain it, then near misses."""
    wanted = name_key(typed[: 2 * MOST_CHARACTERS])
    if len(starting := players.names_starting(ctx, wanted, most, retired=retired)) == most:
        return starting
    keys = players.keys(ctx, retired=retired)
    containing = [key for key in keys if wanted in key]
    found = dict.fromkeys(sorted(containing, key=lambda key: (not key.startswith(wanted), key)))
    if len(found) < most:
        from rapidfuzz import fuzz, process  # on first use, for a quicker start

        near = process.extract(wanted, keys, scorer=fuzz.ratio, score_cutoff=NEAR, limit=most)
        found |= dict.fromkeys(key for key, _, _ in near)
    return players.names_of_keys(ctx, islice(found, most))


def _mentioned(typed: str) -> int | None:
    mention = _MENTION.fullmatch(typed.strip())
    return int(mention[1]) if mention and int(mention[1]) < 2**63 else None


def look_up(ctx: Context, typed: str) -> Player | None:
    """The player with this name, or behind this @mention."""
    account = _mentioned(typed)
    return players.by_account(ctx, account) if account else players.by_name(ctx, typed)


def find(ctx: Context, typed: str) -> Player:
    if player := look_up(ctx, typed):
        return player
    if account := _mentioned(typed):
        raise Refusal(f"<@{account}> is not in the league. They can enter with `/join`.")
    near = suggest(ctx, typed, most=3) if typed.strip() else []
    hint = f" Did you mean {' or '.join(['{}'] * len(near))}?" if near else ""
    raise Refusal("Nobody called {} is in the league." + hint, tidy(typed), *near)


def find_caller(ctx: Context, otherwise: str) -> Player:
    if player := players.by_account(ctx, ctx.caller.account):
        return player
    raise Refusal(f"You are not in the league. Enter with `/join`{otherwise}.")


def check_opponents(a: Player, b: Player) -> tuple[Player, Player]:
    if a.id == b.id:
        raise Refusal("A player cannot play themselves.")
    return a, b


def find_opponents(ctx: Context, typed_a: str, typed_b: str) -> tuple[Player, Player]:
    return check_opponents(find(ctx, typed_a), find(ctx, typed_b))


def check_playing(*sides: Player) -> None:
    for player in sides:
        if player.retired:
            back = "" if player.erased else " `/join` or `/player edit` brings them back."
            raise Refusal("{} has left the table." + back, player.name)
