"""One player's story."""

from bot.league.days import day_text
from bot.league.players.profiles import Profile, record_of
from bot.views.picture import chart_picture
from bot.views.reply import Reply
from bot.views.text import (
    counted,
    fitted,
    form_text,
    lines,
    ordinal,
    plain,
    points_text,
    record_text,
)


def profile(found: Profile) -> Reply:
    totals = found.totals
    place = ordinal(found.rank) if found.rank else "Retired" if found.retired else "Unranked"
    place = place if totals.games or totals.points or found.retired else "Yet to play"
    honours = [f"🏆 {what}, {plain(where)}" for what, where in found.honours]
    close = ", ".join(f"{plain(s.name)} ({s.totals.rating})" for s in found.opponents)
    text = lines(
        f"**{place}** on {points_text(totals.points)}, rated **{totals.rating}**"
        f" (peak {found.peak})",
        _games_text(found) if found.games else "No games yet.",
        fitted(honours, 400),
        f"**Play next:** {close}" * bool(close and not found.retired),
    )
    if not found.games:
        return Reply(text, plain(found.name))
    start = found.career[0]
    alt = (
        f"A chart of the rating of {found.name}: {start.before} on {day_text(start.day)},"
        f" a peak of {found.peak}, and {totals.rating} now."
    )
    since = f"Rated {start.before} on {day_text(start.day)}, at the start of the chart."
    return Reply(text, plain(found.name), since, file=chart_picture(found.career, alt))


def _games_text(found: Profile) -> str:
    totals, streak = found.totals, found.streak
    season = record_text([totals.losses, totals.draws, totals.wins])
    run = counted(len(streak), ("loss", "draw", "win")[streak[0].outcome])
    parts = [
        f"**Season {found.season}:** {season}" * (found.season > 1),
        f"**Record:** {record_text(record_of(found.games))}",
        f"**Streak:** {run} ({form_text([game.outcome for game in found.games[-5:]])})",
    ]
    if found.best_win:
        name, game = found.best_win
        parts.append(f"**Best win:** {plain(name)} ({game.opponent_rating}), {day_text(game.day)}")
    if rival := found.rival:
        parts.append(f"**Most played:** {plain(rival.name)}, {record_text(rival.record)}")
    return lines(*parts)
