"""Seasons and their honours."""

from collections.abc import Sequence

from bot.league.days import day_text
from bot.league.entries import Reopened
from bot.league.honours import Honours
from bot.league.paging import Page
from bot.league.setup.seasons import Closed, Summary
from bot.store.standings import Standing
from bot.views.games import moves_text, outcome_text
from bot.views.reply import Button, Preview, Reply, page_note, pager, preview
from bot.views.standings import one_ranking
from bot.views.text import counted, lines, names_text, signed
from core.rankings import Ranking
from core.seasons import Carry


def _names(holders: Sequence[Standing]) -> str:
    return names_text([standing.name for standing in holders])


def _honours_text(honours: Honours) -> str:
    champions, highest, improved = honours.champions, honours.highest_rating, honours.most_improved
    parts = [f"**{'Champions' if len(champions) > 1 else 'Champion'}: {_names(champions)}**"]
    if highest:
        parts.append(f"Highest rating: {_names(highest.holders)} ({highest.value})")
    if improved:
        parts.append(f"Most improved: {_names(improved.holders)} ({signed(improved.value)})")
    if upset := honours.upset:
        gap = abs(upset.entry.before_a - upset.entry.before_b)
        parts.append(f"Biggest upset: {outcome_text(upset)}, from {gap} below")
    return lines(*parts)


def _closing_text(closed: Closed) -> str:
    ratings = {
        Carry.keep: "kept",
        Carry.halfway: f"pulled halfway to {closed.next.toward}",
        Carry.reset: f"reset to {closed.next.toward}",
    }[closed.next.carry]
    final = closed.final
    return lines(
        _honours_text(closed.honours),
        one_ranking(final, Ranking.competition),
        f"`/standings season:{final.season}` has the rest." * (final.page.last > 1),
        f"Season {closed.next.number} starts on 0 points, with ratings {ratings}.",
    )


@preview.register
def _closing(closed: Closed, _token: str) -> Preview:
    text = lines(
        _closing_text(closed),
        f"**Goes on into the next season:** {names_text(closed.running)}" * bool(closed.running),
        f"**Retired, so not in the table:** {names_text(closed.retired)}" * bool(closed.retired),
        f"**Still waiting:** {counted(closed.reports, 'report')}. See `/game pending`."
        * bool(closed.reports),
    )
    return Preview(Reply(text, f"Close season {closed.final.season}?"))


def closed(done: Closed) -> Reply:
    undo = Button("Undo", ("reopen", done.next.number))
    return Reply(_closing_text(done), f"Season {done.final.season}: final table", controls=[undo])


def close_undone(season: int) -> Reply:
    text = f"The close is undone, and season {season} is open again under its own rules."
    return Reply(text, replaces=True)


def reopened_text(reopened: Reopened) -> str:
    """Added to the preview and the reply of anything that reaches into a closed season."""
    changed = [
        f"**The champion of season {season} changes from {names_text(was)} to {names_text(now)}.**"
        for season, was, now in reopened.titles
        if was != now
    ]
    first, champions, _ = reopened.titles[0]
    same = (
        f"The champion stays {names_text(champions)}."
        if len(reopened.titles) == 1
        else "No champion changes."
    )
    carried = f"The open season moves too:\n{moves_text(reopened.carried, most=5)}"
    return lines(
        f"This reaches back into season {first}, which is closed.",
        *(changed[:3] or [same]),
        carried * bool(reopened.carried.shown),
    )


@preview.register
def _closed_season(_question: None, _token: str) -> Preview:
    return Preview(Reply("", "Change a closed season?"))


def listing(found: list[Summary], page: Page) -> Reply:
    def line(summary: Summary) -> str:
        season, last = summary.season, summary.last_day
        start = f"from {day_text(season.first_day)}, " if season.first_day else ""
        end = f"closed {day_text(last)}" if last else "open"
        champion = f"Won by {_names(summary.champions)}" if last else ""
        return lines(
            f"**Season {season.number}**: {start}{end}",
            f"{counted(summary.games, 'game')}. {champion}",
        )

    return Reply(
        lines(*map(line, found)),
        title="Seasons",
        footer=lines("/standings with a season shows its table.", page_note(page, "seasons")),
        controls=pager(page, "seasons"),
    )
