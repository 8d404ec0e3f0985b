"""Importing and exporting."""

from collections.abc import Iterator

from bot.files.headings import Role, letter
from bot.files.layout import Layout
from bot.files.reading import Reading
from bot.league.days import day_text
from bot.league.transfers.files import USE_BACKUP, Export, ImportPreview
from bot.league.transfers.importing import Undone
from bot.views.reply import Attachment, Button, Menu, Preview, Reply, preview, refusal_text
from bot.views.standings import one_ranking
from bot.views.text import counted, fitted, lines, plain, shorten
from core.rankings import Ranking

PROBLEMS_SHOWN = 6
UNUSED = "unused"
ORDERS = ("day", "Day first: 04/03 is 4 March"), ("month", "Month first: 04/03 is 3 April")


def _column(layout: Layout, column: int) -> str:
    example = layout.headings[column] or next(filter(None, layout.columns[column]), "")
    return f"{letter(column)} ({shorten(' '.join(example.split()), 20)})"


def _how_it_was_read(reading: Reading, *, is_pgn: bool) -> Iterator[str]:
    layout = reading.layout
    if layout.roles and not is_pgn:
        roles = sorted(layout.roles.items(), key=lambda pair: pair[1])
        columns = ", ".join(f"{plain(_column(layout, at))} as {role}" for role, at in roles)
        yield f"**Columns**, from row {layout.first_row}: {columns}."
    if reading.games:
        order = f"{'day' if reading.day_first else 'month'} first, " * bool(reading.two_way_date)
        span = " to ".join(dict.fromkeys(day_text(reading.games[end][0]) for end in (0, -1)))
        dated = any(own for _, own, _ in reading.games)
        turned = " The newest is on top, so they are played from the bottom." * reading.newest_first
        yield (
            f"**Dates:** {order}{span}.{turned}"
            if dated
            else f"**Dates:** none, so all are {span}."
        )


def _counts(imported_file: ImportPreview) -> str:
    summary = imported_file.summary
    return f"{counted(summary.games, 'game')} and {counted(summary.players, 'new player')}"


def _remarks(imported_file: ImportPreview) -> Iterator[str]:
    summary = imported_file.summary
    if summary.known:
        yield f"Skipped, as they are here already: {counted(summary.known, 'row')}."
    if summary.twins:
        yield f"**{counted(summary.twins, 'game')} may be here already**, and would count twice."
    if imported_file.reading and (unfinished := imported_file.reading.unfinished):
        at = shorten(", ".join(map(str, unfinished[:20])), 60)
        yield f"Left out: {counted(len(unfinished), 'unfinished game')}, at line {at}."
    if summary.read_as:
        yield fitted(
            [f"{plain(old)} is read as {plain(new)}." for old, new in summary.read_as], 200
        )
    if summary.alike:
        pairs = shorten("; ".join(f"{plain(a)} and {plain(b)}" for a, b in summary.alike), 400)
        yield f"**One person?** {pairs}. If so, `/player merge` joins them afterwards."


def _problems(imported_file: ImportPreview, word: str) -> str:
    shown = imported_file.problems[:PROBLEMS_SHOWN]
    verdict = (
        "left out"
        if imported_file.upload.choices.leave_out_bad_rows
        else "to put right or leave out"
    )
    return lines(
        f"**{counted(imported_file.bad_rows, 'bad row')} {verdict}**",
        fitted([f"{word} {row}: {refusal_text(why, most=30)}" for row, why in shown], 900),
        "The attached file lists more." * (imported_file.bad_rows > PROBLEMS_SHOWN),
    )


def _top(imported_file: ImportPreview) -> str:
    top = imported_file.summary.top
    return one_ranking(top, Ranking.competition) if top and top.rows else ""


