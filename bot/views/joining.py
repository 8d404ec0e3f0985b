"""Entering the league."""

from bot.league.players.joining import GuestHasName, Joined
from bot.store.players import Player
from bot.views.reply import Button, Reply, refused
from bot.views.text import lines, plain, points_text


def joined(new: Joined) -> Reply:
    name = plain(new.player.name)
    if new.returned:
        standing = f"on {points_text(new.totals.points)}, rated {new.totals.rating}"
        return Reply(f"{name} is back, {standing}. A returning player carries on as they left off.")
    if new.player.account:
        who = f"<@{new.player.account}> plays as {name}."
    else:
        who = f"{name} is a guest, with no Discord account linked."
    mine = Button("That's me", ("claim", new.player.id))
    return Reply(
        lines(f"{name} joins on {points_text(new.totals.points)}, rated {new.totals.rating}.", who),
        controls=[mine] if new.may_be_caller else [],
    )


def offer_link(taken: GuestHasName) -> Reply:
    return refused(taken, Button("Link them", ("link", taken.guest.id, taken.account), "primary"))


def linked(player: Player) -> Reply:
    return Reply(f"<@{player.account}> now plays as {plain(player.name)}.", replaces=True)
