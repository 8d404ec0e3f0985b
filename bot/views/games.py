"""Games and adjustments, and the buttons that go with them."""

from collections.abc import Callable, Iterable

from bot.league.days import day_text
from bot.league.entries import Game, Span
from bot.league.games.entering import LevelSets, Offers, Recorded
from bot.store.entry import Kind
from bot.views import sides, tournaments
from bot.views.reply import Button, Preview, Reply, preview
from bot.views.text import lines, percent, plain, points_text, shorten, signed
from core.elo import DRAW, LOSS
from core.results import ABSENT, Result
from core.sides import mean
from core.words import _, ngettext

MOST_OFFERS = 3


def title(number: int) -> str:
    if number > 0:
        return _("Game {number}").format(number=number)
    return _("Adjustment {number}").format(number=-number)


def _two_names(game: Game, shown: Callable[[str], str]) -> Iterable[str]:
    if game.entry.seats:
        return sides.short_names(game, shown)
    return shown(game.name_a), shown(game.name_b)


def outcome_text(game: Game, shown: Callable[[str], str] = plain) -> str:
    """Such as "Ana beat Ben 3-1", with the winner first, or "Ana +2 points"."""
    if game.entry.is_race:
        return sides.race_text(game, shown)
    entry, result = game.entry, game.entry.result
    a, b = _two_names(game, shown)
    if not entry.is_game:
        return f"{a} {_amounts(entry.points, entry.change_a)}"
    if result.outcome == ABSENT:
        return _("{a} and {b} were both absent").format(a=a, b=b)
    if result.outcome == LOSS:
        a, b, result = b, a, result.swapped()
    if result.outcome == DRAW:
        text = (
            _("{a} drew with {b}{score} by forfeit")
            if entry.forfeit
            else _("{a} drew with {b}{score}")
        )
    else:
        text = _("{a} beat {b}{score} by forfeit") if entry.forfeit else _("{a} beat {b}{score}")
    score = score_text(result)
    return text.format(a=a, b=b, score=f" {score}" if score else "")


def score_text(result: Result) -> str:
    score = result.score_text()
    if result.shoot_out:
        return _("{score} ({penalties} on penalties)").format(
            score=score, penalties=result.shoot_out
        )
    return f"{score} ({result.sets})" if result.sets else score


def _amounts(points: int, rating: int) -> str:
    parts = [f"{'+' if points > 0 else ''}{points_text(points)}"] if points else []
    parts += [_("{change} rating").format(change=signed(rating))] if rating else []
    return ", ".join(parts)


def dated_text(game: Game) -> str:
    return f"{outcome_text(game)}, {day_text(game.entry.day)}"


def label(game: Game) -> str:
    """For a menu or a suggestion, where nothing is read as formatting."""
    text = _("{number} (void), {day}: {result}") if game.entry.void else "{number}, {day}: {result}"
    day, result = day_text(game.entry.day), outcome_text(game, str)
    return shorten(text.format(number=abs(game.entry.number), day=day, result=result), 100)


def note_of(game: Game, most: int = 200) -> str:
    if game.entry.kind == Kind.carried:
        return _("Carried in on joining")
    return plain(game.entry.note, most) if game.entry.note else ""


def note_text(game: Game) -> str:
    return f"> {note}" if (note := note_of(game)) else ""


def arithmetic(game: Game) -> str:
    entry = game.entry
    if entry.void:
        return _("It is void, and counts for nothing.")
    if not entry.is_game:
        return ""
    if entry.outcome == ABSENT:
        return _("Both lose by forfeit and score nothing. No rating moves.")
    forfeit = _("A forfeit gives points and moves no rating.") if entry.forfeit else ""
    if entry.is_race:
        return lines(sides.race_table(game), forfeit)
    if forfeit:
        return forfeit
    a, b = _two_names(game, plain)
    if entry.seats:
        before_a, before_b = map(mean, game.ratings)
        expected = _(
            "Before the game the expected score of {a} ({before_a}) was {share} against {b}"
            " ({before_b})."
        ).format(a=a, b=b, share=percent(game.permille), before_a=before_a, before_b=before_b)
        return lines(expected, sides.moves_text(game))
    return _(
        "Before the game {a} ({before_a}) was expected to score {share} against {b} ({before_b}).\n"
        "{a} {change_a} to {after_a}, {b} {change_b} to {after_b}."
    ).format(
        a=a,
        b=b,
        share=percent(game.permille),
        before_a=entry.before_a,
        before_b=entry.before_b,
        change_a=signed(entry.change_a),
        change_b=signed(entry.change_b),
        after_a=entry.before_a + entry.change_a,
        after_b=entry.before_b + entry.change_b,
    )


