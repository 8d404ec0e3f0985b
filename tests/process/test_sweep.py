"""Every command, button, menu and form, found by walking what the bot offers.

It runs in pseudo-languages, and the stand-in checks the wording and size of all that it is sent.
"""

import itertools
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.client.controls import HANDLERS
from bot.running.app import Leaderboard  # noqa: F401 (loading the cogs registers their controls)
from tests import pseudo
from tests.files.shapes import workbook
from tests.loopback.process import running
from tests.loopback.standin import COMMAND, COMPONENT, FORM, GUILD
from tests.process.sweep.abroad import Abroad
from tests.process.sweep.league import (
    CUP,
    MEMBER,
    NOTE,
    A,
    B,
    build_the_largest_league,
    confirmed,
    controls_of,
    leave_texts_for_a_moderator,
    longest,
)
from tests.pseudo import english

# All else must refuse a member, so a new command or control is held to that until it is listed.
OPEN_COMMANDS = {"join", "leave", "odds", "standings", "profile", "history", "help", "game show"}
OPEN_COMMANDS |= {"calc game", "calc tournament", "season list", "league rules", "League profile"}
OPEN_COMMANDS |= {
    f"tournament {word}" for word in ("enter", "withdraw", "show", "odds", "ratings", "games")
}
OPEN_CONTROLS = {"standings", "ranking", "partings", "picture", "history", "story", "seasons"}
OPEN_CONTROLS |= {"enter", "withdraw_entry", "pairings", "tournament"}
OPEN_CONTROLS |= {"tournament_ratings", "tournament_odds"}
OPEN_CONTROLS |= {
    "another_note",
    "report",
    "me",
    "fairest",
    "crosstable",
    "name_form",
    "players_form",
}
# A preview takes one answer, so these go last. All but Cancel are used every time they are met.
LAST = {"column": 1, "confirm": 3, "cancel": 4}
LAST |= dict.fromkeys(("spare", "spare_all", "texts"), 2)
LAST |= dict.fromkeys(("import_answer", "import_same", "import_sheet"), 2)
REPEATED = {"column", "confirm"}


RESULTS = [["Date", "Winner", "Loser"], *[["13/01/2020", A, longest(n)] for n in range(1, 40)]]
FILE = "results.xlsx", workbook(One=RESULTS + [["?", A, A]] * 9, Two=RESULTS)
VALUES = {
    "player_a": A,
    "player_b": B,
    "player": A,
    "into": longest(9000),
    "result": "A",
    "game": 1,
}
VALUES |= {"name": longest(20_000), "reason": NOTE, "file": FILE, "rating_a": 100, "rating_b": 3000}
VALUES |= {"players": 9, "average": 1500, "rating": 1500, "games": 8, "score": 4}
VALUES |= {"kind": "Rating ladder", "order": ", ".join(map(longest, range(1, 65)))}
TEAMS = [" + ".join(map(longest, range(n, n + 32))) for n in (1, 33)]
FORMS = {"bulk": ["\n".join(f"{A} beat {longest(n)}" for n in range(100, 140)), ""]}
FORMS |= {"another": ["again"], "result": ["3-1"], "typed_game": [A, B, "draw"], "join_as": ["Zed"]}
# Beyond the required options, to reach the replies that have further controls.
EXTRAS = {
    "record": [
        {"note": NOTE, "date": "2020-01-01"},
        {"player_b": longest(3)},
        dict(zip(("player_a", "player_b"), TEAMS, strict=True)),
    ],
    "join": [{"name": longest(20_000)}, {"name": A, "member": "77"}],
    "import file": [{}],
    "leave": [{"erase": True}],
    "history": [{"player": A}],
    "profile": [{"player": A}],
    "odds": [
        {"player_b": B},
        {"player_b": f"{B} + {longest(3)} + {longest(4)}"},
        dict(zip(("player_a", "player_b"), TEAMS, strict=True)),
    ],
    "game edit": [{"result": "draw", "note": NOTE, "reason": NOTE}],
    "player edit": [{"rating": 3000, "reason": NOTE}],
    "player adjust": [{"points": 1}],
    "league rules": [{"k": 99, "win": 1, "draw": 0.5}],
    "league roles": [{"lowest": 100}],
    "export": [{"what": "games"}, {"what": "TRF"}],
    "tournament start": [{"tournament": "Open"}],
    "tournament next": [{"tournament": "Swiss"}],
    **{
        f"tournament {word}": [{"tournament": CUP}, {"tournament": "Brackets"}]
        for word in ("show", "odds", "ratings", "cancel")
    },
    "tournament games": [{"player": A}],
    "tournament create": [{"top": 64}, {"format": "Knockout", "top": 256}],
    "tournament edit": [{"tournament": CUP, "days": 1}],
    "tournament finish": [{"tournament": "Swiss"}],
    "tournament bye": [{"tournament": "Swiss", "player": longest(101)}],
    "tournament enter": [{"tournament": "Swiss", "player": A}],
    "tournament withdraw": [{"tournament": CUP, "player": A}],
}


