"""Entering the league."""

from bot.league.players.joining import GuestHasName, IsItYou, Joined, NeedsName, Returned
from bot.store.players import Player
from bot.views.reply import Button, Field, Form, Preview, Reply, preview, refused
from bot.views.text import lines, plain, points_text
from core.words import _


def _standing(done: Joined | Returned) -> dict[str, object]:
    totals = done.totals
    return {
        "name": plain(done.player.name),
        "points": points_text(totals.points),
        "rating": totals.rating,
    }


def entered(new: Joined | Returned) -> Reply:
    return joined(new) if isinstance(new, Joined) else returned(new)


def joined(new: Joined) -> Reply:
    if new.player.account:
        whose = _("<@{account}> plays as {name}.")
    else:
        whose = _("{name} is a guest, with no Discord account linked.")
    hint = _("**If {name} is you, press That's me.**") if new.may_be_caller else ""
    text = lines(_("{name} joins on {points}, rated {rating}."), whose, hint)
    mine = (
        [Button(_("That's me"), ("claim", new.player.id), for_moderators=True)]
        if new.may_be_caller
        else []
    )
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
    inactive = _("They will be on the table after one game.") if back.inactive else ""
    return Reply(lines(text.format(**_standing(back)), inactive, _unused(back)))


@preview.register
def _returning(back: Returned, _token: str) -> Preview:
    text = _(
        "{name} has been in the league before, and would come back on {points}, rated {rating}."
    )
    other = _("If this is somebody else, cancel and give another `name`.") if back.doubtful else ""
    title = _("Bring {name} back?").format(name=plain(back.player.name))
    return Preview(Reply(lines(text.format(**_standing(back)), other, _unused(back)), title))


@preview.register
def _is_it_you(asked: IsItYou, token: str) -> Preview:
    buttons = [
        Button(_("That's me"), ("answer", token, "who", "me"), "primary"),
        Button(_("A guest"), ("answer", token, "who", "guest")),
    ]
    text = _("Is {name} you, or a guest with no Discord account?").format(name=plain(asked.name))
    return Preview(Reply(text, controls=buttons), blocked=True)


def offer_names(needed: NeedsName, *options: object) -> Reply:
    """`options` are the rest of what was typed, which each button carries."""
    names = [
        Button(name, ("join_as", needed.account, *options, name), "primary") for name in needed.free
    ]
    return refused(
        needed, *names, Button(_("Another name…"), ("name_form", needed.account, *options))
    )


def name_form(*options: object) -> Form:
    return Form(_("Join the league"), ("join_as", *options), [Field(_("Name"), required=True)])


def offer_link(taken: GuestHasName) -> Reply:
    return refused(
        taken, Button(_("Link them"), ("link", taken.guest.id, taken.account), "primary")
    )


def linked(player: Player) -> Reply:
    text = _("<@{account}> now plays as {name}.")
    return Reply(text.format(account=player.account, name=plain(player.name)), replaces=True)
