"""How long each command takes."""

import asyncio
import time
from statistics import median

from tests.benchmark import commands, targets
from tests.benchmark.bench import CLUB, LARGE, PAUSE, ROUNDS, WARM_UP, WITH_SIDES, seconds
from tests.benchmark.report import ms


async def against_floor(bench, use, sites):
    """The floor's median and each site's. The floor is asked before every one of them."""
    rounds = [
        [[await seconds(bench.nothing, None), await seconds(use, site)] for site in sites]
        for _ in range(WARM_UP + ROUNDS)
    ][WARM_UP:]
    floor = median(floor for one in rounds for floor, _ours in one)
    return floor, *(median(ours for _floor, ours in own) for own in zip(*rounds, strict=True))


async def latency(bench):
    """The floor, a club and a large league take turns."""
    report = bench.report
    columns = "Floor", "Club", "Club / floor", "Club, mixed", "Large, mixed", "Large / club"
    report.heading("Median", *columns)
    async with bench.serving(CLUB, CLUB, LARGE) as (_, (quiet, *busy)):
        for site in busy:  # or a slow read in one guild would send the next guild's to a thread
            site.account = 100 + site.guild
        for label, (use, of_floor, of_club) in targets.EVERYDAY.items():
            if "tie-breaks" in label:  # head-to-head, Sonneborn-Berger, score difference
                for site in quiet, *busy:
                    await commands.use_tiebreaks(site, "0", "4", "2")
            rounds = [
                [await seconds(bench.nothing, None), await seconds(use, quiet)]
                + [await seconds(use, site, after_write=True) for site in busy]
                for _ in range(WARM_UP + ROUNDS)
            ]
            floor, club, mixed, large = map(median, zip(*rounds[WARM_UP:], strict=True))
            first = ms(floor), ms(club), report.ratio(club / floor, of_floor)
            report.row(label, *first, ms(mixed), ms(large), report.ratio(large / mixed, of_club))


async def sides(bench):
    report = bench.report
    report.heading("Median, with sides", "Floor", "Ours", "Ratio")
    async with bench.serving(WITH_SIDES) as (_, [site]):
        for label, (use, target) in targets.WITH_SIDES.items():
            floor, ours = await against_floor(bench, use, [site])
            report.row(label, ms(floor), ms(ours), report.ratio(ours / floor, target))


async def languages(bench):
    """Each is held to English, which `latency` holds to the targets."""
    report, (_english, *others) = bench.report, targets.LANGUAGES
    report.heading("Median, by language", "Floor", "en / floor", *(f"{c} / en" for c in others))
    async with bench.serving(*[CLUB] * len(targets.LANGUAGES)) as (_, sites):
        for site, (language, locale) in zip(sites, targets.LANGUAGES.items(), strict=True):
            await site.ask("league settings", "", language=language)
            site.locale = locale
        for label, (use, *_) in targets.EVERYDAY.items():
            if "tie-breaks" not in label:
                floor, english, *rest = await against_floor(bench, use, sites)
                ratios = (report.ratio(own / english, targets.TRANSLATED) for own in rest)
                report.row(label, ms(floor), report.ratio(english / floor), *ratios)


async def others(bench):
    """Each for 50 rounds or a second, and at least once."""

    async def measure(use, site):
        rounds, until = [], time.perf_counter() + 1
        while len(rounds) < 50 and time.perf_counter() < until:
            floor = await seconds(bench.nothing, None)
            await asyncio.sleep(PAUSE)
            rounds.append((floor, (await use(site)).seconds))
        return map(median, zip(*rounds, strict=True))

    report = bench.report
    report.heading("Median", "Club", "Club / floor", "Large", "Large / club")
    async with bench.serving(CLUB, LARGE) as (_, sites):
        for uses, of_floor, of_club in targets.OTHERS:
            for label, use in uses.items():
                (floor, club), (_, large) = [await measure(use, site) for site in sites]
                first = ms(club), report.ratio(club / floor, of_floor)
                report.row(label, *first, ms(large), report.ratio(large / club, of_club))
