"""The whole-league file, which docs/files.md describes. It holds the log, never derived numbers."""

import re
from datetime import date
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from bot.files import unpacking, versions
from core.names import MOST_NOTE
from core.refusal import Refusal
from core.rules import Rules
from core.seasons import Carry
from core.settings import Settings
from core.sides import MOST_SEATS
from core.tournaments.table import Format
from core.words import _

FORMAT, VERSION = "leaderboard-league", 2

Id = Annotated[int, Meta(gt=0, lt=2**63 - 1)]
Count = Annotated[int, Meta(ge=0, le=10**7)]
Amount = Annotated[int, Meta(ge=-(10**7), le=10**7)]
Rating = Annotated[int, Meta(ge=100, le=3000)]
Moment = Annotated[int, Meta(ge=0, le=2**36)]
Note = Annotated[str, Meta(max_length=2 * MOST_NOTE)]
Outcome = Literal[0, 1, 2, 3]
Detail = Annotated[str, Meta(pattern=r"^(\(\d+-\d+\)|\d+-\d+( \d+-\d+)*)$", max_length=100)]
Seat = tuple[Id, Count, Count]  # the player, their side and, with three sides or more, its place
Value = bool | int | float | str | list[str] | None


class Part(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Season(Part):
    rules: Rules
    first_day: date | None = None
    carry: Carry = Carry.keep
    toward: Rating = 1500
    ordered_by: Literal["points", "rating"] | None = None
    retired: list[Id] = field(default_factory=list)


class Player(Part):
    id: Id
    start_rating: Rating
    name: str = ""
    joined: Count = 1
    account: Id | None = None
    retired: Annotated[int, Meta(ge=0, le=2)] = 0
    erased: Id | None = None  # the number of the placeholder
    came_back: list[Count] = field(default_factory=list)  # seasons
    since: date | None = None
    aliases: list[tuple[str, bool]] = field(default_factory=list)


class Entry(Part):
    number: Amount
    day: date
    a: Id | None  # None with `seats`, and in the audit trail for a player who has been removed
    kind: Literal["game", "adjustment", "carried"] = "game"
    b: Id | None = None
    season: Count = 1
    outcome: Outcome = 0
    score_a: Count | None = None
    score_b: Count | None = None
    detail: Detail | None = None
    forfeit: bool = False
    points: Amount = 0
    rating: Annotated[int, Meta(ge=-3000, le=3000)] = 0
    void: bool = False
    note: Note | None = None
    entered_by: Id | None = None
    entered_at: Moment = 0
    seats: Annotated[list[Seat], Meta(max_length=MOST_SEATS)] = field(default_factory=list)


class Change(Part):
    at: Moment
    action: Annotated[str, Meta(pattern="^[a-z_]{1,20}$")]
    by: Id | None = None
    number: Amount | None = None
    player: Id | None = None
    reason: Note | None = None
    was: Entry | None = None
    values: dict[str, tuple[Value, Value]] = field(default_factory=dict)


class Entrant(Part):
    player: Id
    rating: Amount
    withdrawn: Annotated[int, Meta(ge=0, le=2)] = 0
    seed: Annotated[int, Meta(ge=0, le=500)] = 0
    rests: list[Annotated[int, Meta(ge=1, le=200)]] = field(default_factory=list)  # rounds


class Pairing(Part):
    round: Annotated[int, Meta(ge=1, le=200)]
    a: Id
    b: Id | None = None
    published: date | None = None
    a_out: bool = False
    b_out: bool = False
    game: Count | None = None
    slot: Annotated[int, Meta(ge=0, le=512)] | None = None
    through: Literal[0, 2] | None = None
    opened: date | None = None


class Tournament(Part):
    name: str
    format: Format
    rules: Rules
    rounds: Annotated[int, Meta(ge=0, le=200)]
    state: Literal["entering", "started", "ended", "cancelled"]
    entrants: list[Entrant]
    pairings: list[Pairing]
    third_place: bool = False
    days: Annotated[int, Meta(ge=0, le=365)] = 0


# What has been imported: two players, the day or 0, A's outcome, and the score.
Key = tuple[int, int, Count, Outcome, Count | None, Count | None]


class Archive(Struct):
    format: str
    version: int
    settings: Settings
    seasons: Annotated[list[Season], Meta(min_length=1, max_length=1000)]
    players: list[Player]
    entries: list[Entry]  # in order of entry
    tournaments: list[Tournament] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    imported: list[Key] = field(default_factory=list)


class _Label(Struct):
    format: str = ""
    version: int = 0


def is_archive(content: bytes) -> bool:
    return bool(re.match(rb'(?:\xef\xbb\xbf)?\s*\{\s*"', content))


def encode(archive: Archive) -> bytes:
    return msgspec.json.encode(archive)


def decode(content: bytes) -> Archive:
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        label = msgspec.json.decode(content, type=_Label)
        if label.format != FORMAT:
            raise Refusal(_("That JSON file is not one that `/export` made."))
        if label.version > VERSION:
            raise Refusal(
                _("That file is from a newer version of the bot. Upgrade this one first.")
            )
        unpacking.check_games(content.count(b'"day"') - content.count(b'"was"'))
        if label.version == VERSION:
            return msgspec.json.decode(content, type=Archive)
        return msgspec.convert(versions.from_version_1(msgspec.json.decode(content)), Archive)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Refusal(_("That league file is damaged: {fault}"), fault=error) from None
    except (LookupError, TypeError, AttributeError, ValueError):
        raise Refusal(_("That league file is damaged: a part is missing or misshapen.")) from None
