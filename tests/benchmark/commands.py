"""Every command, as one use of it with random input. Each returns the exchange to be timed."""

from dataclasses import dataclass
from random import Random

from tests.benchmark.leagues import new_name
from tests.loopback.standin import StandIn


@dataclass
class Site:
    """One guild on the stand-in."""

    discord: StandIn
    guild: int
    names: list
    games: int
    chance: Random

    def __post_init__(self):
        self.taken = set(self.names)

    def name(self):
        return self.chance.choice(self.names)

    def pair(self):
        return dict(zip(("player_a", "player_b"), self.chance.sample(self.names, 2), strict=True))

    async def ask(self, command, expect, focus=None, **options):
        """The reply must have the expected words, so that a refusal is never what gets timed."""
        exchange = await self.discord.ask(command, options, focus, guild=self.guild)
        assert expect in exchange.text, (command, options, exchange.text)
        return exchange

    async def press(self, exchange, label, expect, *values):
        return await (await self.discord.press(exchange, label, *values)).until(expect)


def odds(site):
    return site.ask("odds", "expected to score", **site.pair())


def standings(site):
    return site.ask("standings", "1224")


def record(site):
    result = site.chance.choice(["A", "B", "draw", "3-1"])
    return site.ask("record", "Before the game", **site.pair(), result=result)


def join(site):
    return site.ask("join", "joins on", name=new_name(site.chance, site.taken))


async def autocomplete(site):
    typed = site.name()[: site.chance.randint(0, 6)]
    exchange = await site.ask("odds", "", focus="player_a", player_a=typed)
    assert exchange.last["choices"]
    return exchange


async def last_page(site):
    return await site.press(await standings(site), "»", "1224")


async def ranking_menu(site):
    return await site.press(await standings(site), "Ranking", "Pts", "dense")


def calc_game(site):
    ratings = {f"rating_{side}": site.chance.randint(1000, 2000) for side in "ab"}
    return site.ask("calc game", "expected to score", **ratings)


def calc_tournament(site):
    event = {"players": 10, "average": 1620.5, "games": 9, "score": 5.5}
    return site.ask("calc tournament", "New rating", rating=site.chance.randint(900, 2000), **event)


# Label → the use, and its targets against the floor and for large against club.
# /join is last because it makes the leagues grow.
QUICK = {
    "`/odds`": (odds, 2, 2),
    "`/standings`": (standings, 2, 5),
    "autocomplete": (autocomplete, 2, 5),
    "`/record`": (record, 3, 2),
    "`/standings`, last page": (last_page, None, None),
    "`/standings`, ranking menu": (ranking_menu, None, None),
    "`/calc game`": (calc_game, None, None),
    "`/calc tournament`": (calc_tournament, None, None),
    "`/help`": (lambda site: site.ask("help", "/join"), None, None),
    "`/league moderators`": (
        lambda site: site.ask("league moderators", "A moderator", clear=True),
        None,
        None,
    ),
    "`/join`": (join, 3, 2),
}
READS = [odds, standings, autocomplete]
