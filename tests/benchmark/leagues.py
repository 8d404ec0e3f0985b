"""Freshly generated leagues."""

from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from functools import partial

from bot.league import ledger
from bot.league.players import joining
from bot.store import leagues
from bot.store.context import Caller
from bot.store.entry import Kind
from bot.store.file import opening
from bot.store.file.connection import transact
from bot.store.file.folder import file_of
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


def generate(data, guild, players, games, chance, *, with_sides=False):
    """Make a guild's file through the bot's own operations. Returns the players' names."""
    taken = set()
    names = [new_name(chance, taken) for _ in range(players)]
    file = file_of(data, guild)
    with closing(opening.connect(file, datetime.now(UTC))) as db:
        db.execute("PRAGMA cache_size = -200000")
        transact(db, file, partial(_fill, names, games, chance, with_sides), writes=True)
    return names


def _fill(names, games, chance, with_sides, db):
    ctx = leagues.load(db, Caller(7), datetime.now(UTC))
    ids = [
        p.id for p in joining.enrol(ctx, *((n, None, chance.randint(1200, 1800)) for n in names))
    ]
    today = ledger.draft(ctx, Kind.game, 0)

    def game(number):
        a, b = chance.sample(ids, 2)
        result = Result.of_score(2 * chance.randrange(4), 2 * chance.randrange(4))
        day = today.day - DAYS + number * DAYS // games
        single = today._replace(day=day, a=a, b=b, **result._asdict())
        if not with_sides or number % 10 > 5:
            return single
        if number % 10:
            four = chance.sample(ids, 4)
            return single.between([four[:2], four[2:]])
        racers = chance.sample(ids, chance.randint(3, 12))
        return single.between([[racer] for racer in racers], range(1, len(racers) + 1))

    for start in range(0, games, CHUNK):
        ledger.add(ctx, list(map(game, range(start, min(start + CHUNK, games)))))


def results_file(games, chance):
    """CSV shaped like a public list of international football results: 337 teams, 150 years."""
    taken = set()
    teams, first = [new_name(chance, taken) for _ in range(337)], date(1872, 11, 30)
    lines = ["date,home_team,away_team,home_score,away_score,tournament,city,country,neutral"]
    for number in range(games):
        home, away = chance.sample(teams, 2)
        day = first + timedelta(number * 16_000 // games * 3)
        score = f"{chance.randrange(5)},{chance.randrange(4)}"
        lines.append(f"{day},{home},{away},{score},Friendly,{home}ton,{home},FALSE")
    return "\n".join(lines).encode()
