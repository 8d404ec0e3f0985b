"""The server that a release's frozen files belong to, and the values that its commands show.

`shown` reads values and never wording. When a reply is reworded, change how it is read here, and
leave the frozen values alone.
"""

import csv
import io
import re

from tests.club import Club

TOURNAMENTS = ["Hana Cup", "Spring", "Open", "Duel", "Called off", "Autumn"]
NAMES = "Ann?a|Ben|Chloe|Dev|Eli|Fay|Gus|Ida|Jon|Léa|Kit|Robin|Kim|Morgan|Quixote|Erased \\d+"
VALUES = "|".join([*TOURNAMENTS, NAMES, "Europe/Berlin", r"<t:\d+", r"[-+]?[\d½]+(?:[-.][\d½]+)?"])
FACT = re.compile(rf"{VALUES}|(?<=^> ).*", re.MULTILINE)


class Guild(Club):
    @classmethod
    async def open(cls, env, data):
        await env.advance_time(3600)  # ids come from the clock, so these are the same in every run
        guild = cls(env, data)
        guild.arbiters, guild.strong, guild.crown = map(
            guild.guild.create_role, ("Arbiters", "Strong", "Champion")
        )
        guild.ladder, guild.wall = map(guild.guild.create_text_channel, ("ladder", "table"))
        guild.kim, guild.quixote = guild.person("Kim"), guild.person("Quixote", guild.arbiters)
        return guild

    def facts(self, text):
        """The names, numbers, moments and quoted text in some lines, in order."""
        for person, name in (self.mod, "Morgan"), (self.member, "Robin"), (self.kim, "Kim"):
            text = text.replace(person.mention, name)
        return " | ".join(FACT.findall(text))

    async def shown(self):
        main, ladder = self.mod, self.mod.within(self.ladder)
        return {
            "main": await self.of_league(main, seasons=3),
            "ladder": await self.of_league(ladder, seasons=2),
            "tournaments": await self.of_tournaments(self.member),
            "reports": [self.facts(line) for line in _lines(await main("game pending"), "beat")],
            "roles": self.facts(_body(await main("league roles"))),
        }

    async def of_league(self, mod, seasons):
        games = await (await mod("export", what="games")).download()
        log = await _pages(mod, await mod("league log"))
        history = await _pages(mod, await mod("history"))
        return {
            "tables": {
                f"season {season} by {by}": (
                    await mod("standings", season=season, by=by, ranking="all")
                ).rows
                for season in range(1, seasons + 1)
                for by in ("points", "rating")
            },
            "champions": re.findall(r"Won by (.*)", (await mod("season list")).text),
            "history": [self.facts(line) for line in history.splitlines()],
            "games": [
                ",".join(row[:14]) for row in csv.reader(io.StringIO(games.decode("utf-8-sig")))
            ],
            "log": [self.facts(entry) for entry in re.split(r"(?m)^-# ", log)[1:]],
        }

    async def of_tournaments(self, member):
        return {name: await self._tournament(member, name) for name in TOURNAMENTS}

    async def _tournament(self, member, name):
        answer = await member("tournament show", tournament=name)
        if "Pairings" not in answer.buttons:
            return {"entrants": re.findall(NAMES, answer.text)}
        pairings = await _pages(member, await member.click(answer, "Pairings"))
        if "F" in answer.block[0].split():
            answer = await member.click(answer, "Crosstable")
        return {
            "table": [re.sub(r"\(l\w*…", "(left)", row.removeprefix("=")) for row in answer.rows],
            "pairings": list(map(self.facts, pairings.splitlines())),
        }


def _body(answer):
    return re.sub(r"\n-# For .*", "", answer.message.embeds[0].description)


def _lines(answer, word):
    return [line for line in answer.text.splitlines() if word in line and "Lapsed" not in line]


async def _pages(person, answer):
    pages = [_body(answer)]
    while "Next" in answer.buttons:
        pages.append(_body(answer := await person.click(answer, "Next")))
    return "\n".join(pages)
