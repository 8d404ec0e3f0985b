"""A small league on the stand-in, and an independent reading of its file."""

import re
import sqlite3
from contextlib import closing

from tests import reference

NAMES = ["Ana", "Ben", "Chloe", "Dev"]
SCORES = {"A": 1, "draw": 0.5, "B": 0}
POINTS = {1: 3, 0.5: 1, 0: 0}
GAME = {"player_a": "Ana", "player_b": "Ben", "result": "A"}


async def enrol(discord, **who):
    for name in NAMES:
        assert "joins" in (await discord.ask("join", {"name": name}, **who)).text


def random_game(random):
    a, b = random.sample(NAMES, 2)
    return {"player_a": a, "player_b": b, "result": random.choice(list(SCORES))}


def number_in(exchange):
    return int(re.search(r"Game (\d+):", exchange.text)[1])


def stored_games(file):
    """Each game by its number, in playing order."""
    with closing(sqlite3.connect(file)) as db:
        rows = db.execute(
            """SELECT number, x.name, y.name, outcome FROM entry
               JOIN player x ON x.id = a JOIN player y ON y.id = b ORDER BY day, sequence"""
        ).fetchall()
    return {
        number: {"player_a": a, "player_b": b, "result": ["B", "draw", "A"][outcome]}
        for number, a, b, outcome in rows
    }


def played_out(games):
    """Each name's points and rating after these games, by the textbook."""
    points, ratings = dict.fromkeys(NAMES, 0), dict.fromkeys(NAMES, 1500)
    for game in games:
        a, b, score = game["player_a"], game["player_b"], SCORES[game["result"]]
        change = reference.change(ratings[a] - ratings[b], score)
        ratings[a] += change
        ratings[b] -= change
        points[a] += POINTS[score]
        points[b] += POINTS[1 - score]
    return {name: (points[name], ratings[name]) for name in NAMES}


async def shown(discord, **who):
    text = (await discord.ask("standings", **who)).text
    rows = re.findall(r"^[ =]?\d+ +(\w+) +\d+ +(\d+) +(\d+)", text, re.MULTILINE)
    return {name: (int(points), int(rating)) for name, points, rating in rows}