def commands_of(discord):
    for root in discord.commands.values():
        subcommands = [option for option in root.get("options", []) if option["type"] == 1]
        for spec in subcommands or [root]:
            yield f"{root['name']} {spec['name']}" if subcommands else root["name"], spec


def kind_of(item):
    return item["custom_id"].split(":")[1]


def said(exchange):
    return english(exchange.text)


def labelled(exchange, label):
    [item] = [
        c for c in controls_of(exchange) if label == english(c.get("label") or c["placeholder"])
    ]
    return item


class Sweep:
    def __init__(self, discord, data):
        self.discord, self.data, self.guilds = discord, data, itertools.count(GUILD + 1)
        self.seen = {}  # each kind of control → an example

    def copy(self):
        """A new guild with the large league, since most of what is tried changes it."""
        guild = next(self.guilds)
        shutil.copy(self.data / "original", self.data / f"{guild}.sqlite3")
        return guild

    def revisions(self, guild):
        with closing(sqlite3.connect(self.data / f"{guild}.sqlite3")) as db:
            return db.execute("SELECT id, revision FROM league").fetchall()

    async def answered(self, exchange):
        await exchange.until()
        while said(exchange).startswith(("Done.", "Reading row", "Saving game")):
            await exchange.another()
        assert "Sorry" not in said(exchange)
        assert exchange.text or "custom_id" in exchange.last
        return exchange

    async def run(self, command, spec, options, **who):
        if spec["type"] == 2:  # on a member's Apps menu
            user = {"id": "7", "username": "x", "discriminator": "0", "avatar": None}
            data = {"id": "1", "name": command, "type": 2, "target_id": "7"}
            sent = await self.discord.deliver(
                COMMAND, data | {"resolved": {"users": {"7": user}}}, **who
            )
        else:
            needed = {
                o["name"]: VALUES[o["name"]] for o in spec.get("options", []) if o.get("required")
            }
            sent = await self.discord.send(command, needed | options, **who)
        return await self.answered(sent)

    async def use(self, source, item, **who):
        values = [option["value"] for option in item.get("options", [])[-1:]]
        return await self.answered(await self.discord.use(source, item, *values, **who))

    async def refuses_a_member(self, exchange, item, guild):
        before = self.revisions(guild)
        tried = await self.use(exchange, item, **MEMBER)
        assert self.revisions(guild) == before, kind_of(item)
        assert tried.private, kind_of(item)

    async def press(self, exchange, guild, label, *values):
        """One control that is for moderators, where the crawl would not come by it."""
        item = labelled(exchange, label)
        await self.refuses_a_member(exchange, item, guild)
        self.seen[kind_of(item)] = exchange, item
        if values:
            return await self.answered(await self.discord.use(exchange, item, *values))
        return await self.use(exchange, item)

    async def crawl(self, exchange, guild):
        """Use every kind of control that has not been used, and Confirm every time."""
        if "custom_id" in exchange.last:
            self.seen[kind_of(exchange.last)] = exchange, None
            filled = await self.discord.submit(exchange, *FORMS[kind_of(exchange.last)])
            await self.crawl(await self.answered(filled), guild)
            return
        for item in sorted(controls_of(exchange), key=lambda item: LAST.get(kind_of(item), 0)):
            name = kind_of(item)
            if name in self.seen and name not in REPEATED:
                continue
            if name not in OPEN_CONTROLS and name != "cancel":
                await self.refuses_a_member(exchange, item, guild)
            used = await self.use(exchange, item)
            if "answered already" not in said(used):
                self.seen[name] = exchange, item
                await self.crawl(used, guild)


async def a_game_reported_twice(sweep, **second):
    guild, game = sweep.copy(), {"player_a": longest(10_010), "player_b": B, "result": "A"}
    await sweep.discord.ask("record", game, guild=guild)
    return await sweep.discord.ask(
        "record", game | second, guild=guild, account=10, moderator=False
    ), guild


async def a_name_that_is_taken(sweep):
    guild = sweep.copy()
    await sweep.discord.ask("join", guild=guild, account=11)
    return await sweep.discord.ask("join", guild=guild), guild


async def a_drawn_tie(sweep):
    guild = sweep.copy()
    listed = await sweep.discord.ask("tournament games", {"player": longest(201)}, guild=guild)
    choice = await (await sweep.discord.use(listed, labelled(listed, "Record"))).until()
    return await sweep.answered(await sweep.discord.use(choice, labelled(choice, "Draw"))), guild


async def a_file_with_much_to_settle(sweep):
    """Each answer replaces the preview, so they are given one after another."""
    guild, misspelt = sweep.copy(), ["14/01/2020", f"{B[:-1]}y", longest(50)]
    file = "results.xlsx", workbook(One=RESULTS, Two=[*RESULTS, misspelt])
    shown = await sweep.answered(
        await sweep.discord.send("import file", {"file": file}, guild=guild)
    )
    for label, values, words in (
        ("Another sheet", ["sheet=#1"], "**Sheet:** Two"),
        ("Correct a column", ["0"], "What is column A?"),
        ("Back", [], "**Sheet:** Two"),
        ("One person?", [], "y is read as 2"),
        ("Leave out the bad rows", [], "1 bad row left out"),
        ("Confirm", [], "Left out: 1 bad row."),
    ):
        shown = await sweep.press(shown, guild, label, *values)
        assert words in said(shown)
    return shown, guild


