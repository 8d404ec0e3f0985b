"""What is measured."""

import asyncio
import sqlite3
import time
from contextlib import closing
from copy import copy
from datetime import UTC, datetime
from functools import partial
from statistics import median

from elote import EloCompetitor
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from bot.files import trf
from bot.league.tournaments.status import find_status
from bot.store.context import Caller
from bot.store.file.folder import file_of
from bot.store.leagues import load as load_league
from core.replay import Totals, replay
from core.rules import Rules
from tests.benchmark import commands, files, leagues, long_work, medians
from tests.benchmark.bench import (
    CLUB,
    LARGE,
    beside,
    childless,
    resident,
    timed,
)
from tests.benchmark.cups import cups
from tests.benchmark.report import mb, ms
from tests.loopback.process import operate, running
from tests.loopback.standin import StandIn


async def pairing(bench):
    """Rounds 2 to 7 of a Swiss of 100, each paired by the bot and then by the engine alone."""

    def alone(text, number):
        reader = trf2json()
        reader.parse_file(text, 0)
        tournament = reader.get_tournament(1) | {"topColor": "w"}
        pairing_dutch(tournament, number, {"experimental": [], "verbose": 0}).compute_pairing(False)

    async def play_round():
        with closing(sqlite3.connect(file_of(process.data, site.guild))) as db:
            ctx = load_league(db, Caller(0), datetime.now(UTC))
            before = find_status(ctx, None)
            for game in before.to_play:
                sides = {"player_a": before.names[game.a], "player_b": before.names[game.b]}
                await site.ask(
                    "record", "It counts", **sides, result=bench.chance.choice(["A", "B", "draw"])
                )
            return trf.report(find_status(ctx, None).crosstable, 9)

    report = bench.report
    report.heading("Tournaments", "Ours", "Against", "Ratio")
    async with bench.serving(CLUB, (500, 100_000)) as (process, (club, site)):
        await commands.open_event(site, 100, format="Swiss", rounds=9)
        await site.ask("tournament start", "Round 1")
        ours = theirs = 0
        for number in range(2, 8):
            text = await play_round()
            ours += (await site.ask("tournament next", f"Round {number}")).seconds / 6
            theirs += timed(partial(alone, text, number)) / 6
        report.row(
            "Pairing 100 players", ms(ours), f"gacrux {ms(theirs)}", report.ratio(ours / theirs)
        )
        await play_round()
        await beside(bench, [club, site], site.ask("tournament next", "Round 8"), "a pairing")
        await beside(bench, [club, site], site.ask("tournament show", "Still to play"), "a picture")


