"""Replays, and what they and other slow work cost everyone else."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from statistics import mean, median

from bot.store.file.folder import file_of
from tests.benchmark import commands
from tests.benchmark.bench import CLUB, LARGE, beside, timed
from tests.benchmark.leagues import DAYS
from tests.benchmark.report import ms

FIRST_DAY = f"{datetime.now(UTC) - timedelta(DAYS):%Y-%m-%d}"
# What a replay needs.
COLUMNS = """number, a, b, outcome, forfeit, score_a, score_b, points,
             before_a, before_b, change_a, change_b"""


async def correct_the_first(site):
    edits = [await site.ask("game edit", "Now:", game=1, result=result) for result in "AB"]
    return mean(edit.seconds for edit in edits)


async def merge_an_early_player(site):
    """The duplicate's one game is on the first day."""
    name, (other, kept) = await site.new_player(), site.pair().values()
    await site.ask("record", "", player_a=name, player_b=other, result="A", date=FIRST_DAY)
    return await site.confirm("player merge", "both", player=name, into=kept)


async def undo_an_early_import(site):
    row = f"Date,Winner,Loser\n{FIRST_DAY},{await site.new_player()},{site.name()}"
    await site.confirm("import file", "Imported", file=("one.csv", row.encode()))
    return await site.confirm("import undo", "is undone")


REPLAYS = {
    "A change of rules": commands.new_rules,
    "A merge": merge_an_early_player,
    "An import's undo": undo_an_early_import,
}


async def correcting(bench):
    report = bench.report
    report.heading("Long work", "Ours", "Against", "Ratio")
    async with bench.serving(CLUB, (500, 100_000), LARGE) as (process, (club, site, large)):
        with closing(sqlite3.connect(file_of(process.data, site.guild))) as db:
            query = f"SELECT {COLUMNS} FROM entry"
            times = [
                (timed(db.execute(query).fetchall), await correct_the_first(site)) for _ in range(5)
            ]
        plain, first = map(median, zip(*times, strict=True))
        label = "Correcting the first of 100,000 games"
        report.row(label, ms(first), f"`SELECT` {ms(plain)}", report.ratio(first / plain, 2))
        for label, use in REPLAYS.items():
            times = [((await use(site)).seconds, await correct_the_first(site)) for _ in range(7)]
            ours, first = map(median, zip(*times, strict=True))
            report.row(label, ms(ours), f"correcting {ms(first)}", report.ratio(ours / first, 2.5))
        await beside(bench, [club, large], commands.void_and_restore(large), "a correction")
        export = large.ask("export", "", what="games")
        await beside(bench, [club, large], export, "an export")


async def sharing(bench):
    """One person asks fifty times at once for what is slowest."""

    async def again_and_again(burst):
        """One is over before the others have asked a hundred times, which a p99 needs."""
        for _ in range(5):
            await burst()

    async def forecasts():
        await commands.record(site)
        await asyncio.gather(*(site.ask("tournament odds", "First") for _ in range(50)))

    async def profiles():
        await asyncio.gather(*(site.ask("profile", "peak", player=site.name()) for _ in range(50)))

    bench.report.heading("One person, 50 in flight", "Ours", "Against", "Ratio")
    async with bench.serving(CLUB, LARGE) as (_, (club, site)):
        await commands.open_event(site, 64, format="double round robin")
        await site.ask("tournament start", "Round 1")
        await beside(bench, [club, site], again_and_again(forecasts), "forecasts of 4,032 games")
        await beside(bench, [club, site], again_and_again(profiles), "profiles")
