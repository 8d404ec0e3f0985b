"""Entering the league."""

from bot.league.players.joining import GuestHasName, Joined, Returned
from bot.store.players import Player
from bot.views.reply import Button, Preview, Reply, preview, refused
from bot.views.text import lines, plain, points_text
from core.words import _


def _standing(done: Joined | Returned) -> dict[str, object]:
    totals = done.totals
    return {
        "name": plain(done.player.name),
        "points": points_text(totals.points),
        "rating": totals.rating,
    }


def joined(new: Joined) -> Reply:
    if new.player.account:
        whose = _("<@{account}> plays as {name}.")
    else:
        whose = _("{name} is a guest, with no Discord account linked.")
    text = lines(_("{name} joins on {points}, rated {rating}."), whose)
    mine = [Button(_("That's me"), ("claim", new.player.id))] if new.may_be_caller else []
    return Reply(text.format(account=new.player.account, **_standing(new)), controls=mine)


def _unused(back: Returned) -> str:
    options = ", ".join(f"`{option}`" for option in back.unused)
    text = _("Not used: {options}. A moderator can change those with `/player`.")
    return text.format(options=options) if options else ""


def returned(back: Returned) -> Reply:
    text = _(
        "{name} is back, on {points}, rated {rating}."
        " A returning player carries on as they left off."
    )
    return Reply(lines(text.format(**_standing(back)), _unused(back)))


@preview.register
def _returning(back: Returned, _token: str) -> Preview:
    text = _(
        "{name} has been in the league before, and would come back on {points}, rated {rating}."
        " If this is somebody else, cancel and give another `name`."
    )
    title = _("Bring {name} back?").format(name=plain(back.player.name))
    return Preview(Reply(lines(text.format(**_standing(back)), _unused(back)), title))


def offer_link(taken: GuestHasName) -> Reply:
    return refused(
        taken, Button(_("Link them"), ("link", taken.guest.id, taken.account), "primary")
    )


def linked(player: Player) -> Reply:
    text = _("<@{account}> now plays as {name}.")
    return Reply(text.format(account=player.account, name=plain(player.name)), replaces=True)
