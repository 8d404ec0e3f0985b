"""One player's story."""

from collections.abc import Iterator

from bot.league.days import day_text
from bot.league.players.profiles import Absence, Profile, record_of
from bot.views.fixtures import fixture_text
from bot.views.picture import chart_picture
from bot.views.reply import Reply
from bot.views.text import (
    fitted,
    form_text,
    lines,
    place_text,
    plain,
    points_text,
    record_text,
)
from core.elo import nearest
from core.words import _, ngettext


def _place(found: Profile) -> str:
    if found.retired:
        return _("Retired")
    if not (found.totals.games or found.totals.points):
        return _("Yet to play")
    return place_text(found.ranks.competition, found.ranks.shared) if found.ranks else _("Unranked")


def _absence(absence: Absence) -> str:
    if days := absence.inactive_days:
        return ngettext(
            "Off the table after {count:,} day without a game. The next game puts them back.",
            "Off the table after {count:,} days without a game. The next game puts them back.",
            days,
        ).format(count=days)
    if games := absence.games_needed:
        return ngettext(
            "Ranked after {count:,} more game.", "Ranked after {count:,} more games.", games
        ).format(count=games)
    return _("Off the table, with no game this season or the last. The next game puts them back.")


def _honour(kind: str, where: int | str) -> str:
    return {
        "champion": _("🏆 Champion, season {where}"),
        "highest_rating": _("🏆 Highest rating, season {where}"),
        "most_points": _("🏆 Most points, season {where}"),
        "most_improved": _("🏆 Most improved, season {where}"),
        "upset": _("🏆 Biggest upset, season {where}"),
        "winner": _("🏆 Winner, {where}"),
    }[kind].format(where=plain(str(where)))


def profile(found: Profile) -> Reply:
    totals = found.totals
    close = ", ".join(f"{plain(s.name)} ({s.totals.rating})" for s in found.opponents)
    close = next(map(fixture_text, found.fixtures), close)
    text = lines(
        _("**{place}** on {points}, rated **{rating}** (peak {peak})").format(
            place=_place(found),
            points=points_text(totals.points),
            rating=totals.rating,
            peak=found.peak,
        ),
        _absence(found.absence) if found.absence and not found.retired else "",
        *(_games(found) if found.games else [_("No games yet.")]),
        *_in_company(found),
        fitted([_honour(*honour) for honour in found.honours], 400),
        _("**Play next:** {players}").format(players=close) if close and not found.retired else "",
    )
    if not found.games:
        return Reply(text, plain(found.name))
    start = {"first": found.career[0].before, "day": day_text(found.career[0].day)}
    alt = _(
        "A chart of the rating of {name}: {first} on {day}, a peak of {peak}, and {now} now."
    ).format(name=found.name, peak=found.peak, now=totals.rating, **start)
    since = _("Rated {first} on {day}, at the start of the chart.").format(**start)
    return Reply(text, plain(found.name), since, file=chart_picture(found.career, alt))


def _streak(found: Profile) -> str:
    count = len(found.streak)
    text = [
        ngettext(
            "**Streak:** {count:,} loss ({form})", "**Streak:** {count:,} losses ({form})", count
        ),
        ngettext(
            "**Streak:** {count:,} draw ({form})", "**Streak:** {count:,} draws ({form})", count
        ),
        ngettext(
            "**Streak:** {count:,} win ({form})", "**Streak:** {count:,} wins ({form})", count
        ),
    ][found.streak[0].outcome]
    return text.format(count=count, form=form_text([game.outcome for game in found.games[-5:]]))


def _games(found: Profile) -> Iterator[str]:
    if found.season > 1:
        record = record_text([found.totals.losses, found.totals.draws, found.totals.wins])
        yield _("**Season {season}:** {record}").format(season=found.season, record=record)
    yield _("**Record:** {record}").format(record=record_text(record_of(found.games)))
    yield _streak(found)
    if found.best_win:
        name, game = found.best_win
        yield _("**Best win:** {name} ({rating}), {day}").format(
            name=plain(name), rating=game.opponent_rating, day=day_text(game.day)
        )
    if rival := found.rival:
        yield _("**Most played:** {name}, {record}").format(
            name=plain(rival.name), record=record_text(rival.record)
        )


def _in_company(found: Profile) -> Iterator[str]:
    if partner := found.partner:
        yield _("**Best partner:** {name}, {record}").format(
            name=plain(partner.name), record=record_text(partner.record)
        )
    if places := [game.place for game in found.games if game.place]:
        tenths = nearest(10 * sum(places), len(places))
        yield ngettext(
            "**Average place:** {place}, in {count:,} game",
            "**Average place:** {place}, in {count:,} games",
            len(places),
        ).format(place=f"{tenths // 10}.{tenths % 10}", count=len(places))
