"""Importing and exporting."""

from collections import Counter
from collections.abc import Iterator

from bot.files.headings import Role, letter, role_label
from bot.files.layout import Layout
from bot.files.reading import Reading
from bot.files.sheets import Sheet
from bot.league.days import day_text
from bot.league.games.entering import Offers, Plan
from bot.league.transfers.files import Export, ImportPreview, use_backup
from bot.league.transfers.importing import Undone
from bot.views import phone_table
from bot.views.games import offer_buttons, remarks
from bot.views.reply import Attachment, Button, Menu, Preview, Reply, preview, refusal_text
from bot.views.text import fitted, lines, names_text, plain, players_text, results_text, shorten
from core.words import _, ngettext, pgettext

PROBLEMS_SHOWN = 6
UNUSED = "unused"


def _column(layout: Layout, column: int) -> str:
    example = layout.headings[column] or next(filter(None, layout.columns[column]), "")
    return f"{letter(column)} ({shorten(' '.join(example.split()), 20)})"


def _use(role: Role | None) -> str:
    return role_label(role) if role else pgettext("what a column holds", "not used")


def _how_it_was_read(reading: Reading, sheet: Sheet) -> Iterator[str]:
    layout = reading.layout
    if len(sheet.others) > 1:
        yield _("**Sheet:** {name}").format(name=plain(sheet.name, 40))
    if layout.roles and not sheet.is_pgn:
        columns = ", ".join(
            _("{column} as {role}").format(column=plain(_column(layout, at)), role=role_label(role))
            for role, at in sorted(layout.roles.items(), key=lambda pair: pair[1])
        )
        yield _("**Columns**, from row {row}: {columns}.").format(
            row=layout.first_row, columns=columns
        )
    if reading.games:
        sentences = [_dates(reading)]
        if reading.newest_first and _is_dated(reading):
            sentences.append(_("The newest is on top, so they are played from the bottom."))
        yield " ".join(sentences)


def _is_dated(reading: Reading) -> bool:
    return any(own for _day, own, _row in reading.games)


def _dates(reading: Reading) -> str:
    first, last = (day_text(reading.games[end][0]) for end in (0, -1))
    days = first if first == last else _("{first} to {last}").format(first=first, last=last)
    if not _is_dated(reading):
        return _("**Dates:** none, so all are {days}.").format(days=days)
    if not reading.two_way_date:
        return _("**Dates:** {days}.").format(days=days)
    if reading.day_first:
        return _("**Dates:** day first, {days}.").format(days=days)
    return _("**Dates:** month first, {days}.").format(days=days)


def _added(imported_file: ImportPreview) -> dict[str, str]:
    """A message can agree with only one number, so where it has two each brings its own noun."""
    games, players = imported_file.summary.games, imported_file.summary.players
    return {
        "games": ngettext("{count:,} game", "{count:,} games", games).format(count=games),
        "players": ngettext("{count:,} new player", "{count:,} new players", players).format(
            count=players
        ),
    }


def _placing(plan: Plan, offers: Offers) -> Iterator[str]:
    yield remarks(len(plan.twins), len(plan.ambiguous), offers)
    for name, count in Counter(pairing.name for pairing in plan.fills.values()).most_common(3):
        yield ngettext(
            "{count:,} game counts in {tournament}.",
            "{count:,} games count in {tournament}.",
            count,
        ).format(count=count, tournament=plain(name))


def _remarks(imported_file: ImportPreview) -> Iterator[str]:
    summary = imported_file.summary
    if summary.known:
        yield ngettext(
            "Skipped, as they are here already: {count:,} row.",
            "Skipped, as they are here already: {count:,} rows.",
            summary.known,
        ).format(count=summary.known)
    if summary.plan and summary.offers:
        yield from _placing(summary.plan, summary.offers)
    if summary.retired:
        yield _("Off the table, though their games count: {names}.").format(
            names=names_text(summary.retired)
        )
    if imported_file.reading and (unfinished := imported_file.reading.unfinished):
        yield ngettext(
            "Left out: {count:,} unfinished game, at line {lines}.",
            "Left out: {count:,} unfinished games, at line {lines}.",
            len(unfinished),
        ).format(count=len(unfinished), lines=shorten(", ".join(map(str, unfinished[:20])), 60))
    if summary.read_as:
        renamed = [
            _("{old} is read as {new}.").format(old=plain(old), new=plain(new))
            for old, new in summary.read_as
        ]
        yield fitted(renamed, 200)
    if summary.alike:
        pairs = "; ".join(_("{a} and {b}").format(a=plain(a), b=plain(b)) for a, b in summary.alike)
        yield _("**One person?** {pairs}. If so, `/player merge` joins them afterwards.").format(
            pairs=shorten(pairs, 400)
        )


def _problem(sheet: Sheet, number: int, reason: str) -> str:
    if sheet.is_pgn:
        return _("Line {line}: {reason}").format(line=number, reason=reason)
    return _("Row {row}: {reason}").format(row=number, reason=reason)


def _problems(imported_file: ImportPreview, sheet: Sheet) -> Iterator[str]:
    count, shown = imported_file.bad_rows, imported_file.problems[:PROBLEMS_SHOWN]
    if not count:
        return
    if imported_file.upload.choices.leave_out_bad_rows:
        yield ngettext(
            "**{count:,} bad row left out**", "**{count:,} bad rows left out**", count
        ).format(count=count)
    else:
        yield ngettext(
            "**{count:,} bad row to put right or leave out**",
            "**{count:,} bad rows to put right or leave out**",
            count,
        ).format(count=count)
    yield fitted([_problem(sheet, row, refusal_text(why, most=30)) for row, why in shown], 900)
    if count > PROBLEMS_SHOWN:
        yield _("The attached file lists more.")


