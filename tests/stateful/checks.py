"""What must hold after every step."""

import itertools
import re
import sqlite3
from contextlib import closing
from typing import NamedTuple

from bot.league.checking import check_file
from bot.store import leagues, tournaments
from bot.store.players import everyone
from tests.stateful.model.tables import tables
from tests.stateful.run import NAME

MOST_LISTED = 8
TITLE = re.compile(r"champion| wins | share |winner|won by|on top", re.IGNORECASE)


class Snapshot(NamedTuple):
    names: dict
    seasons: list
    numbers: dict  # by season or tournament, then by player
    titles: dict  # by closed season or tournament
    cups: dict  # all that each shows
    released: int  # games that have lost their place in a bracket


def snapshot(league):
    seasons, cups = tables(league), [cup for cup in league.tournaments if cup.started]
    numbers = {f"season {n}": table.totals for n, table in enumerate(seasons, 1)}
    numbers |= {cup.name: {p: row[1:2] for p, row in cup.table().items()} for cup in cups}
    titles = {f"season {n}": table.champions for n, table in enumerate(seasons[:-1], 1)}
    titles |= {cup.name: cup.winners() for cup in cups}
    shown = {cup: (cup.table(), _to_play(cup), cup.finished) for cup in cups}
    names = {player: player.name for player in league.players}
    released = sum(cup.released for cup in cups if cup.is_bracket)
    return Snapshot(names, seasons, numbers, titles, shown, released)


def _to_play(cup):
    return sorted(sorted(p.name for p in pairing.players) for pairing in cup.open_pairings())


async def tables_match(run, before, now):
    for number, table in enumerate(now.seasons, 1):
        shown = await run.club.member("standings", ranking="all", season=number)
        assert (shown.rows if "```" in shown else []) == table.rows, (number, table.rows, shown)
    for cup, state in now.cups.items():
        # A bracket is slow to draw, so one that nothing has touched is looked at less often.
        touched = state != before.cups.get(cup) or any(cup.name in text for text in run.said)
        if touched or run.sometimes(0.1 if cup.is_bracket or not cup.running else 1):
            shown = await run.club.member("tournament show", tournament=cup.name)
            (_bracket_matches if cup.is_bracket else _cup_matches)(cup, shown)
            _games_to_play_match(cup, shown)
    if now.released > before.released:
        assert any("now friendlies" in text for text in run.said)


def _games_to_play_match(cup, shown):
    lines = shown.text.partition("Still to play")[2].partition("-#")[0].splitlines()
    found, expected = sorted(filter(None, map(sorted, map(NAME.findall, lines)))), _to_play(cup)
    if len(expected) > MOST_LISTED:
        assert all(pair in expected for pair in found), (cup.name, expected, shown.text)
    else:
        assert found == expected, (cup.name, expected, shown.text)


def _bracket_matches(cup, shown):
    """It has no table until somebody is out."""
    places = {player.name: place for player, (place,) in cup.table().items()}
    ranks = list(places.values())
    expected = {
        f"{'in' if rank == 1 and not cup.finished else '=' * (ranks.count(rank) > 1) + str(rank)}"
        f" {name}"
        for name, rank in places.items()
        if max(ranks) > 1
    }
    assert set(shown.rows if "```" in shown else ()) == expected, (cup.name, expected, shown.text)
    over = re.search(rf"(wins|share) {cup.name}\.|ends with no winner", shown.text)
    assert bool(over) == cup.finished, shown.text


def _cup_matches(cup, shown):
    """It has only as many of the tie-breaks as fit a phone."""
    table, columns = cup.table(), len(shown.block[0].split()) - 2
    ranks = [rank for rank, *_numbers in table.values()]
    expected = {
        player.name: ("=" * (ranks.count(rank) > 1) + str(rank), *numbers[:columns])
        for player, (rank, *numbers) in table.items()
    }
    found = {
        NAME.search(row)[0]: (row.split()[0], *map(float, row.split()[-columns:]))
        for row in shown.rows
    }
    assert found == expected, (cup.name, expected, shown.rows)
    assert bool(re.search(f"(wins|share) {cup.name},", shown.text)) == cup.finished


async def champions_match(run, now):
    shown = re.findall("Won by (.*)", (await run.club.member("season list")).text)
    for names, table in zip(shown, now.seasons[-2::-1], strict=False):  # it has pages
        named, expected = set(NAME.findall(names)), {player.name for player in table.champions}
        assert named == expected or ("others" in names and named < expected), (names, expected)


async def reports_match(run):
    pending = await run.mod("game pending")
    found = re.findall(r" reports: .*\*\* ?(\w*)", pending.text)
    states = sorted((r.state for r in run.league.reports.unsettled()), key="lapsed".__eq__)
    assert [mark.lower() or "waiting" for mark in found] == states[:10], (states, pending)


def file_is_sound(run):
    assert check_file(run.club.file) == []


def open_pairings_match(run, now):
    """A game finds its pairing through SQL, which has its own way to tell which are open."""
    with closing(sqlite3.connect(run.club.file)) as db:
        ctx = leagues.unattended(db)
        found, names = tournaments.open_pairings(ctx, ()), {p.id: p.name for p in everyone(ctx)}
    stored = sorted((p.name, sorted([names[p.a], names[p.b]])) for p in found)
    assert stored == sorted((cup.name, pair) for cup in now.cups for pair in _to_play(cup))


def _is_in(name, text):
    """In full, or as a narrow table shortens it."""
    cuts = itertools.combinations(range(1, len(name) + 1), 2)
    return name in text or any(f"\n{name[:start]}…{name[end:]} " in text for start, end in cuts)


def all_that_moved_was_named(run, before, after):
    said = "\n".join(run.said)
    about_titles = "\n".join(filter(TITLE.search, said.splitlines()))

    def unnamed(players, text):
        """Whoever was merged away or deleted lives on under no name of their own."""
        left = [p for p in players if p in after.names]
        return {
            p
            for p in left
            if not (_is_in(p.name, text) or _is_in(before.names.get(p, p.name), text))
        }

    moved = {
        player
        for where, old in before.numbers.items()
        for player, new in after.numbers.get(where, {}).items()
        if old.get(player, new) != new
    }
    # A question and its reply each count the same players.
    more = max(sum(map(int, re.findall(r"and (\d+) more", text))) for text in [*run.said, ""])
    assert len(unnamed(moved, said)) <= more, f"moved unnamed: {unnamed(moved, said)}"
    for where, new in after.titles.items():
        old = before.titles.get(where, set())
        merged_away = len(old) == len(new) and not old <= after.names.keys()
        if not merged_away:
            others = sum(map(int, re.findall(r"and (\d+) others", about_titles)))
            assert len(unnamed(old ^ new, about_titles)) <= others, f"{where}: {old} to {new}"
