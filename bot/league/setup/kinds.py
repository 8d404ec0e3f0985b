"""`/league setup`: a whole set of rules and settings at once."""

from dataclasses import asdict
from typing import NamedTuple

from bot.league import rights
from bot.league.setup import rules, settings
from bot.league.setup.rules import NewRules
from bot.store.context import Context
from core.kinds import SETUPS, Kind
from core.refusal import Refusal
from core.settings import Settings
from core.words import _


class SetUp(NamedTuple):
    kind: Kind
    rules: NewRules
    settings: Settings


def set_up(ctx: Context, kind: Kind) -> SetUp:
    rights.need_moderator(ctx, _("Only a moderator can set up the league."))
    wanted = SETUPS[kind]
    if wanted.rules == ctx.rules and wanted.settings.items() <= asdict(ctx.settings).items():
        raise Refusal(_("The league is set up that way already. `/league rules` shows how."))
    chosen = settings.change_settings(ctx, wanted.settings)
    done = SetUp(kind, rules.use_rules(ctx, wanted.rules), chosen)
    ctx.ask_first(done)
    return done
