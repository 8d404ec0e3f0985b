"""Bringing earlier games into line with a new version of their sheet."""

from array import array
from collections.abc import Iterable, Iterator, Mapping

from bot.files.questions import Asker
from bot.files.reading import players_of
from bot.league import entries, ledger
from bot.league.games import corrections, twins
from bot.league.tournaments import pairings
from bot.league.transfers import erased, rows
from bot.league.transfers.comparing import NONE, Comparison
from bot.league.transfers.earlier import Earlier
from bot.league.transfers.naming import NEW, People
from bot.league.transfers.placing import Placing
from bot.league.transfers.summary import MOST_LISTED, Change, Conflict, ImportSummary
from bot.store import audit, players
from bot.store.entry import Entry
from bot.store.importing import imports, revisions, sheet_rows
from bot.store.importing.sheet_rows import SheetRow
from bot.store.people import identity
from core.refusal import Sentence
from core.words import _


def changed_lines(found: Comparison, *, dated: bool) -> "array[int]":
    """A note that has been cleared in the sheet stays in the league."""
    old, new = found.old, found.new
    return array(
        "i",
        (
            line
            for line, index in enumerate(found.match)
            if index != NONE
            and (
                (old.keys[index], old.extras[index]) != (new.keys[line], new.extras[line])
                or (dated and old.days[index] != new.days[line])
                or (new.notes[line] and old.notes[index] not in (NONE, new.notes[line]))
            )
        ),
    )


def to_void(earlier: Earlier, found: Comparison, ask: Asker, summary: ImportSummary) -> list[int]:
    """Of the games whose rows have gone, those that the moderator has chosen to void."""
    ctx, old, sheets = earlier.ctx, found.old, found.sheets
    missing = [index for index in found.spare(found.within_days()) if not old.void[index]]
    gone = [old.numbers[index] for index in missing]
    own = [old.numbers[index] for index in missing if old.sheets[index] in sheets]
    beyond = []
    if found.by_day and earlier.days and not earlier.is_export:
        matched = {
            old.numbers[index]
            for index in found.match
            if index != NONE and not earlier.days[0] <= old.days[index] <= earlier.days[1]
        }
        beyond = [n for n in sheet_rows.outside(ctx, sheets, *earlier.days) if n not in matched]
    if earlier.games.reading.bad_rows:  # any of which may be one of these
        summary.gone.add(*(entries.find_entry(ctx, number) for number in gone[:MOST_LISTED]))
        summary.gone.count, summary.gone_in_doubt = len(gone), bool(gone)
        return []
    choices = {"keep": [], "void": gone, "own": own, "all": own + beyond}
    labels = {"keep": _("Keep the games that have gone")}
    if gone:
        labels["void"] = _("Void those that have gone: {count:,}").format(count=len(gone))
    if 0 < len(own) < len(gone):
        labels["own"] = _("Void only those that came with this sheet: {count:,}").format(
            count=len(own)
        )
    if beyond:
        labels["all"] = _(
            "Void all of this sheet's that are not in the file, of any date: {count:,}"
        ).format(count=len(own + beyond))
    answer = ask("gone", Sentence(""), labels, "keep") if gone or beyond else "keep"
    shown = gone if answer == "keep" else choices[answer]
    summary.gone.add(*(entries.find_entry(ctx, number) for number in shown[:MOST_LISTED]))
    summary.gone.count, summary.voided = len(shown), len(choices[answer])
    summary.beyond = 0 if answer == "all" else len(beyond)
    return choices[answer]


