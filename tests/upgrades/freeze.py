"""Write a guild that uses every feature, and keep it beside the values that its commands show.

Run it once at each release, on the released commit: python -m tests.upgrades.freeze FOLDER
"""

import asyncio
import gzip
import json
import re
import sys
import tempfile
from pathlib import Path

import simcord

from bot.client.publisher import Publisher
from bot.running.app import Leaderboard
from bot.store.file import backups
from tests.club import SAMPLE
from tests.upgrades.guild import Guild

WEEK_1 = "Date,A,B,Score\n2025-12-01,Ida,Jon,2-0\n2025-12-02,Léa,Ida,1-1\n"
WEEK_2 = WEEK_1 + "2025-12-08,Jon,Léa,0-3\n2025-12-08,Ana,Ida,4-2\n"


async def do(person, command, /, **options):
    answer = await person.confirmed(command, **options)
    assert not answer.private or answer.message.embeds or re.search("Erased|board", answer.text)
    return answer


async def play(person, *games, **options):
    for game in games:
        sides = dict(zip(("player_a", "player_b", "result"), game.split(), strict=True))
        last = await do(person, "record", **sides, **options)
    return last


async def begin(mod, name, players, **options):
    await do(mod, "tournament create", name=name, **options)
    for player in players.split():
        await do(mod, "tournament enter", player=player, tournament=name)
    started = await do(mod, "tournament start", tournament=name)
    return re.findall(r"(\w+) \*\*v\*\* (\w+)", started.text)


async def first_season(g):
    mod = g.mod
    await do(mod, "league moderators", role=g.arbiters)
    await do(mod, "league settings", member_reports=True, time_zone="Europe/Berlin")
    for name, points, rating in SAMPLE:
        await do(mod, "join", name=name, rating=rating, points=points)
    for person in g.member, g.kim, g.quixote:
        await do(person, "join")
    await g.add("Anna", "Dulcinea")
    await play(mod, "Dev Ana A", "Ben Chloe ½-½", "Anna Gus 3-1", "Anna Ana B", "Robin Kim A")
    await play(g.quixote, "Quixote Eli A", note="windmills")
    await play(g.quixote, "Fay Gus B", note="Quixote was the arbiter")
    await play(mod, "Dulcinea Ben B", "Eli Fay A", forfeit=True)
    await g.days_pass(2)
    await play(mod, "Gus Chloe A", date="yesterday", note="a late entry")
    await do(mod, "game edit", game=2, result="2-1", note="adjourned", reason="misheard")
    await do(mod, "game void", game=5, reason="wrong night")
    await do(mod, "game void", game=1)
    await do(mod, "game restore", game=1)
    await do(mod, "player adjust", player="Fay", points=-1.5, rating=20, reason="late")
    await mod.click(await do(mod, "player adjust", player="Gus", points=9, reason="slip"), "Undo")
    await mod.imports(WEEK_1)
    await mod.imports(WEEK_2)
    await do(mod, "player merge", player="Anna", into="Ana", reason="one person")
    await do(mod, "player edit", player="Jon", rating=1700)
    await do(mod, "player retire", player="Léa")
    await do(mod, "season close", ratings="halfway")


async def second_season(g):
    """Ana and Ben end level on 4, and the two Sonneborn-Berger formulas order them both ways."""
    await g.days_pass(7)
    await g.use_tiebreaks("Sonneborn-Berger", "wins")
    await play(g.mod, "Ana Dev A", "Ana Eli draw", "Ben Fay A", "Ben Gus draw")
    for name, points in ("Eli", 2.5), ("Fay", 1):
        await do(g.mod, "player adjust", player=name, points=points, reason="bonus")
    await do(g.mod, "season close")
    await g.days_pass(7)
    await do(g.mod, "league rules", k=24, win=2, newcomer_k=40, newcomer_games=3, min_games=1)


