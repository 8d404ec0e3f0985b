"""The way in: one caller's visit to a league, as one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from bot.league import effects, honours, rights
from bot.league.asking import Unanswered
from bot.league.effects import Effects
from bot.league.labels import NO_LEAGUE, Label, label_of
from bot.league.tournaments import brackets
from bot.store import due, leagues, notices, publishing
from bot.store.context import Caller, Context, Dialog
from bot.store.file.database import Database
from bot.store.file.patience import NotQuick
from bot.store.notices import Notice
from core.words import _

T = TypeVar("T")


class AlreadyDone(Exception):
    """This interaction was delivered before, and its write has counted."""


class Unconfirmed(Exception):
    """The caller must agree first. The transaction is undone, so it served as a rehearsal."""

    def __init__(self, question: object, revision: int, reach: Sequence[Effects] = ()) -> None:
        self.question = question
        self.revision = revision
        self.effects = reach


@dataclass(slots=True, eq=False, repr=False)
class Visit:
    interaction: int
    caller: Caller
    now: datetime
    channel: int
    dialog: Dialog
    league: int = 0  # a control names its own league, since channels can change theirs
    was_shown: Callable[[Unconfirmed], bool] | None = None  # given by Confirm
    label: Label = NO_LEAGUE
    effects: Sequence[Effects] = ()
    publishes: bool = False  # a board or roles may need bringing up to date
    notices: Sequence[Notice] = ()

    @property
    def by_moderator(self) -> bool:
        return self.caller.moderates(self.label.moderator_role)

    def read(self, operation: Callable[[Context], T], db: Database) -> T:
        ctx = leagues.load(db, self.caller, self.now, self.league, self.channel, self.dialog)
        try:
            return operation(ctx)
        except Unanswered as asked:
            raise Unconfirmed(asked.question, ctx.revision) from None
        finally:
            self.label = label_of(ctx)

    def write(self, operation: Callable[[Context], T], db: Database, *, brief: bool = False) -> T:
        """A `brief` one gives up if there are effects to work out, or a note of a time to sync."""
        dialog = self.dialog
        dialog.touched, dialog.question, dialog.due = {}, None, None
        if not leagues.note_delivery(db, self.interaction):
            raise AlreadyDone

        def whole(ctx: Context) -> T:
            if not ctx.settings.language:
                leagues.save_settings(ctx, replace(ctx.settings, language=dialog.server_language))
            outcome = operation(ctx)
            reaches = dialog.touched or dialog.question is not None
            if brief and (reaches or dialog.due):
                raise NotQuick
            if reaches:
                brackets.settle_touched(ctx)
                self._agree(ctx, outcome)
                honours.keep(ctx)
            leagues.raise_revision(ctx)
            if dialog.due:
                due.note_beside(db)
            self.publishes = publishing.has_work(db)
            if self.publishes and rights.is_moderator(ctx):
                self.notices = notices.take(db)
            if ctx.revision % 1000 == 999:
                leagues.forget_old_deliveries(db)
            return outcome

        return self.read(whole, db)

    def _agree(self, ctx: Context, outcome: object) -> None:
        """Go on only if the operation stayed within what was named, or did what was shown."""
        reach, question = effects.worked_out(ctx), self.dialog.question
        if any(season.closed for league in reach for season in league.seasons):
            rights.need_moderator(ctx, _("Only a moderator can change a closed season."))
        if any(cup.released for league in reach for cup in league.tournaments):
            rights.need_moderator(ctx, _("Only a moderator can do that, as others have played on."))
        if question is not None or any(league.go_beyond for league in reach):
            asked = Unconfirmed(outcome if question is None else question, ctx.revision, reach)
            if not (ctx.confirming and self.was_shown and self.was_shown(asked)):
                raise asked
        self.effects = reach


def unattended(operation: Callable[[Context], T], now: datetime, db: Database) -> T:
    """For the bot's own work, which starts in the main league and is no change to any."""
    return operation(leagues.load(db, Caller(0), now))