class Reviser:
    """Its methods that change a game are for use inside `ledger.rewriting`."""

    def __init__(
        self,
        earlier: Earlier,
        people: People,
        placing: Placing,
        standing_in: Mapping[int, int],
        summary: ImportSummary,
    ) -> None:
        self.ctx, self.earlier, self.people, self.placing = earlier.ctx, earlier, people, placing
        self.standing_in, self.summary = standing_in, summary
        self.ids = identity.merges(self.ctx.db) | people.strangers()
        self.replaced: dict[int, int] = {}  # each player who lost a game, and who got it

    def _versions(self, line: int) -> tuple[Entry, Entry, Entry]:
        """A game as the sheet had it, as the bot has it, and as the sheet has it."""
        number = self.placing.numbers[line]
        mine = entries.find_entry(self.ctx, number)
        row = None if self.earlier.is_export else sheet_rows.by_number(self.ctx, number)
        was = rows.renamed(row.game, self.ids) if row else mine
        now = self.placing.placed(line, self.earlier.games[line])
        return was, mine, erased.kept_theirs(self.people, was, now, self.standing_in)

    def renamings(self, lines: Iterable[int]) -> Iterator[tuple[int, int]]:
        """A new name, and a player of the league whose games it would take."""
        for line in lines:
            was, _mine, now = self._versions(line)
            came, left = set(now.players) - set(was.players), set(was.players) - set(now.players)
            if (
                len(came) == len(left) == 1
                and min(came) >= NEW
                and min(left) in self.people.league
                and min(left) not in self.people.ids
            ):
                yield min(came), min(left)

    def correct(self, line: int) -> None:
        was, mine, now = self._versions(line)
        if self._wins(was, mine, now):
            names = players_of(*self.earlier.games.row(line)[2:4])
            wanted = {n: self.people.ids[n] for n in names if self.people.ids[n] in now.players}
            self.people.enrol(wanted)
            now = rows.renamed(now, {old: self.people.ids[n] for n, old in wanted.items()})
            new = mine._replace(forfeit=now.forfeit, void=False, **now.result._asdict())
            new = ledger.redated(self.ctx, new.between(now.lineup, now.places), now.day)
        else:
            new = mine
        stored = sheet_rows.by_number(self.ctx, mine.number)
        note = rows.checksum(self.earlier.games.row(line)[-1])
        if now.note and not self.earlier.is_export and stored and stored.note not in (None, note):
            new = new._replace(note=now.note)
        if rows.are_same(new, mine) and (new.note, new.void) == (mine.note, mine.void):
            self.summary.noted += not self.earlier.is_export
        else:
            self._overwrite("reimport", mine, new)
            self.summary.corrected.add(Change(mine, new))
            self.summary.doubled += self._meets_a_twin(mine, new)
            came = [player for player in new.players if player not in mine.players]
            self.replaced |= zip(
                (p for p in mine.players if p not in new.players), came, strict=False
            )
        if not self.earlier.is_export:
            place = self.placing.in_the_sheet(line)
            lasting = {new: stored for stored, new in self.ids.items() if new >= NEW}
            self.remember(
                mine.number, SheetRow(mine.number, *place, note, rows.renamed(now, lasting))
            )

    def _meets_a_twin(self, was: Entry, now: Entry) -> bool:
        """One that was recorded by hand, and that it did not have before."""
        return not twins.are_twins(was, now) and bool(twins.find(self.ctx, [now], (), taken=()))

    def _wins(self, was: Entry, mine: Entry, now: Entry) -> bool:
        """Whether the sheet's version is to stand."""
        if (
            rows.are_same(now, was)
            or rows.are_same(now, mine)
            or len(set(now.players)) < len(now.players)
        ):
            return False
        trail = audit.latest(self.ctx, mine.number, 0, -1)
        if self.earlier.is_export:  # it may be from before a correction
            olds = (change.entry for change in trail)
            if any(old and rows.are_same(old, now) for old in olds):
                return False
        untouched = rows.are_same(mine, was) or not any(c.entry for c in trail)
        if untouched and not mine.void:
            return True
        answers, question = self.ctx.dialog.answers, f"both {mine.number}"
        conflict = Conflict(question, Change(mine, now), answers.get(question, answers.get("both")))
        self.summary.conflicts.add(conflict)
        if conflict.answer is None:
            self.summary.open_conflict = self.summary.open_conflict or conflict
        return conflict.answer == "sheet"

    def void(self, number: int) -> None:
        game = entries.find_entry(self.ctx, number)
        self._overwrite("void_gone", game, game._replace(void=True))
        self.remember(number, None)  # so that a row which comes back is a new game

    def _overwrite(self, action: str, old: Entry, new: Entry) -> None:
        change = corrections.overwrite(self.ctx, action, old, new, None)
        pairings.after_correction(self.ctx, old, new)
        record = (
            change,
            old._replace(note=None),
            new._replace(note=None),
            rows.checksum(new.note) if new.note != old.note else None,
        )
        revisions.add(self.ctx, self.summary.id, revisions.Kind.game, [(old.number, record)])

    def remember(self, number: int, row: SheetRow | None) -> None:
        was = sheet_rows.by_number(self.ctx, number)
        revisions.add(self.ctx, self.summary.id, revisions.Kind.row, [(number, was)])
        if row:
            sheet_rows.save(self.ctx.db, self.ctx.league, [row])
        else:
            sheet_rows.remove(self.ctx, number)

    def drop_the_misspelt(self) -> set[int]:
        """Guests whom an import brought, and who have lost their last game to a correction."""
        ctx, dropped = self.ctx, set[int]()
        brought = (
            {player for old in imports.every(ctx) for player in old.players}
            if self.replaced
            else ()
        )
        since = players.since(ctx) if self.replaced else {}
        for gone, heir in self.replaced.items():
            if (
                gone in brought
                and not since[gone]  # as one who came in a list of players has
                and gone not in self.people.ids
                and identity.remove_unused(ctx, [gone])
            ):
                player = self.people.league[gone]
                names = {"name": [player.name, self.people.name_of(heir)]}
                record = (
                    audit.note(ctx, "drop", player=heir, detail=names),
                    player.start_rating,
                    player.joined,
                    player.retired,
                )
                revisions.add(ctx, self.summary.id, revisions.Kind.player, [(gone, record)])
                self.summary.dropped.append(player.name)
                dropped.add(gone)
        return dropped