@preview.register
def _arrival(imported_file: ImportPreview, token: str) -> Preview:
    reading, sheet = imported_file.reading, imported_file.upload.sheet
    if reading is None or sheet is None:
        text = lines("It brings its own rules, settings and seasons.", _top(imported_file))
        return Preview(Reply(text, f"Import a whole league of {_counts(imported_file)}?"))

    word = "Line" if sheet.is_pgn else "Row"
    text = lines(
        f"**{refusal_text(reading.trouble)}**" if reading.trouble else "",
        f"**Sheet:** {plain(sheet.name, 40)}" * (len(sheet.others) > 1),
        *_how_it_was_read(reading, is_pgn=sheet.is_pgn),
        *_remarks(imported_file),
        _problems(imported_file, word) if imported_file.bad_rows else "",
        _top(imported_file),
    )
    something = imported_file.summary.games or imported_file.summary.players
    title = f"Import {_counts(imported_file)}?" if something else "Nothing to import"
    listing = "".join(
        f"{word} {row}: {shorten(str(why), 300)}\n" for row, why in imported_file.problems
    )
    file = (
        Attachment("problems.txt", listing.encode())
        if imported_file.bad_rows > PROBLEMS_SHOWN
        else None
    )
    controls = list(_controls(imported_file, reading, token))
    return Preview(
        Reply(text, title, controls=controls, file=file), blocked=not imported_file.ready
    )


def _controls(
    imported_file: ImportPreview, reading: Reading, token: str
) -> Iterator[Button | Menu]:
    upload, layout = imported_file.upload, reading.layout
    if imported_file.bad_rows and not upload.choices.leave_out_bad_rows and not reading.trouble:
        yield Button("Leave out the bad rows", ("leave_out", token))
    if reading.two_way_date:
        chosen = () if reading.day_first is None else ("day" if reading.day_first else "month",)
        yield Menu("Which comes first in a date?", ("date_order", token), ORDERS, chosen)
    if upload.sheet and len(names := upload.sheet.others[:25]) > 1:
        sheets = tuple((str(n), shorten(name, 100)) for n, name in enumerate(names))
        yield Menu("Another sheet", ("sheet", token), sheets)
    if layout.columns and not (upload.sheet and upload.sheet.is_pgn):
        roles = {column: role for role, column in layout.roles.items()}
        filled = [
            column
            for column, cells in enumerate(layout.columns)
            if any(cells) or layout.headings[column]
        ]
        first = sorted(sorted(filled, key=lambda column: column not in roles)[:25])
        options = tuple(
            (str(c), f"{_column(layout, c)}: {roles.get(c, 'not used')}") for c in first
        )
        yield Menu("Correct a column", ("column", token), options)


def role_picker(token: str, column: int) -> Reply:
    options = (*((role.name, role.value) for role in Role), (UNUSED, "not used"))
    menu = Menu("It is…", ("role", token, column), options)
    back = Button("Back", ("preview_again", token))
    return Reply(f"What is column {letter(column)}?", controls=[menu, back])


def imported(imported_file: ImportPreview) -> Reply:
    left_out = f"Left out: {counted(imported_file.bad_rows, 'bad row')}." * bool(
        imported_file.bad_rows
    )
    undo = Button("Undo the import", ("unimport", imported_file.summary.id))
    return Reply(
        lines(left_out, _top(imported_file)), f"Imported {_counts(imported_file)}", controls=[undo]
    )


def _removed(undone: Undone) -> str:
    return f"{counted(undone.entries, 'result')} and {counted(undone.players, 'player')}"


@preview.register
def _undoing(undone: Undone, _token: str) -> Preview:
    text = f"This deletes {_removed(undone)}, with any corrections made to them."
    text += " The league is left empty, with no seasons or tournaments." * undone.whole_league
    return Preview(Reply(text, "Undo the import?"), danger=True)


def undone(done: Undone) -> Reply:
    return Reply(f"The import is undone: {_removed(done)} removed.")


def exported(export: Export) -> Reply:
    text = (
        "Here it is." if export.importable else f"This is too large to import again. {USE_BACKUP}"
    )
    text += f" It is season {export.season}; `season` chooses another." * bool(export.season)
    return Reply(text, private=True, file=Attachment(export.filename, export.content))
