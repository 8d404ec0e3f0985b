"""What members ask of a bracket of 64, as it is played."""

import re
from statistics import median

from tests.benchmark import commands
from tests.benchmark.report import ms

FIELD = 64, 2001  # players and games
TARGET = 25


async def cups(bench):
    report = bench.report
    report.heading("Median, a bracket of 64", "Floor", "Ours", "Ratio")
    async with bench.serving(FIELD) as (_, [site]):
        for form in "Knockout", "Double elimination":
            await commands.open_event(site, 64, format=form)
            await site.ask("tournament start", "ound 1")
            rounds = [await one_game(bench, site) for _ in range(50)]
            floor, *ours = map(median, zip(*rounds, strict=True))
            labels = "`/tournament show`", "`/tournament odds`", "`/tournament games`", "`/record`"
            for label, seconds in zip(labels, ours, strict=True):
                ratio = report.ratio(seconds / floor, TARGET)
                report.row(f"{form}, {label}", ms(floor), ms(seconds), ratio)
            await site.confirm("tournament cancel", "cancelled")


async def one_game(bench, site):
    floor, shown = await bench.nothing(), await site.ask("tournament show", "Still to play")
    a, b = re.search(r"(\w+) \*\*v\*\* (\w+)", shown.text).groups()
    odds = await site.ask("tournament odds", "First")
    games = await site.ask("tournament games", "White", player=a)
    result = site.chance.choice("AB")
    played = await site.ask("record", "It counts", player_a=a, player_b=b, result=result)
    return [exchange.seconds for exchange in (floor, shown, odds, games, played)]