def _problems_file(imported_file: ImportPreview, sheet: Sheet) -> Attachment | None:
    if imported_file.bad_rows <= PROBLEMS_SHOWN:
        return None
    listing = "".join(
        _problem(sheet, row, shorten(str(why), 300)) + "\n" for row, why in imported_file.problems
    )
    return Attachment("problems.txt", listing.encode())


def _top(imported_file: ImportPreview) -> str:
    top = imported_file.summary.top
    return phone_table.block(top) if top and top.rows else ""


@preview.register
def _importing(imported_file: ImportPreview, token: str) -> Preview:
    reading, sheet = imported_file.reading, imported_file.upload.sheet
    if reading is None or sheet is None:
        text = lines(_("It brings its own rules, settings and seasons."), _top(imported_file))
        title = _("Import a whole league of {games} and {players}?").format(**_added(imported_file))
        return Preview(Reply(text, title))

    text = lines(
        f"**{refusal_text(reading.trouble)}**" if reading.trouble else "",
        *_how_it_was_read(reading, sheet),
        *_remarks(imported_file),
        *_problems(imported_file, sheet),
        _top(imported_file),
    )
    if imported_file.summary.games or imported_file.summary.players:
        title = _("Import {games} and {players}?").format(**_added(imported_file))
    else:
        title = _("Nothing to import")
    controls = list(_controls(imported_file, reading, token))
    reply = Reply(text, title, controls=controls, file=_problems_file(imported_file, sheet))
    return Preview(reply, blocked=not imported_file.ready)


def _controls(
    imported_file: ImportPreview, reading: Reading, token: str
) -> Iterator[Button | Menu]:
    upload, layout = imported_file.upload, reading.layout
    if imported_file.bad_rows and not upload.choices.leave_out_bad_rows and not reading.trouble:
        yield Button(_("Leave out the bad rows"), ("leave_out", token))
    if reading.two_way_date:
        orders = (
            ("day", _("Day first: 04/03 is 4 March")),
            ("month", _("Month first: 04/03 is 3 April")),
        )
        chosen = () if reading.day_first is None else ("day" if reading.day_first else "month",)
        yield Menu(_("Which comes first in a date?"), ("date_order", token), orders, chosen)
    if upload.sheet and len(names := upload.sheet.others[:25]) > 1:
        sheets = tuple((str(n), shorten(name, 100)) for n, name in enumerate(names))
        yield Menu(_("Another sheet"), ("sheet", token), sheets)
    if layout.columns and not (upload.sheet and upload.sheet.is_pgn):
        roles = {column: role for role, column in layout.roles.items()}
        filled = [
            column
            for column, cells in enumerate(layout.columns)
            if any(cells) or layout.headings[column]
        ]
        first = sorted(sorted(filled, key=lambda column: column not in roles)[:25])
        options = tuple((str(c), f"{_column(layout, c)}: {_use(roles.get(c))}") for c in first)
        yield Menu(_("Correct a column"), ("column", token), options)


def role_picker(token: str, column: int) -> Reply:
    options = tuple((role.value if role else UNUSED, _use(role)) for role in (*Role, None))
    menu = Menu(pgettext("what a column holds", "It is…"), ("role", token, column), options)
    back = Button(pgettext("button", "Back"), ("preview_again", token))
    question = _("What is column {letter}?").format(letter=letter(column))
    return Reply(question, controls=[menu, back])


def imported(imported_file: ImportPreview) -> Reply:
    left_out = ""
    if count := imported_file.bad_rows:
        left_out = ngettext(
            "Left out: {count:,} bad row.", "Left out: {count:,} bad rows.", count
        ).format(count=count)
    title = _("Imported {games} and {players}").format(**_added(imported_file))
    undo = Button(_("Undo the import"), ("unimport", imported_file.summary.id), for_moderators=True)
    offers = imported_file.summary.offers
    controls = [undo, *(offer_buttons(offers) if offers else [])]
    return Reply(lines(left_out, _top(imported_file)), title, controls=controls)


def _removed(undone: Undone) -> dict[str, str]:
    return {"results": results_text(undone.entries), "players": players_text(undone.players)}


@preview.register
def _undoing(undone: Undone, _token: str) -> Preview:
    deletes = _("This deletes {results} and {players}, with any corrections made to them.")
    sentences = [deletes.format(**_removed(undone))]
    if undone.whole_league:
        sentences.append(_("The league is left empty, with no seasons or tournaments."))
    return Preview(Reply(" ".join(sentences), _("Undo the import?")), danger=True)


def undone(done: Undone) -> Reply:
    return Reply(
        _("The import is undone: {results} and {players} removed.").format(**_removed(done))
    )


def exported(export: Export) -> Reply:
    if export.importable:
        sentences = [_("Here it is.")]
    else:
        sentences = [_("This is too large to import again."), use_backup()]
    if export.season:
        sentences.append(
            _("It is season {season}; `season` chooses another.").format(season=export.season)
        )
    file = Attachment(export.filename, export.content)
    return Reply(" ".join(sentences), private=True, file=file)