def toggle(games: list[Game], void_label: str = "") -> Button:
    span = Span.of([game.entry for game in games])
    if games[0].entry.void:
        return Button(_("Restore"), ("restore", span), for_moderators=True)
    return Button(void_label or _("Undo"), ("void", span), for_moderators=True)


def offers_text(offers: Offers, *, several: bool = False) -> str:
    several = several or offers.span.first != offers.span.last
    match offers.seasons:
        case []:
            return ""
        case [season]:
            text = _("They are in season {season}.") if several else _("It is in season {season}.")
            return text.format(season=season)
    first, last = offers.seasons[0], offers.seasons[-1]
    return _("They are in seasons {first} to {last}.").format(first=first, last=last)


def offer_buttons(offers: Offers) -> list[Button]:
    buttons = [
        Button(
            shorten(_("Count it for {tournament}").format(tournament=pairing.name), 80),
            ("count_for", offers.span, pairing.tournament),
            for_moderators=True,
        )
        for pairing in offers.tournaments[:MOST_OFFERS]
    ]
    if season := offers.other_season:
        text = _("Move to season {season}").format(season=season)
        buttons.append(Button(text, ("to_season", offers.span, season), for_moderators=True))
    return buttons


def remarks(twins: int, ambiguous: int, offers: Offers) -> str:
    """For the preview of several games."""
    doubled = ngettext(
        "**{count:,} game may be here already**, and would count twice.",
        "**{count:,} games may be here already**, and would count twice.",
        twins,
    ).format(count=twins)
    unclear = ngettext(
        "{count:,} game could be in two tournaments, so it goes in as a friendly.",
        "{count:,} games could be in two tournaments, so they go in as friendlies.",
        ambiguous,
    ).format(count=ambiguous)
    later = _("Some match a pairing without filling it. After Confirm you can count them for it.")
    closing = _("Those of the day of a close can be moved to the other season after Confirm.")
    return lines(
        doubled if twins else "",
        unclear if ambiguous else "",
        later if offers.tournaments else "",
        offers_text(offers, several=True),
        closing if offers.other_season else "",
    )


def heading(game: Game) -> str:
    return f"**{title(game.entry.number)}: {outcome_text(game)}.**"


def _played_on(game: Game) -> str:
    return _("Played on {day}.").format(day=day_text(game.entry.day, weekday=True))


def recorded(new: Recorded, *, dated: bool = False) -> Reply:
    game, controls = new.game, [toggle([new.game]), *offer_buttons(new.offers)]
    twin = _("Game {number} has the same result. Unless this was a rematch, it needs an Undo.")
    text = lines(
        heading(game),
        _played_on(game) if dated else "",
        offers_text(new.offers),
        arithmetic(game),
        note_text(game),
        tournaments.counted_text(new.counted) if new.counted else "",
        _("It is a friendly. A moderator can count it for their pairing.")
        if new.offers.tournaments
        else "",
        twin.format(number=new.twin) if new.twin else "",
        _("A member has reported the same result. `/game pending` can withdraw that.")
        if new.reported
        else "",
        _("Later games were replayed.") if new.replayed else "",
    )
    if new.counted:
        friendly = Button(
            _("It was a friendly"), ("friendly", new.offers.span), for_moderators=True
        )
        controls += [friendly, *tournaments.buttons_after(new.counted)]
    return Reply(text, controls=controls)


@preview.register
def _recording(new: Recorded, _token: str) -> Preview:
    return Preview(Reply(f"{dated_text(new.game)}.", _("Record this game?")))


@preview.register
def _level_sets(asked: LevelSets, token: str) -> Preview:
    text = _("{sets} gives both as many sets. If one is missing, cancel and type them all.")
    draw = Button(_("It was a draw"), ("answer", token, "sets", "level"))
    return Preview(
        Reply(text.format(sets=asked.sets), _("Was it a draw?"), controls=[draw]), blocked=True
    )


def adjusted(game: Game) -> Reply:
    return Reply(lines(heading(game), note_text(game)), controls=[toggle([game])])
