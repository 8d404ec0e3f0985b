"""Erasing a person from the whole server, and again from a backup that is being restored."""

from typing import NamedTuple

from bot.league import finding, rights
from bot.league.players import mentions, roster
from bot.league.players.mentions import Choice, Review
from bot.league.tournaments import entrants
from bot.store import audit, leagues, players, publishing
from bot.store.context import Context
from bot.store.file import backups, scrubbing
from bot.store.file.database import Database
from bot.store.people import erasures, identity, texts
from bot.store.people.erasures import Action, Step
from bot.store.publishing import Grant, Holding
from core.mentions import Finder, Spans
from core.words import _


class Erasure(NamedTuple):
    name: str
    placeholder: str
    leagues: int
    review: Review | None  # None for a member, who is not shown other people's texts
    namesake: bool  # another player in the server has the name, and keeps it
    grants: list[Grant]  # the roles to take back


def erase(ctx: Context, typed: str | None, choice: Choice) -> Erasure:
    """With no name, the caller. `Folder.scrub` must follow the commit."""
    db = ctx.db
    if typed is None:
        player = finding.find_caller(ctx)
    else:
        rights.need_moderator(ctx, _("Only a moderator can erase a player."))
        player = roster.find_unerased(ctx, typed)
    account = identity.account_of(db, player.id)
    held = publishing.holdings(db).items()
    grants = [grant for grant, state in held if grant[1] == account and state is not Holding.theirs]
    homes = identity.whereabouts(db, [player.id], [account] if account else [])
    names = _erase_players(ctx, player.id, homes)
    for former in backups.former_selves(db, ctx.league, account, names):
        erasures.add(db, player.id, Action.erased, f"player {former}")
    if account:
        _erase_account(db, player.id, account)
    found, review = mentions.find(db, names), None
    if rights.is_moderator(ctx):
        review = mentions.decide(db, player.id, found, choice)
    else:
        mentions.leave_for_a_moderator(db, player.id, found.items())
    namesake = player.name.casefold() in map(str.casefold, identity.all_names(db))
    placeholder = players.names(ctx, [player.id])[player.id]
    done = Erasure(player.name, placeholder, len(homes), review, namesake, grants)
    ctx.ask_first(done)
    return done


def _erase_players(ctx: Context, person: int, homes: dict[int, int]) -> list[str]:
    """Returns every name that they had."""
    db, names = ctx.db, []
    for player, home in homes.items():
        names += identity.names_of(db, player)
        for own in identity.ids_of(db, player):
            erasures.add(db, person, Action.erased, f"player {own}")
        there = leagues.within(ctx, home)
        identity.erase_traces(there, player)
        players.erase(there, player, placeholder=player)
        there.touched.season(there.season)
        entrants.follow_out(there, player)
        audit.note(there, "erase", player=player)
    leagues.raise_all_revisions(db, but=ctx.league)
    scrubbing.ask_for(db)
    return names


def _erase_account(db: Database, person: int, account: int) -> None:
    for subject in identity.first_entered(db, account):
        erasures.add(db, person, Action.entered, subject)
    identity.erase_account(db, account)
    finder = Finder([f"<@{account}>", f"<@!{account}>", str(account)])
    for text in [text for text in texts.every(db) if str(account) in text.value]:
        mentions.clear(db, text, finder.spans(text.value))


def repeat(db: Database, steps: list[Step]) -> int:
    """Do to a backup what erasures have done since. Returns how many people it had to erase."""
    ctx, erased = leagues.unattended(db), 0
    for person in dict.fromkeys(step.person for step in steps):
        own = [step for step in steps if step.person == person]
        ids = [int(s.subject.split()[1]) for s in own if s.action is Action.erased]
        homes = identity.whereabouts(db, ids, [])
        linked = {account for player in homes if (account := identity.account_of(db, player))}
        names = _erase_players(ctx, person, homes)
        entered = identity.who_entered(db, [s.subject for s in own if s.action is Action.entered])
        for account in {*linked, *entered}:
            if not identity.has_player(db, account):  # or it was linked by mistake
                _erase_account(db, person, account)
        _repeat_texts(db, person, [*names, *erasures.leftovers(db).get(person, [])], own)
        for step in own:
            erasures.add(db, person, step.action, step.subject, step.cut)
        erased += bool(homes)
    return erased


def _repeat_texts(db: Database, person: int, names: list[str], steps: list[Step]) -> None:
    """A text that no moderator has decided on waits for one."""
    found = mentions.find(db, names)
    cleared = {step.subject for step in steps if step.action is Action.cleared}
    # The backup may be from before the person had some name, which only its place then shows.
    places = {(s.subject, s.cut[0]): _spans(s.cut[1:]) for s in steps if s.cut}
    lengths = set(map(len, names))
    for text in [text for text in texts.every(db) if text.subject in cleared]:
        place = places.get((text.subject, len(text.value)), [])
        unknown = [(start, end) for start, end in place if end - start not in lengths]
        if spans := found.get(text) or unknown:
            mentions.clear(db, text, spans)
    decided = {step.subject for step in steps if step.action in (Action.cleared, Action.spared)}
    undecided = [(text, spans) for text, spans in found.items() if text.subject not in decided]
    mentions.leave_for_a_moderator(db, person, undecided)


def _spans(ends: tuple[int, ...]) -> Spans:
    return list(zip(ends[::2], ends[1::2], strict=False))
