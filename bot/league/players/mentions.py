"""Other people's texts that may name someone who is erased. Only a moderator sees or changes them,
since anyone can join under a common word."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import NamedTuple

from bot.league import rights
from bot.store import audit, leagues, notices
from bot.store.context import Context
from bot.store.file import scrubbing
from bot.store.file.database import Database
from bot.store.notices import Trouble
from bot.store.people import erasures, identity, texts
from bot.store.people.erasures import Action
from bot.store.people.texts import Text
from core.mentions import Finder, Spans, cut
from core.names import MOST_CHARACTERS, name_key
from core.refusal import Refusal
from core.words import _

Found = dict[Text, Spans]


class Choice(NamedTuple):
    """What a moderator has said so far. Whatever is not spared is cleared."""

    spared: frozenset[str] = frozenset()
    page: int = 1


CLEAR_ALL = Choice()


class Mention(NamedTuple):
    """One wording, however many copies of it there are."""

    kind: str
    value: str
    at: int  # where the name first comes in it
    spared: bool


class Review(NamedTuple):
    mentions: list[Mention]
    choice: Choice

    @property
    def spared(self) -> int:
        return sum(mention.spared for mention in self.mentions)

    def toggled(self, index: int) -> Choice:
        return self.choice._replace(spared=self.choice.spared ^ {self.mentions[index].value})

    def all_toggled(self) -> Choice:
        spared = [] if self.spared == len(self.mentions) else [m.value for m in self.mentions]
        return self.choice._replace(spared=frozenset(spared))


def find(db: Database, names: Collection[str]) -> Found:
    finder = Finder(names, identity.all_names(db))
    return {text: spans for text in texts.every(db) if (spans := finder.spans(text.value))}


def decide(db: Database, person: int, found: Found, choice: Choice) -> Review:
    shown: dict[str, Mention] = {}
    for text, spans in found.items():
        spared = text.value in choice.spared
        shown.setdefault(text.value, Mention(text.source.kind, text.value, spans[0][0], spared))
        if spared:
            erasures.add(db, person, Action.spared, text.subject)
        else:
            clear(db, text, spans)
            erasures.add(
                db, person, Action.cleared, text.subject, [len(text.value), *chain(*spans)]
            )
    return Review(list(shown.values()), choice)


def clear(db: Database, text: Text, spans: Spans) -> None:
    value = cut(text.value, spans)
    if text.source.table in ("tournament", "league"):  # what is left must do as a name
        taken = {name_key(other.value) for other in texts.of(db, text.source)}
        if name_key(value) in taken or not any(map(str.isalnum, value)):
            number = f" {text.key[0]}"
            value = value[: MOST_CHARACTERS - len(number)] + number
    texts.rewrite(db, text, value)


def leave_for_a_moderator(db: Database, person: int, found: Iterable[tuple[Text, Spans]]) -> None:
    """Only words that those texts hold anyway are kept, so that an edit cannot hide one."""
    words = {text.value[start:end] for text, spans in found for start, end in spans}
    erasures.set_leftover(db, person, words)
    if words:
        notices.add(db, Trouble.texts_waiting)


def waiting(ctx: Context) -> int:
    """For how many people."""
    return len(erasures.leftovers(ctx.db))


def review(ctx: Context, choice: Choice) -> Review:
    """Settle the texts of the first person who is waiting."""
    rights.need_moderator(ctx, _("Only a moderator can review those texts."))
    for person, words in erasures.leftovers(ctx.db).items():
        done = decide(ctx.db, person, find(ctx.db, words), choice)
        if done.mentions:
            ctx.ask_first(done)
        erasures.set_leftover(ctx.db, person, [])
        for other, sought in erasures.leftovers(ctx.db).items():  # some may have gone with these
            leave_for_a_moderator(ctx.db, other, find(ctx.db, sought).items())
        cleared = len(done.mentions) - done.spared
        audit.note(
            ctx, "review", detail={"cleared": [None, cleared], "spared": [None, done.spared]}
        )
        leagues.raise_all_revisions(ctx.db)
        scrubbing.ask_for(ctx.db)
        return done
    raise Refusal(_("No texts are waiting. `/league log` shows who reviewed them."))
