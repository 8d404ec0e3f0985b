"""Moderators and members at work. Every game has a note of its own, by which it is known again."""

import asyncio
import itertools
import random
import sqlite3
from collections import Counter
from contextlib import AsyncExitStack, closing, nullcontext, suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from tests.loopback.standin import COMPONENT, Exchange
from tests.process.kills.stored import Game, rows
from tests.process.league import NAMES

ENTRANTS = ["Eli", "Fay", "Gus", "Hana"]
REPORTER, OPPONENT = {"account": 21, "moderator": False}, {"account": 22, "moderator": False}
MEMBERS = {"Ida": REPORTER, "Jon": OPPONENT}
EVERYONE = [*NAMES, *ENTRANTS, *MEMBERS]
RESULTS = {(1, 2): "A", (1, 1): "draw", (2, 1): "B"}
MOST_WAITING = 10
HOUR = 3600


class Sent(NamedTuple):
    kind: str
    games: dict[str, Game]  # by note
    exchange: Exchange

    @property
    def acknowledged(self):
        if self.kind == "import":  # which tells of its progress first
            embeds = (e for answer in self.exchange.answers for e in answer.get("embeds") or [])
            return any(embed.get("title", "").startswith("Imported") for embed in embeds)
        return bool(self.exchange.answers)


