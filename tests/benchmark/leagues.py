"""Freshly generated leagues."""

from contextlib import closing
from datetime import UTC, datetime
from functools import partial

from bot.league import joining, ledger
from bot.store import leagues, schema
from bot.store.connection import transact
from bot.store.folder import file_of
from core.results import Result

SYLLABLES = [c + v for c in "bdfghklmnprstvz" for v in "aeiou"]
DAYS = 1000
CHUNK = 100_000


def new_name(chance, taken):
    while True:
        name = "".join(chance.choices(SYLLABLES, k=chance.randint(2, 5))).title()
        if name not in taken:
            taken.add(name)
            return name


def generate(data, guild, players, games, chance):
    """Make a guild's file through the bot's own operations. Returns the players' names."""
    taken = set()
    names = [new_name(chance, taken) for _ in range(players)]
    file = file_of(data, guild)
    with closing(schema.connect(file)) as db:
        db.execute("PRAGMA cache_size = -200000")
        transact(db, file, partial(_fill, names, games, chance), writes=True)
    return names


def _fill(names, games, chance, db):
    league = leagues.load(db, leagues.Caller(7), datetime.now(UTC))
    ids = [joining.enrol(league, name, None, chance.randint(1200, 1800)).id for name in names]
    today = ledger.draft(league, 0)

    def game(number):
        a, b = chance.sample(ids, 2)
        result = Result.of_score(2 * chance.randrange(4), 2 * chance.randrange(4))
        day = today.day - DAYS + number * DAYS // games
        return today._replace(day=day, a=a, b=b, **result._asdict())

    for start in range(0, games, CHUNK):
        ledger.add(league, *map(game, range(start, min(start + CHUNK, games))))
