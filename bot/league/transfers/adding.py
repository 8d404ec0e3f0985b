"""A file's new rows into the log, a batch at a time."""

from collections import Counter
from collections.abc import Collection

from bot.files.reading import players_in
from bot.league import ledger
from bot.league.games import entering
from bot.league.games.entering import Plan
from bot.league.tournaments import pairings
from bot.league.tournaments.status import find_status
from bot.league.transfers import erased, rows
from bot.league.transfers.naming import People
from bot.league.transfers.placing import Placing
from bot.league.transfers.summary import ImportSummary
from bot.store.entry import Entry
from bot.store.importing import sheet_rows
from bot.store.tournaments import StoredPairing
from core.words import _

MOST_OFFERED = 20_000  # games that one button can move to a tournament or a season


class NewRows:
    """`erases` says that some of the file's names may be an erased player's."""

    def __init__(
        self, people: People, placing: Placing, summary: ImportSummary, *, erases: bool
    ) -> None:
        self.ctx, self.people, self.placing, self.summary = people.ctx, people, placing, summary
        self.erases = erases
        self.fills = Counter[int]()  # by tournament
        self.open_pairings: dict[int, StoredPairing] = {}
        self.days: dict[tuple[int, int], Entry] = {}  # a game of each day before the open season
        self.ends: list[Entry] = []

    def add(self, add: ledger.Add) -> None:
        ctx, people, placing = self.ctx, self.people, self.placing
        total, dated = placing.numbers.count(0), bool(placing.games.reading.days)
        for batch in placing.games.fetch(placing.fresh()):
            ctx.dialog.progress = _("Saving game {number:,} of {count:,}").format(
                number=self.summary.games + 1, count=total
            )
            if len(people.seen) < len(people.ids):
                people.enrol(players_in(batch.values()))
            drafts = placing.drafts(batch)
            clean = [erased.without_note(people, g) for g in drafts] if self.erases else drafts
            plan = Plan(clean, *pairings.match(ctx, clean, None, dated=dated), {})
            added = entering.enter(ctx, plan, add)
            if added[0].number:
                self._remember(batch, [game.number for game in added], drafts)
            self._count(plan, added)
        self._sum_up()

    def _remember(self, lines: Collection[int], numbers: list[int], drafts: list[Entry]) -> None:
        placing = self.placing
        for line, number in zip(lines, numbers, strict=True):
            placing.numbers[line] = number
        sheets = map(placing.sheets.__getitem__, lines)
        places = map(placing.lines.__getitem__, lines)
        notes = (rows.checksum(game.note) if game.note else 0 for game in drafts)
        kept = zip(numbers, sheets, places, notes, drafts, strict=True)
        sheet_rows.save(self.ctx.db, self.ctx.league, kept)

    def _count(self, plan: Plan, added: list[Entry]) -> None:
        ctx, summary = self.ctx, self.summary
        summary.games += len(added)
        summary.new.add(*plan.drafts)
        summary.ambiguous += len(plan.ambiguous)
        self.fills.update(pairing.tournament for pairing in plan.fills.values())
        ctx.touched.tournaments.update(self.fills)
        self.open_pairings |= plan.offers
        self.days |= {game[:2]: game for game in added if game.day <= ctx.first_day}
        self.ends = [(self.ends or added)[0], added[-1]]

    def _sum_up(self) -> None:
        ctx, summary = self.ctx, self.summary
        summary.fills = [(find_status(ctx, t), count) for t, count in self.fills.most_common(3)]
        if self.ends:
            games = [self.ends[0], *self.days.values(), self.ends[1]]
            summary.offers = entering.offers(ctx, games, list(self.open_pairings.values()))
            if summary.games > MOST_OFFERED:
                summary.offers = summary.offers._replace(tournaments=[], other_season=None)
