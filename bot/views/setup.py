"""A league's rules and settings, in plain words."""

from collections.abc import Sequence

from bot.league.setup.channels import Deletion, Moving
from bot.league.setup.rules import InForce, NewRules
from bot.store.leagues import LeagueInfo
from bot.views.games import moves_text
from bot.views.reply import Button, Menu, Preview, Reply, preview
from bot.views.standings import VIEWS, one_ranking
from bot.views.text import counted, lines, plain, points_text
from core.numbers import halves_text
from core.rankings import Ranking
from core.rules import PRESETS, Rules
from core.settings import Settings
from core.tiebreaks import TieBreak

TIEBREAKS = list(TieBreak)


def tiebreaks_text(order: Sequence[TieBreak]) -> str:
    return (
        f"Level players are parted by {', then '.join(order)}."
        if order
        else "There are no tie-breaks."
    )


def _rules_text(rules: Rules) -> str:
    preset = [f" ({name})" for name, pair in PRESETS.items() if pair == (rules.k, rules.divisor)]
    newcomers = (
        f"For a player's first {counted(rules.newcomer_games, 'game')}, K is {rules.newcomer_k}."
    )
    return lines(
        f"A win gives {points_text(rules.win)}, a draw {halves_text(rules.draw)} and a loss"
        f" {halves_text(rules.loss)}.",
        tiebreaks_text(rules.tiebreaks),
        f"A player is ranked after {counted(rules.min_games, 'game')}." * bool(rules.min_games),
        f"A game moves a rating by up to {rules.k} (K), and a gap of {rules.divisor} (the divisor)"
        f" means odds of ten to one{''.join(preset)}.",
        newcomers * bool(rules.newcomer_games),
    )


def _tiebreak_menu(chosen: str, placeholder: str) -> Menu:
    """A draft order travels in the control, as a digit for each tie-break."""
    options = tuple((str(n), by.value) for n, by in enumerate(TIEBREAKS) if str(n) not in chosen)
    return Menu(placeholder, ("tiebreak", chosen), options)


def rules(in_force: InForce) -> Reply:
    return Reply(
        _rules_text(in_force.rules),
        title=f"Rules of season {in_force.season}" if in_force.season > 1 else "Rules",
        footer="To change one, give it as an option of /league rules." * in_force.may_change,
        controls=[_tiebreak_menu("", "Choose tie-breaks: the first")]
        if in_force.may_change
        else [],
    )


def tiebreak_picker(chosen: str) -> Reply:
    controls: list[Button | Menu] = [
        Button("Use these" if chosen else "Use none", ("tiebreaks", chosen), "primary"),
        # It adds nothing to nothing, which keeps its id apart from the menu's on an empty draft.
        Button("Clear", ("tiebreak", "", ""), disabled=not chosen),
    ]
    if len(chosen) < len(TIEBREAKS):
        controls.insert(0, _tiebreak_menu(chosen, "Add the next"))
    order = [TIEBREAKS[int(digit)] for digit in chosen]
    return Reply(tiebreaks_text(order), "New tie-breaks", controls=controls)


def _effect(new: NewRules) -> str:
    if not new.after.rows:
        return ""
    before, after = (one_ranking(table, Ranking.competition) for table in (new.before, new.after))
    if before == after and not new.moved.shown:
        return "The top of the table is unchanged, and nobody's points or rating moves."
    return lines(
        f"**The top of the table**\n{after}", moves_text(new.moved) * bool(new.moved.shown)
    )


@preview.register
def _new_rules(new: NewRules, _token: str) -> Preview:
    scope = "The whole season is replayed under them. Closed seasons keep their own."
    return Preview(
        Reply(lines(_rules_text(new.in_force.rules), scope, _effect(new)), "Use these rules?")
    )


def new_rules(new: NewRules) -> Reply:
    return Reply(lines(_rules_text(new.in_force.rules), _effect(new)), "The rules have changed")


def settings(chosen: Settings) -> Reply:
    role = (
        f"<@&{chosen.join_role}> and moderators" if chosen.join_role else "moderators add players"
    )
    names = "full names, up to 40 characters" if chosen.full_names else "letters, up to 10"
    shown = {
        "Name": plain(chosen.name),
        "Time zone": plain(chosen.time_zone),
        "Default rating": chosen.default_rating,
        "Who may join": "anyone" if chosen.open_joining else role,
        "Members choose their rating": "yes" if chosen.choose_rating else "no",
        "Standings": f"{VIEWS[chosen.ranking]}, by {chosen.by}",
        "Member reports": "on" if chosen.member_reports else "off",
        "Names": names,
    }
    return Reply(
        lines(*(f"**{label}:** {value}" for label, value in shown.items())),
        title="Settings",
        footer="To change one, give it as an option of /league settings.",
        private=True,
    )


def created(home: LeagueInfo | Moving) -> Reply:
    if isinstance(home, Moving):
        return Reply(f"{plain(home.home.name)} now lives in <#{home.channel}> and its threads.")
    return Reply(
        f"{plain(home.name)} is the league of <#{home.channel}> and its threads. Other channels"
        " keep theirs. Enter it with `/join`, or take this back with `/league delete`."
    )


@preview.register
def _moving(moving: Moving, _token: str) -> Preview:
    text = f"It lives in <#{moving.home.channel}> now. Its players and games come with it."
    return Preview(Reply(text, f"Move {plain(moving.home.name)} to this channel?"))


@preview.register
def _deletion(deletion: Deletion, _token: str) -> Preview:
    text = (
        f"This deletes {counted(deletion.players, 'player')}"
        f" and {counted(deletion.entries, 'result')}."
        " A backup is taken first, which whoever hosts the bot can restore for 29 days."
    )
    return Preview(Reply(text, f"Delete {plain(deletion.home.name)}?"), danger=True)


def deleted(deletion: Deletion) -> Reply:
    after = (
        "Its channel uses the main league." if deletion.home.channel else "It starts again, empty."
    )
    return Reply(f"{plain(deletion.home.name)} is deleted, after a backup. {after}")