async def tournaments(g):
    mod = g.mod
    await begin(mod, "Hana Cup", "Ana Ben Dev Eli", win=3, draw=1, tiebreaks="Sonneborn-Berger")
    await play(mod, "Ana Ben draw", "Ana Dev A", "Eli Ana A", "Dev Ben A", "Ben Eli A")
    await play(mod, "Dev Eli draw")
    await begin(mod, "Called off", "Gus Fay")
    await do(mod, "tournament cancel", tournament="Called off")
    games = await begin(mod, "Open", "Ana Ben Chloe Dev Jon", format="Swiss")
    await play(mod, *(f"{a} {b} A" for a, b in games))
    second = await do(mod, "tournament next", tournament="Open")
    await play(mod, "{} {} draw".format(*re.search(r"(\w+) \*\*v\*\* (\w+)", second.text).groups()))
    await begin(mod, "Spring", "Eli Fay Gus Ida Quixote")
    await play(mod, "Eli Fay 2-1", "Quixote Gus A")
    await mod.click(await play(mod, "Gus Fay A"), "It was a friendly")
    await do(mod, "tournament withdraw", player="Ida", tournament="Spring")
    await begin(mod, "Duel", "Robin Kim", format="double round robin")
    await g.kim.click(await g.member.record("Robin", "Kim", "A"), "Confirm")


async def ladder(g):
    """Ordered by rating, and won on points by someone who is not rated highest."""
    mod = g.mod.within(g.ladder)
    await do(mod, "league create", name="Ladder")
    await do(mod, "league settings", by="rating", default_rating=1200)
    await do(mod, "join", name="Ana", rating=2000)
    await do(mod, "join", name="Ben")
    for person in g.member, g.quixote:
        await do(person.within(g.ladder), "join")
    await play(mod, "Robin Ben A", "Robin Quixote A", "Ana Ben A")
    await do(mod, "season close")
    await play(mod, "Ben Robin A")


async def an_import_undone(g):
    """It leaves a log entry about a player who is no longer there."""
    await g.mod.imports("Winner,Loser\nKit,Fay")
    game = re.search(r"Game (\d+)", (await play(g.mod, "Chloe Kit A")).text)
    await do(g.mod, "game edit", game=int(game[1]), player_b="Fay")
    await do(g.mod, "import undo")


async def write(g):
    """Returns the messages whose buttons are kept."""
    for step in first_season, second_season, tournaments, ladder, an_import_undone:
        await step(g)
    await do(g.mod, "league roles", role=g.strong, lowest=1510)
    await do(g.mod.within(g.ladder), "league roles", role=g.crown, champion=True)
    await do(g.mod, "league board", channel=g.wall)
    backups.take(g.file, g.env.now(), "daily")
    await g.days_pass(1)
    await do(g.quixote, "leave", erase=True)
    await do(g.mod, "player erase", player="Dulcinea")
    await g.member.record("Robin", "Ana", "A")  # four days old at the end, and still in the file
    await g.days_pass(2)
    await g.kim.click(await g.member.record("Robin", "Kim", "5-0", friendly=True), "Dispute")
    posted = {
        "report": await g.kim.record("Kim", "Robin", "3-2", note="close"),
        "game": await play(g.mod, "Eli Gus A"),
        "adjustment": await do(g.mod, "player adjust", player="Ben", points=1, reason="helper"),
        "entries": await do(g.mod, "tournament create", name="Autumn"),
        "standings": await g.member("standings"),
        "history": await g.member("history"),
        "tournament": await g.member("tournament show", tournament="Open"),
        "rules": await g.mod("league rules"),
    }
    await do(g.mod, "tournament enter", player="Ana", tournament="Autumn")
    await g.days_pass(2)
    return {name: answer.controls for name, answer in posted.items()}


async def main(data, folder):
    Publisher.gap = 0
    bot = Leaderboard(data)
    async with simcord.run(bot) as env:
        g = await Guild.open(env, data)
        controls = await write(g)
        export = await (await g.mod("export", what="league")).download()
        frozen = {"now": env.now().isoformat(), "board": g.wall.last_message.id}
        frozen |= {"shown": await g.shown(), "controls": controls}
        await bot.folder.close()
    files = {path.relative_to(data): path.read_bytes() for path in data.rglob("*.sqlite3*")}
    for name, content in (files | {"league.json": export}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Path(f"{folder / name}.gz").write_bytes(gzip.compress(content, mtime=0))
    text = json.dumps(frozen, indent=1, ensure_ascii=False)
    (folder / "values.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), Path(sys.argv[1])))
