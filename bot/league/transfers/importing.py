"""Bringing a file's games or players into the league, a batch at a time."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice

from bot.files.questions import Asker
from bot.files.reading import Reading, Row, players_of
from bot.league import ledger, standings
from bot.league.games import twins
from bot.league.tournaments import pairings
from bot.league.transfers import erased, placing, revising, rows
from bot.league.transfers.adding import NewRows
from bot.league.transfers.comparing import Comparison
from bot.league.transfers.earlier import Earlier, Verdict
from bot.league.transfers.naming import NEW, People
from bot.league.transfers.placing import Placing
from bot.league.transfers.revising import Reviser
from bot.league.transfers.rows import FileGames
from bot.league.transfers.summary import ImportSummary
from bot.store import audit, log, tournaments
from bot.store.context import Context
from bot.store.entry import Kind, Position
from bot.store.file.database import roomy
from bot.store.importing import imports, revisions, sheet_rows
from bot.store.importing.imports import Import
from bot.store.importing.sheet_rows import SheetRow
from bot.store.log import Counts
from bot.store.people import identity
from core.rankings import Ranking
from core.refusal import Refusal, Sentence
from core.words import _, ngettext

TOP_ROWS = 5
LEFT_OUT = -1  # in place of a game's number


def bring(ctx: Context, reading: Reading, *, rehearsal: bool) -> ImportSummary:
    """A rehearsal leaves the totals right and may leave out the log, so it must be rolled back."""
    return _Import(ctx, reading, rehearsal=rehearsal).run()


class _Import:
    def __init__(self, ctx: Context, reading: Reading, *, rehearsal: bool) -> None:
        self.ctx, self.reading, self.rehearsal = ctx, reading, rehearsal
        self.ask, self.summary = Asker(ctx.dialog.answers), ImportSummary()
        self.people = People(ctx, reading, ctx.dialog.answers)
        self.games = FileGames(ctx, reading, self.people.ids)
        self.before = log.stored_counts(ctx)
        merges, sizes = identity.merges(ctx.db), sheet_rows.sizes(ctx)
        self.standing_in = erased.stand_ins(ctx, self.people, self.games, merges) if sizes else {}
        ids = {gone: self.standing_in.get(kept, kept) for gone, kept in merges.items()}
        self.earlier = Earlier(ctx, self.games, ids | self.people.strangers() | self.standing_in)
        self.found = self._compared(sizes)
        self.placing = Placing(self.games, max(sizes, default=0) + 1, self.found)
        self.reviser = Reviser(
            self.earlier, self.people, self.placing, self.standing_in, self.summary
        )

    def _compared(self, sizes: dict[int, int]) -> Comparison | None:
        """None unless the file is read as a new version of what is here."""
        if not (self.reading.games and (self.ctx.entries if self.reading.is_export else sizes)):
            return None
        found, verdict = self.earlier.compare(sizes)
        options = {"version": _("Read it as a new version"), "more": _("Read it as more games")}
        text = Sentence(
            _(
                "Rows that look like games imported before: {count:,} of {total:,}. Is this a new"
                " version of that sheet, or are they more games?"
            ),
            count=found.paired,
            total=self.games.count,
        )
        answer = self.ask(
            "version", text, options, None if verdict is Verdict.unclear else verdict.name
        )
        self.summary.is_version = answer == "version"
        self.summary.repeated = 0 if self.summary.is_version else found.unchanged
        return found if self.summary.is_version else None

    def run(self) -> ImportSummary:
        ctx, summary, people, found = self.ctx, self.summary, self.people, self.found
        if not self.ask.open:
            summary.id = imports.begin(ctx, self.reading.lessons)
            changed = revising.changed_lines(found, dated=bool(self.reading.days)) if found else []
            voided = revising.to_void(self.earlier, found, self.ask, summary) if found else []
            erased.ask_about_new_rows(people, self.placing, self.standing_in, self.ask)
            suggested = people.suggest(dict.fromkeys(self.reviser.renamings(changed[:200])))
            self._check_new_rows()
            with ExitStack() as stack:
                if self.games.count > rows.BATCH:
                    stack.enter_context(roomy(ctx.db))
                self._write(changed, voided)
            dropped = self.reviser.drop_the_misspelt()
            in_doubt = (
                pair
                for pair in suggested
                if pair.other not in dropped and NEW + pair.at not in self.standing_in.values()
            )
            summary.alike = [*people.joined, *in_doubt]
            self._finish()
        summary.questions = list(self.ask.questions.values())
        return summary

    def _check_new_rows(self) -> None:
        """Find those that are games recorded by hand, and those that cannot be games."""
        ctx, ids, alike = self.ctx, self.people.ids, dict[int, tuple[int, int, int, int]]()
        by_hand = ctx.entries and not (self.found and self.reading.is_export)
        for batch in (
            self.games.fetch(self.placing.fresh()) if by_hand or len(set(ids)) < len(ids) else ()
        ):
            possible = {line: row for line, row in batch.items() if self._is_possible(line, row)}
            lines, drafts = list(possible), self.placing.drafts(possible)
            fills = pairings.match(ctx, drafts, None, dated=bool(self.reading.days)).fills
            for index, [twin] in twins.find(ctx, drafts, fills, taken=alike).items():
                alike[twin.number] = lines[index], *twin.position
        text = Sentence(
            ngettext(
                "{count:,} game may be here already, as game {numbers} was recorded by hand."
                " Is it the same game?",
                "{count:,} games may be here already, as games {numbers} were recorded by hand."
                " Are they the same games?",
                len(alike),
            ),
            count=len(alike),
            numbers=", ".join([*map(str, islice(alike, 5)), *(["…"] if len(alike) > 5 else [])]),
        )
        options = {"same": _("The same: count them once"), "more": _("More games: count both")}
        if alike and self.ask("twins", text, options) == "more":
            self.summary.doubled, alike = len(alike), {}
        self.summary.twins = len(alike)
        if self.reading.is_export:  # which was compared with the games recorded by hand too
            self.summary.repeated = max(self.summary.repeated - len(alike), 0)
        for number, (line, *position) in alike.items():
            self.placing.is_known(line, number, Position(*position))
            if not self.reading.is_export:
                game, place = self.games[line], self.placing.in_the_sheet(line)
                self.reviser.remember(
                    number, SheetRow(number, *place, rows.checksum(game.note), game)
                )
                self.summary.noted += 1

    def _is_possible(self, line: int, row: Row) -> bool:
        names: dict[int, int] = {}
        for name in players_of(*row[2:4]):
            if (other := names.setdefault(self.people.ids[name], name)) != name:
                a, b = self.reading.names[other], self.reading.names[name]
                why = Refusal(_("{a} and {b} are one player here. Take out that row."), a=a, b=b)
                self.summary.problems.add((row[0], why))
                self.placing.numbers[line] = LEFT_OUT
                return False
        return True

    def _write(self, changed: Sequence[int], voided: list[int]) -> None:
        ctx, where = self.ctx, self.placing
        self.summary.known = self.games.count - where.numbers.count(0) - len(self.summary.problems)
        self.people.enrol(
            n for n in self.reading.points if self.people.ids[n] not in self.standing_in.values()
        )
        disordered = where.out_of_order()
        reach = log.earliest(ctx, [*voided, *(where.numbers[line] for line in changed)])
        reach += (Position(*day) for day in disordered)
        if days := [self.games.row(line)[1] for line in changed if self.reading.days]:
            reach.append(Position(ledger.seasons_covering(ctx, min(days))[0], min(days)))
        first = next(
            (Position(*where.placed(line, self.games[line])[:2]) for line in where.fresh()), None
        )
        add_new_rows = NewRows(self.people, where, self.summary, erases=bool(self.standing_in)).add
        if not reach and first and ledger.comes_last(ctx, *first[:2]):
            totals_only = self.rehearsal and not tournaments.unfinished(ctx)
            with ledger.appending(ctx, totals_only=totals_only) as append:
                add_new_rows(append)
        elif reach or first:
            with ledger.rewriting(ctx, min([*reach, first] if first else reach)):
                for number in voided:
                    self.reviser.void(number)
                for line in changed:
                    self.reviser.correct(line)
                add_new_rows(partial(ledger.insert, ctx))
                self._reorder(disordered)
        if (found := self.found) and not self.reading.is_export:
            moved = (
                line
                for line, index in enumerate(found.match)
                if index >= 0 and not found.in_place[line]
            )
            sheet_rows.move(ctx, ((*where.in_the_sheet(n), where.numbers[n]) for n in moved))

    def _reorder(self, days: Mapping[tuple[int, int], Iterable[int]]) -> None:
        ctx, first_new = self.ctx, self.before.last_game + 1
        for (season, day), lines in days.items():
            moves = placing.new_order(
                ctx, season, day, map(self.placing.numbers.__getitem__, lines), first_new
            )
            were = [(number, was) for number, (was, _now) in moves.items() if number < first_new]
            revisions.add(ctx, self.summary.id, revisions.Kind.order, were)
            log.set_sequences(ctx, {number: now for number, (_was, now) in moves.items()})
            self.summary.reordered += bool(were)

    def _finish(self) -> None:
        ctx, summary, people, listed = self.ctx, self.summary, self.people, self.reading.points
        people.enrol(pair.at for pair in people.joined if people.ids[pair.at] < NEW)
        summary.noted += len(people.joined)
        joined = [
            (pair.at, (people.ids[pair.at], rows.checksum(pair.name))) for pair in people.joined
        ]
        revisions.add(ctx, summary.id, revisions.Kind.alias, joined)
        summary.some_are_erased = any(map(people.is_erased, people.league))
        new, named = set(people.enrolled), {people.ids[name] for name in people.seen}
        summary.known += 0 if self.reading.games else len(listed) - len(new)
        points = {people.ids[name]: halves for name, halves in listed.items() if halves}
        if carried := [
            ledger.draft(ctx, Kind.carried, p)._replace(points=n)
            for p, n in points.items()
            if p in new
        ]:
            ledger.add(ctx, carried)
        summary.players = list(map(people.name_of, people.enrolled))
        summary.retired = [p.name for p in people.league.values() if p.retired and p.id in named]
        summary.read_as = people.read_as
        summary.names = {
            player: people.name_of(player) for game in summary.listed for player in game.players
        }
        remember(ctx, summary, self.before, people.enrolled)


def remember(ctx: Context, summary: ImportSummary, before: Counts, newcomers: list[int]) -> None:
    now = log.stored_counts(ctx)
    games = before.last_game + 1, now.last_game
    adjustments = before.last_adjustment + 1, now.last_adjustment
    imports.save(ctx, Import(summary.id, False, games, adjustments, newcomers))
    counts = {"games": summary.games, "players": len(newcomers)}
    counts |= {"corrected": len(summary.corrected)} if summary.corrected else {}
    audit.note(ctx, "import", detail={what: [None, count] for what, count in counts.items()})
    summary.top = standings.table(ctx, None, Ranking.competition, size=TOP_ROWS)
