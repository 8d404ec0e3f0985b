"""What an operation changed. It is added to the operation's question and to its reply."""

from collections.abc import Iterator, Sequence

from bot.league.effects import Effects, SeasonEffects, Title, TournamentEffects
from bot.league.tournaments.status import TournamentStatus
from bot.views import grid
from bot.views.phone_table import basic_headings
from bot.views.reply import Reply
from bot.views.rounds import in_round, round_text
from bot.views.text import and_more, lines, names_text, plain
from bot.views.tournaments import progress_text
from core.numbers import halves_text
from core.tournaments.table import Pairing
from core.words import _, pgettext


def with_effects(reply: Reply, reach: Sequence[Effects]) -> Reply:
    """With as many rows as the message has room for."""
    for most in 12, 6, 3, 1:
        text = lines(
            reply.text, *(part for league in reach for part in _league(league, most, reply.text))
        )
        if len(text) <= reply.room:
            break
    return reply._replace(text=text)


def _league(effects: Effects, most: int, said: str) -> Iterator[str]:
    seasons, cups = effects.seasons, effects.tournaments
    if effects.league and (seasons or cups):
        yield _("__In {league}__").format(league=plain(effects.league))
    # The earliest says how far back it reaches, and the last where things stand now.
    shown = seasons if len(seasons) <= most else seasons[: most - 1 or 1] + seasons[-1:]
    for season in shown:
        yield from _season(season, most, named=any(other.closed for other in seasons))
    for cup in cups[:most]:
        yield from _tournament(cup, most, said)
    yield and_more(len(seasons) - len(shown) + len(cups[most:]))


def _step(before: object, after: object) -> str:
    return str(after) if before == after else f"{before}→{after}"


def _season(season: SeasonEffects, most: int, *, named: bool) -> Iterator[str]:
    if season.closed:
        yield _("This reaches back into season {season}, which is closed.").format(
            season=season.number
        )
        yield _champions(season.number, season.closed)
    elif named:
        yield _("The open season moves too:")
    elif season.moves:
        yield _("In the league:")
    rows = [
        [
            name,
            _step(halves_text(old.points), halves_text(new.points)),
            _step(old.rating, new.rating),
        ]
        for name, old, new in season.moves[:most]
    ]
    heading = basic_headings()
    yield (
        grid.block([heading, *rows], grid.PHONE) if rows else _("Nobody's points or rating moved.")
    )
    yield and_more(season.moved - len(rows))
    if season.shifts:
        shifts = (f"{plain(name)} {_step(old, new)}" for name, old, new in season.shifts[:most])
        yield _("Places change on tie-breaks: {players}.").format(players=", ".join(shifts))
        yield and_more(len(season.shifts[most:]))


def _champions(season: int, title: Title) -> str:
    if not title.changed:
        return _("The champion stays {names}.").format(names=names_text(title.after))
    return _("**The champion of season {season} changes from {before} to {after}.**").format(
        season=season, before=names_text(title.before), after=names_text(title.after)
    )


def _tournament(cup: TournamentEffects, most: int, said: str) -> Iterator[str]:
    name = plain(cup.status.tournament.name)
    if cup.left:
        yield _("Out of {tournament}: {names}.").format(tournament=name, names=names_text(cup.left))
    if cup.forfeited:
        yield _("**Forfeited in {tournament}:**").format(tournament=name)
        yield _games(cup.status, cup.forfeited, most)
    if cup.reopened:
        yield _("**To play after all in {tournament}:**").format(tournament=name)
        yield _games(cup.status, cup.reopened, most)
    if cup.released:
        yield _("**Played on a result that no longer stands, so now friendlies:**")
        yield _games(cup.status, cup.released, most)
    if opened := [
        p for p in cup.opened if p not in cup.reopened and in_round(cup.status, p) not in said
    ]:
        yield _("**Now to play in {tournament}:**").format(tournament=name)
        yield _games(cup.status, opened, most)
    if cup.moves:
        rows = [
            [
                cup.status.names[new.player],
                _step(halves_text(old.points), halves_text(new.points)),
                _step(old.rank, new.rank),
            ]
            for old, new in cup.moves[:most]
        ]
        heading = [
            pgettext("column", "Name"),
            pgettext("column", "Pts"),
            pgettext("column", "Place"),
        ]
        yield _("The table of {tournament}:").format(tournament=name)
        yield grid.block([heading, *rows], grid.PHONE)
        yield and_more(len(cup.moves[most:]))
    if cup.title.changed and cup.title.before:
        yield _winners(name, cup.title)
    elif cup.title.changed and progress_text(cup.status) not in said:
        yield _("**That ends {tournament}, with {names} on top.**").format(
            tournament=name, names=names_text(cup.title.after)
        )


def _games(status: TournamentStatus, pairings: list[Pairing], most: int) -> str:
    listed = (
        _("{round}: {a} v {b}").format(
            round=round_text(status, p.round, p.slot),
            a=plain(status.names.get(p.a, "")),
            b=plain(status.names.get(p.b, "")),
        )
        for p in pairings[:most]
    )
    return lines(*listed, and_more(len(pairings[most:])))


def _winners(tournament: str, title: Title) -> str:
    before = names_text(title.before)
    if not title.after:
        return _("**{tournament} is open again, so it is no longer won by {before}.**").format(
            tournament=tournament, before=before
        )
    return _("**The winner of {tournament} changes from {before} to {after}.**").format(
        tournament=tournament, before=before, after=names_text(title.after)
    )
