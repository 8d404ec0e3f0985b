"""A league's settings, its moderators and its channel."""

from bot.league.setup.channels import Deletion, Moving
from bot.store.leagues import LeagueInfo
from bot.views.reply import Preview, Reply, preview
from bot.views.standings import view_labels
from bot.views.text import lines, plain, players_text, results_text
from core.settings import Settings
from core.words import _


def moderators(role: int | None, *, changed: bool) -> Reply:
    if role and changed:
        text = _("A moderator is now anyone with Manage Server or the <@&{role}> role.")
    elif role:
        text = _("A moderator is anyone with Manage Server or the <@&{role}> role.")
    elif changed:
        text = _("A moderator is now anyone with Manage Server.")
    else:
        text = _("A moderator is anyone with Manage Server.")
    return Reply(text.format(role=role))


def _who_may_join(chosen: Settings) -> str:
    if chosen.open_joining:
        return _("anyone")
    if chosen.join_role:
        return _("<@&{role}> and moderators").format(role=chosen.join_role)
    return _("moderators add players")


def settings(chosen: Settings) -> Reply:
    order = _("{view}, by rating") if chosen.by == "rating" else _("{view}, by points")
    shown = {
        _("Name"): plain(chosen.title),
        _("Time zone"): plain(chosen.time_zone),
        _("Default rating"): chosen.default_rating,
        _("Who may join"): _who_may_join(chosen),
        _("Members choose their rating"): _("yes") if chosen.choose_rating else _("no"),
        _("Standings"): order.format(view=view_labels()[chosen.ranking]),
        _("Member reports"): _("on") if chosen.member_reports else _("off"),
        _("Names"): _("full names, up to 40 characters")
        if chosen.full_names
        else _("letters, up to 10"),
    }
    return Reply(
        lines(*(f"**{label}:** {value}" for label, value in shown.items())),
        title=_("Settings"),
        footer=_("To change one, give it as an option of /league settings."),
        private=True,
    )


def created(league: LeagueInfo | Moving) -> Reply:
    if isinstance(league, Moving):
        name, text = league.home.name, _("{name} now lives in <#{channel}> and its threads.")
    else:
        name, text = (
            league.name,
            _(
                "{name} is the league of <#{channel}> and its threads. Other channels keep theirs."
                " Enter it with `/join`, or take this back with `/league delete`."
            ),
        )
    return Reply(text.format(name=plain(name), channel=league.channel))


@preview.register
def _moving(moving: Moving, _token: str) -> Preview:
    text = _("It lives in <#{channel}> now. Its players and games come with it.")
    title = _("Move {name} to this channel?").format(name=plain(moving.home.name))
    return Preview(Reply(text.format(channel=moving.home.channel), title))


@preview.register
def _deletion(deletion: Deletion, _token: str) -> Preview:
    text = _(
        "This deletes {players} and {results}. A backup is taken first, which whoever hosts the bot"
        " can restore for 29 days."
    ).format(players=players_text(deletion.players), results=results_text(deletion.entries))
    title = _("Delete {name}?").format(name=plain(deletion.home.name))
    return Preview(Reply(text, title), danger=True)


def deleted(deletion: Deletion) -> Reply:
    if deletion.home.channel:
        text = _("{name} is deleted, after a backup. Its channel uses the main league.")
    else:
        text = _("{name} is deleted, after a backup. It starts again, empty.")
    return Reply(text.format(name=plain(deletion.home.name)))