async def reports_for_fide(sweep):
    guild = sweep.copy()
    for name in CUP, "Swiss":
        options = {"what": "TRF", "tournament": name}
        sent = await sweep.answered(await sweep.discord.send("export", options, guild=guild))
        [file] = sent.last["attachments"]
        assert file["filename"].endswith(".trf")


async def suggestions(sweep):
    guild = sweep.copy()
    for command in "record", "game edit":
        for typed in "", "3-1", "2-2", "both":
            sides = {"game": 1} if command == "game edit" else {"player_a": A, "player_b": B}
            offered = await sweep.discord.ask(
                command, sides | {"result": typed}, "result", guild=guild
            )
            assert offered.last["choices"]
    for typed, meant in (
        (pseudo.LEAGUE.translate("draw"), ["draw"]),
        (pseudo.READER.translate("draw")[:3], ["A", "draw"]),  # Enter takes the first
    ):
        options = {"player_a": "Драко", "player_b": B, "result": typed}
        offered = await sweep.discord.ask("record", options, "result", guild=guild)
        assert [choice["value"] for choice in offered.last["choices"]] == meant
    order = {
        "tiebreaks": "head-to-head, score difference, Sonneborn-Berger, Buchholz, Neustadtl, r"
    }
    offered = await sweep.discord.ask("tournament create", order, "tiebreaks", guild=guild)
    assert offered.last["choices"][0]["value"] == f"{order['tiebreaks']}ating"
    assert (await sweep.discord.ask("game show", {"game": ""}, "game", guild=guild)).last["choices"]


async def the_boards_button(sweep):
    """The stand-in has no channels, so the button is pressed without its message."""
    guild, button = sweep.copy(), {"custom_id": "1:opponent", "component_type": 2}
    await sweep.discord.ask("join", {"name": "Morgan", "member": "7"}, guild=guild)
    pressed = await sweep.answered(await sweep.discord.deliver(COMPONENT, button, guild=guild))
    sweep.seen["opponent"] = pressed, None
    return pressed, guild


async def test_everything_answers_properly(data, file, tmp_path):
    languages = pseudo.install(tmp_path / "languages", Path(__file__).parents[2])
    async with Abroad(range(GUILD, GUILD + 300)) as discord:
        async with running(discord, data, FIRST_ON_PATH=str(languages)) as bot:
            await build_the_largest_league(discord)
            await leave_texts_for_a_moderator(discord)
            await confirmed(discord, "league settings", language=pseudo.LEAGUE.code)
            await bot.stop()
        discord.arrive()
        shutil.copy(file, data / "original")
        sweep = Sweep(discord, data)

        async with running(discord, data, FIRST_ON_PATH=str(languages)) as bot:
            for command, spec in commands_of(discord):
                assert "lives in a server" in said(await sweep.run(command, spec, {}, guild=None))
                empty = next(sweep.guilds)
                await sweep.crawl(await sweep.run(command, spec, {}, guild=empty), empty)
                for options in [{}, *EXTRAS.get(command, [])]:
                    guild = sweep.copy()
                    if command not in OPEN_COMMANDS:
                        refusal = await sweep.run(command, spec, options, guild=guild, **MEMBER)
                        assert refusal.private, command
                        assert any(w in said(refusal) for w in ("Only ", "`/join` first")), command
                    await sweep.crawl(await sweep.run(command, spec, options, guild=guild), guild)
            await sweep.crawl(*await a_game_reported_twice(sweep))
            await sweep.crawl(*await a_game_reported_twice(sweep, note="again"))
            await sweep.crawl(*await a_name_that_is_taken(sweep))
            await sweep.crawl(*await a_drawn_tie(sweep))
            await sweep.crawl(*await the_boards_button(sweep))
            await sweep.crawl(*await a_file_with_much_to_settle(sweep))
            await reports_for_fide(sweep)
            await suggestions(sweep)
            assert "ERROR" not in bot.log
        assert HANDLERS.keys() - sweep.seen.keys() == set()

        # After a restart, in a guild that has none of what they point at, every control is stale.
        async with running(discord, data, FIRST_ON_PATH=str(languages)) as bot:
            for source, item in sweep.seen.values():
                if item:
                    await sweep.use(source, item, guild=next(sweep.guilds))
                    assert "lives in a server" in said(await sweep.use(source, item, guild=None))
            unknown = {"custom_id": "1:gone", "component_type": 2}
            for kind in COMPONENT, FORM:
                stale = await sweep.answered(
                    await discord.deliver(kind, unknown | {"components": []})
                )
                assert "out of date" in said(stale)
            assert "ERROR" not in bot.log
        assert min(discord.checked.values()) > 50