class Load:
    def __init__(self, discord, file):
        self.discord, self.file, self.chance = discord, file, random.Random(1)
        self.sent, self.steps, self.serial = [], [], itertools.count(1)
        self.begun, self.changed = Counter(), asyncio.Event()  # of each kind, since the last start
        self.day = date(1990, 1, 1).toordinal()  # each file takes the next, and moves this past it

    async def set_up(self):
        for name in EVERYONE:
            joined = await self.discord.ask("join", {"name": name}, **MEMBERS.get(name, {}))
            assert "joins" in joined.text
        await self.discord.ask("league settings", {"member_reports": True, "auto_confirm": 1})

    def start(self):
        self.begun.clear()
        work = [self.singles, self.singles, self.doubles, self.places, self.bracket]
        self.turns = [asyncio.Lock() for _ in work]
        loops = [
            *map(self._repeat, work, self.turns),
            *map(self._repeat, [self.imports, self.reports]),
        ]
        return [asyncio.create_task(loop) for loop in loops]

    async def _repeat(self, work, turn=None):
        with suppress(ConnectionError):
            while True:
                async with turn or nullcontext():
                    await work()

    async def until(self, **counts):
        while not self.begun >= Counter(counts):
            self.changed.clear()
            await self.changed.wait()

    def _begin(self, kind):
        self.begun[kind] += 1
        self.changed.set()

    async def _play(self, kind, sides, places, day, **who):
        note = f"{kind} {next(self.serial)}"
        typed = [" + ".join(side) for side in sides]
        options = {"note": note, "date": date.fromordinal(day).isoformat()}
        if len(sides) == 2:
            options |= {"player_a": typed[0], "player_b": typed[1]}
            command, options["result"] = "record", RESULTS[places]
        else:
            signs = [" = " if a == b else ", " for a, b in itertools.pairwise(places)]
            command, options["order"] = "game places", typed[0]
            options["order"] += "".join(map(str.__add__, signs, typed[1:]))
        exchange = await self.discord.send(command, options, **who)
        self.sent.append(Sent(kind, {note: Game(day, sides, places)}, exchange))
        self._begin(kind)
        return await exchange.until()

    def _sides(self, *sizes):
        names = iter(self.chance.sample(NAMES, 4))
        return tuple(tuple(itertools.islice(names, size)) for size in sizes)

    async def singles(self):
        await self._play("singles", self._sides(1, 1), self.chance.choice([*RESULTS]), self.day)

    async def doubles(self):
        await self._play("doubles", self._sides(2, 2), self.chance.choice([*RESULTS]), self.day)

    async def places(self):
        sizes, places = self.chance.choice(
            [((1, 1, 1, 1), (1, 2, 3, 4)), ((1, 1, 1, 1), (1, 2, 2, 4)), ((1, 2, 1), (1, 1, 3))]
        )
        await self._play("places", self._sides(*sizes), places, self.day)

    async def bracket(self):
        """One step, from wherever the last kill left the latest knockout."""
        latest = "SELECT id, name, state FROM tournament ORDER BY id DESC LIMIT 1"
        [(cup, name, state)] = rows(self.file, latest) or [(0, "", "")]
        ties = """SELECT x.name, y.name FROM pairing JOIN player x ON x.id = a
                  JOIN player y ON y.id = b WHERE tournament = ? AND game IS NULL"""
        if state == "entering":
            entered = "SELECT name FROM entrant JOIN player ON id = player WHERE tournament = ?"
            if count := len(ENTRANTS) - len(rows(self.file, entered, cup)):
                await self._step("enter", name, player=ENTRANTS[-count])
            else:
                await self._step("start", name)
        elif to_play := rows(self.file, ties, cup):
            a, b = self.chance.choice(to_play)
            today = datetime.now(UTC).toordinal()
            await self._play("bracket", ((a,), (b,)), self.chance.choice([(1, 2), (2, 1)]), today)
        else:
            await self._step("create", f"Cup {cup + 1}", format="Knockout")

    async def _step(self, step, cup, **options):
        options["name" if step == "create" else "tournament"] = cup
        exchange = await self.discord.send(f"tournament {step}", options)
        self.steps.append(((step, cup, options.get("player")), exchange))
        await exchange.until()

    async def imports(self):
        day, self.day, serial = self.day + 1, self.day + 2, next(self.serial)
        games = {
            f"import {serial} row {row}": Game(day, self._sides(1, 1), (1, 2))
            for row in range(self.chance.randint(10, 60))
        }
        lines = ["Date,Winner,Loser,Note"]
        for note, (_, ([winner], [loser]), _) in games.items():
            lines.append(f"{date.fromordinal(day)},{winner},{loser},{note}")
        upload = {"file": (f"{serial}.csv", "\n".join(lines).encode())}
        preview = await (await self.discord.send("import file", upload)).until("Columns")
        if "are they more games?" in preview.text:  # four players' sheets can look alike by chance
            preview = await self.discord.press(preview, "Read it as more games")
            await preview.until("Columns")
        # Confirm previews again if the table has moved, so the others have to pause for it.
        async with AsyncExitStack() as paused:
            await asyncio.gather(*map(paused.enter_async_context, self.turns))
            while True:
                sent = Sent("import", games, await self.discord.press(preview, "Confirm"))
                self.sent.append(sent)
                self._begin("import")
                preview = await sent.exchange.until()
                while not (sent.acknowledged or "has changed since" in preview.text):
                    await preview.another()
                if sent.acknowledged:
                    break
                assert not rows(self.file, "SELECT 1 FROM entry WHERE day = ?", day)
                self.sent.remove(sent)
        await asyncio.sleep(0.05)

    async def reports(self):
        """Report some wins and dispute one, which wakes the timer for all that is due by then."""
        stuck = "state = 'disputed' OR state = 'waiting' AND NOT pinged"
        for (report,) in rows(self.file, f"SELECT id FROM report WHERE {stuck}"):
            button = {"custom_id": f"1:withdraw:{report}", "component_type": 2}
            await (await self.discord.deliver(COMPONENT, button, **REPORTER)).until()
        [(waiting,)] = rows(self.file, "SELECT count(*) FROM report WHERE state = 'waiting'")
        for _ in range(max(1, min(3, MOST_WAITING // 2 - waiting))):
            day, self.day = self.day, self.day + 1  # one each, so that none is a twin
            made = await self._play("report", (("Ida",), ("Jon",)), (1, 2), day, **REPORTER)
        disputed = await self.discord.press(made, "Dispute", **OPPONENT)
        self._begin("timer")
        await disputed.until()
        await asyncio.Event().wait()  # until the kill, as nothing more falls due before the next

    def let_an_hour_pass(self):
        """For the waiting reports, which `auto_confirm` then has to count."""
        with closing(sqlite3.connect(self.file)) as db, db:
            waiting = "SELECT id FROM report WHERE state = 'waiting'"
            db.execute(f"UPDATE due SET at = at - {HOUR} WHERE report IN ({waiting})")
            db.execute(
                "UPDATE report SET entered_at = entered_at - ? WHERE state = 'waiting'", [HOUR]
            )
            self.file.with_name(f"{self.file.name}-due").write_text("0")
