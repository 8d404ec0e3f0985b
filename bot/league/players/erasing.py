"""Erasing a person from the whole server, and again from a backup that is being restored."""

from collections.abc import Collection
from typing import NamedTuple

from bot.league import finding, rights
from bot.league.asking import ask_exactly
from bot.league.players import mentions, roster
from bot.league.players.mentions import Choice, Review
from bot.league.tournaments import running
from bot.store import audit, erasures, identity, leagues, players, publishing, texts
from bot.store.context import Context
from bot.store.erasures import Action, Step
from bot.store.file import scrubbing
from bot.store.file.database import Database
from bot.store.publishing import Grant, Holding
from core.mentions import Finder, Spans


class Erasure(NamedTuple):
    name: str
    leagues: int
    review: Review | None  # None for a member, who is not shown other people's texts
    namesake: bool  # another player in the server has the name, and keeps it


class Erased(NamedTuple):
    placeholder: str
    grants: list[Grant]  # the roles to take back
    review: Review | None


def erase(ctx: Context, typed: str | None, choice: Choice) -> Erased:
    """With no name, the caller. `Folder.scrub` must follow the commit."""
    db = ctx.db
    if typed is None:
        player = finding.find_caller(ctx, "")
    else:
        rights.need_moderator(ctx, "erase a player")
        player = roster.find_unerased(ctx, typed)
    held = publishing.holdings(db)
    gone = _forget(ctx, player.id, [player.id], [])
    found, review = mentions.find(db, gone.names), None
    if rights.is_moderator(ctx):
        review = mentions.decide(db, player.id, found, choice)
    else:
        mentions.leave_for_a_moderator(db, player.id, found.items())
    namesake = player.name.casefold() in map(str.casefold, identity.all_names(db))
    ask_exactly(ctx, Erasure(player.name, gone.players, review, namesake))
    ours = [grant for grant, state in held.items() if state is not Holding.theirs]
    grants = [(role, account) for role, account in ours if account in gone.accounts]
    return Erased(players.names(ctx, [player.id])[player.id], grants, review)


class _Gone(NamedTuple):
    names: list[str]
    accounts: set[int]
    players: int


def _forget(ctx: Context, person: int, ids: list[int], accounts: Collection[int]) -> _Gone:
    """Clear all that is the person's own: their players in every league, and their account."""
    db, names = ctx.db, []
    linked = (identity.account_of(db, player) for player in identity.whereabouts(db, ids, []))
    accounts = {*accounts, *filter(None, linked)}
    homes = identity.whereabouts(db, ids, accounts)
    for player, home in homes.items():
        names += identity.names_of(db, player)
        for own in identity.ids_of(db, player):
            erasures.add(db, person, Action.erased, f"player {own}")
        _erase_player(leagues.load(db, ctx.caller, ctx.now, home), player)
    for account in accounts:
        _erase_account(db, person, account)
    leagues.raise_all_revisions(db, but=ctx.league)
    scrubbing.ask_for(db)
    return _Gone(names, accounts, len(homes))


def _erase_player(ctx: Context, player: int) -> None:
    placeholder = f"Erased {player}"
    while players.by_name(ctx, placeholder):
        placeholder += "'"
    identity.erase_traces(ctx, player)
    players.erase(ctx, player, placeholder)
    running.withdraw_from_all(ctx, player)
    audit.note(ctx, "erase", player=player)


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
        accounts = identity.who_entered(db, [s.subject for s in own if s.action is Action.entered])
        gone = _forget(ctx, person, ids, accounts)
        _repeat_texts(db, person, [*gone.names, *erasures.leftovers(db).get(person, [])], own)
        for step in own:
            erasures.add(db, *step[1:])
        erased += bool(gone.players)
    return erased


def _repeat_texts(db: Database, person: int, names: list[str], steps: list[Step]) -> None:
    """A text that no moderator has decided on waits for one."""
    found = mentions.find(db, names)
    cleared = {step.subject for step in steps if step.action is Action.cleared}
    # The backup may be from before the person had the name, so each place is known too.
    places = {(s.subject, s.cut[0]): _spans(s.cut[1:]) for s in steps if s.cut}
    for text in [text for text in texts.every(db) if text.subject in cleared]:
        if spans := places.get((text.subject, len(text.value))) or found.get(text):
            mentions.clear(db, text, spans)
    decided = {step.subject for step in steps if step.action in (Action.cleared, Action.spared)}
    undecided = [(text, spans) for text, spans in found.items() if text.subject not in decided]
    mentions.leave_for_a_moderator(db, person, undecided)


def _spans(ends: tuple[int, ...]) -> Spans:
    return list(zip(ends[::2], ends[1::2], strict=False))