async def flood(bench, sites, count, use=None):
    """Commands a second with 50 in flight, a fifth of them writes."""

    async def one_user(account):
        own = [copy(site) for site in sites]
        for site in own:
            site.account = account
        for _ in range(count // 50):
            mixed = commands.record if bench.chance.random() < 0.2 else None
            chosen = use or mixed or bench.chance.choice(commands.READS)
            await chosen(bench.chance.choice(own))

    start = time.perf_counter()
    await asyncio.gather(*(one_user(account) for account in range(50, 100)))
    rate = count / (time.perf_counter() - start)
    sites[0].discord.exchanges.clear()
    bench.floor.exchanges.clear()
    return rate


async def load(bench):
    report = bench.report
    report.heading("Under load", "Ours", "Against", "Ratio")
    async with bench.serving(*[CLUB] * 100) as (process, sites):
        await flood(bench, sites[:1], 15_000)
        await flood(bench, sites, 5000, bench.nothing)
        early, floor = resident(process), resident(bench.floor_process)
        await flood(bench, sites[:1], 50_000)
        one = resident(process)
        report.row("Memory, one guild", mb(one), f"floor {mb(floor)}", report.ratio(one / floor))
        report.row(
            "The same, 50,000 commands earlier", mb(one), mb(early), report.ratio(one / early)
        )

        await flood(bench, sites, 5000)
        rates = [
            (await flood(bench, sites, 2000), await flood(bench, sites, 4000, bench.nothing))
            for _ in range(15)  # short turns, as the machine's own speed drifts
        ]
        ours, floor = map(median, zip(*rates, strict=True))
        each = (resident(process) - one) / 99
        report.row("Memory for each further guild", mb(each), "", "")
        ratio = report.ratio(ours / floor, least=0.333)
        report.row("Commands a second, 100 guilds", f"{ours:,.0f}", f"floor {floor:,.0f}", ratio)


async def at_rest(bench):
    async with bench.serving(CLUB) as (process, [site]):
        await flood(bench, [site], 1000)
        await flood(bench, [site], 1000, bench.nothing)
        await commands.picture(site)
        await site.ask("profile", "peak", player=site.name())
        await commands.open_event(site, 40, format="Swiss", rounds=5)
        await site.ask("tournament start", "Round 1")
        content = bench.file or leagues.results_file(49_520, bench.chance)
        await files.imported(files.new_site(bench, site.discord), content)
        await childless(process)
        ours, floor = resident(process), resident(bench.floor_process)
    bench.report.heading("Memory at rest", "Ours", "Floor", "Ratio")
    label = "After pictures, a pairing and an import"
    bench.report.row(label, mb(ours), mb(floor), bench.report.ratio(ours / floor, 1.6))


async def start(bench):
    async def first_reply(program, command):
        async with StandIn([1]) as discord:
            began = time.perf_counter()
            async with running(discord, data, program):
                await discord.ask(command, guild=1)
                return time.perf_counter() - began

    data = bench.lay_out(CLUB)
    times = [
        (await first_reply("leaderboard", "standings"), await first_reply("floor", "nothing"))
        for _ in range(21)
    ]
    ours, floor = map(median, zip(*times, strict=True))
    bench.report.heading("Starting", "Ours", "Floor", "Ratio")
    bench.report.row(
        "To the first reply", ms(ours), ms(floor), bench.report.ratio(ours / floor, 1.5)
    )


async def replaying(bench):
    players, count = range(1, 5001), 200_000
    games = [(*bench.chance.sample(players, 2), bench.chance.randrange(3)) for _ in range(count)]
    steps = [(n, a, b, outcome, *[0] * 8) for n, (a, b, outcome) in enumerate(games)]

    def ours():
        totals = {player: Totals(1500) for player in players}
        for batch in range(0, count, 5000):
            replay(totals, steps[batch : batch + 5000], Rules())

    def theirs():
        rated = {player: EloCompetitor(1500, k_factor=32) for player in players}
        for a, b, outcome in games:
            if outcome == 1:
                rated[a].tied(rated[b])
            else:
                rated[a if outcome else b].beat(rated[b if outcome else a])

    times = [(timed(ours), timed(theirs)) for _ in range(5)]
    own, peer = (median(seconds) / count * 1e6 for seconds in zip(*times, strict=True))
    bench.report.heading("Replay in memory", "Ours", "`elote`", "Times as fast")
    bench.report.row(
        "A game", f"{own:.2f} µs", f"{peer:.2f} µs", bench.report.ratio(peer / own, least=4)
    )


async def terminal(bench):
    def run(data, *arguments):
        began = time.perf_counter()
        done = operate(data, *arguments)
        assert done.returncode == 0, done.stderr
        return ms(time.perf_counter() - began)

    columns = []
    for size in CLUB, LARGE:
        data = bench.lay_out(size)
        times = [run(data, "check"), run(data, "backup")]
        columns.append([*times, run(data, "restore", next(data.glob("backups/*/*")))])
    bench.report.heading("In the terminal", "Club", "Large")
    for name, *times in zip(("check", "backup", "restore"), *columns, strict=True):
        bench.report.row(f"`leaderboard {name}`", *times)


MEASURES = {
    "latency": medians.latency,
    "sides": medians.sides,
    "languages": medians.languages,
    "load": load,
    "rest": at_rest,
    "correcting": long_work.correcting,
    "sharing": long_work.sharing,
    "start": start,
    "replay": replaying,
    "importing": files.importing,
    "memory": files.memory,
    "pairing": pairing,
    "cups": cups,
    "others": medians.others,
    "terminal": terminal,
}
