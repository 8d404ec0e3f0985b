"""Who each name in a file is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.files.questions import Answers
from bot.files.reading import Reading, players_of
from bot.league.players import joining
from bot.league.transfers.rows import checksum
from bot.store import players
from bot.store.context import Context
from core.names import person_key, without_accents
from core.words import languages

NEW = 1 << 60  # plus its name's index, the id of somebody who is not in the league
STRANGER = 1 << 59
ALIKE, MOST_ALIKE, MOST_COMPARED = 80, 10, 1000


class Alike(NamedTuple):
    """A new name that may be another spelling."""

    at: int  # among the file's names
    name: str
    other: int
    other_name: str
    joined: bool = False

    @property
    def question(self) -> str:
        """The answer `other` says that it is."""
        return f"same {self.at}"


class People:
    def __init__(self, ctx: Context, reading: Reading, answers: Answers) -> None:
        self.ctx, self.reading = ctx, reading
        self.league = {player.id: player for player in players.everyone(ctx)}
        self.ids = self._known()
        self.read_as = [
            (name, self.league[player].name)
            for name, player in zip(reading.names, self.ids, strict=True)
            if player < NEW
            and not self.is_erased(player)
            and person_key(name) != person_key(self.league[player].name)
        ]
        self.joined = list(self._join(answers))
        self.enrolled: list[int] = []
        self.seen: set[int] = set()  # indexes of the names that have been enrolled or aliased

    def _known(self) -> list[int]:
        """A name that a file has used goes on meaning the same person."""
        aliases = players.aliases(self.ctx)
        erased = players.placeholders(self.ctx).items()
        by_key = {
            person_key(players.placeholder(str(n), code)): p
            for p, n in erased
            for code in languages()
        }
        by_key |= {person_key(name): player for player, name, in_a_file in aliases if not in_a_file}
        by_key |= {person_key(p.name): p.id for p in self.league.values() if not p.erased}
        by_key |= {person_key(name): player for player, name, in_a_file in aliases if in_a_file}
        return [by_key.get(person_key(name), NEW + n) for n, name in enumerate(self.reading.names)]

    def _join(self, answers: Answers) -> Iterator[Alike]:
        for question, answer in answers.items():
            if question.startswith("same ") and answer.isdecimal():
                own, other = NEW + int(question.split()[1]), int(answer)
                if own in self.ids and (other in self.league or other in self.ids):
                    yield self._alike(own, other)._replace(joined=True)
                    self.replace(own, other)

    def replace(self, old: int, new: int) -> None:
        self.ids[:] = [new if player == old else player for player in self.ids]

    def strangers(self) -> dict[int, int]:
        """For each name that is nobody's yet, an id that next week's file will give it too."""
        names = (player for player in self.ids if player >= NEW)
        return {STRANGER + checksum(person_key(self.name_of(player))): player for player in names}

    def name_of(self, player: int) -> str:
        return self.reading.names[player - NEW] if player >= NEW else self.league[player].name

    def is_erased(self, player: int) -> bool:
        return player in self.league and bool(self.league[player].erased)

    def _alike(self, own: int, other: int) -> Alike:
        return Alike(own - NEW, self.name_of(own), other, self.name_of(other))

    def suggest(self, replaced: Iterable[tuple[int, int]] = ()) -> list[Alike]:
        """Before anyone is enrolled. Two who played each other are two people."""
        pairs = [*replaced, *islice(self._near(), 5 * MOST_ALIKE)]
        rows, met, watched = (
            Counter[int](),
            set[tuple[int, int]](),
            {p for pair in pairs for p in pair},
        )
        names = {n for n, player in enumerate(self.ids) if player in watched}
        for a, b in map(itemgetter(2, 3), self.reading.games if pairs else ()):
            if type(a) is not int or a in names or b in names:
                playing = [self.ids[n] for n in players_of(a, b) if n in names]
                rows.update(playing)
                met.update((one, other) for one in playing for other in playing if one != other)
        # Of two new spellings, the commoner is kept.
        turned = (
            (other, own) if other >= NEW and rows[own] > rows[other] else (own, other)
            for own, other in pairs
            if (own, other) not in met
        )
        return [self._alike(*pair) for pair in islice(dict.fromkeys(turned), MOST_ALIKE)]

    def _near(self) -> Iterator[tuple[int, int]]:
        """The likeliest first. Names with different numbers in them are different people."""
        new = [player for player in dict.fromkeys(self.ids) if player >= NEW][:MOST_COMPARED]
        here = [player for player, own in self.league.items() if not own.erased] if new else []
        by_digits: defaultdict[str, dict[int, str]] = defaultdict(dict)
        by_letters: dict[str, tuple[int, str]] = {}
        found: list[tuple[float, int, int]] = []
        for player in here + new:
            bare = re.sub(r"\[\d+\]", "", self.name_of(player))  # less any seeding
            key = " ".join(sorted(without_accents(person_key(bare)).split()))
            earlier, letters = by_digits[re.sub(r"\D", "", key)], "".join(sorted(key))
            anagram, its_key = by_letters.setdefault(letters, (player, key))
            if player >= NEW:
                near = process.extractOne(key, earlier, scorer=fuzz.ratio, score_cutoff=ALIKE)
                if anagram != player and anagram in earlier and OSA.distance(key, its_key) < 2:
                    found.append((100 - OSA.distance(key, its_key), player, anagram))
                elif near:
                    found.append((near[1], player, near[2]))
            earlier[player] = key
        return ((own, other) for _score, own, other in sorted(found, key=lambda f: (-f[0], f[1])))

    def enrol(self, names: Iterable[int]) -> None:
        """Make players of those that are new, and have each name mean its player from now on."""
        wanted = [name for name in dict.fromkeys(names) if name not in self.seen]
        self.seen.update(wanted)
        ctx, reading = self.ctx, self.reading
        if new := list(dict.fromkeys(self.ids[n] for n in wanted if self.ids[n] >= NEW)):
            ratings = {self.ids[name]: rating for name, rating in reading.ratings.items()}
            default = ctx.settings.default_rating
            people = ((self.name_of(own), None, ratings.get(own, default)) for own in new)
            added = joining.enrol(ctx, *people)
            real = {own: player.id for own, player in zip(new, added, strict=True)}
            self.ids[:] = [real.get(player, player) for player in self.ids]
            self.league |= {player.id: player for player in added}
            self.enrolled += real.values()
            # History is no sign of life, so those who come with games are judged by their dates.
            players.set_since(ctx, dict.fromkeys(real.values() if reading.games else (), 0))
        for name in wanted:
            if not self.is_erased(self.ids[name]):
                players.add_alias(ctx, self.ids[name], reading.names[name], in_a_file=True)
