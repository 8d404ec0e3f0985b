"""One small season in the shapes that clubs keep it in.

From 1000 each, Ida beats Jon, Ida beats Léa and Léa beats Jon: 1031, 968 and 1001.
"""

import io
import zipfile
from datetime import date

import xlwt
from openpyxl import Workbook

TABLE = {"Ida": (6, 1531), "Léa": (3, 1501), "Jon": (0, 1468)}

PLAIN = """Date,Player 1,Player 2,Result
2025-03-04,Ida,Jon,1-0
2025-03-14,Léa,Ida,0-1
2025-04-02,Léa,Jon,1-0
"""

PGN = """[Event "Club"]
[Date "2025.??.??"]
[White "Ida"]
[Black "Jon"]
[Result "1-0"]

1. e4 {a quiet [White "joke"] here} e5 1-0

[White "Léa"]
[Black "Ida"]
[Result "0-1"]

[White "Léa"]
[Black "Jon"]
[Result "1-0"]

[White "Ida"]
[Black "Jon"]
[Result "*"]
"""


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def old_workbook(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Games")
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(content := io.BytesIO())
    return content.getvalue()


def open_document(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        packed.writestr("content.xml", f'<table:table table:name="Games">{body}</table:table>')
    return content.getvalue()


CELLS = [line.split(",") for line in PLAIN.splitlines()]
ROWS = [
    [],
    [None, "Day", "Home", "Away", "Home goals", "Away goals"],
    [None, date(2025, 3, 4), "Ida", "Jon", 2, 0],
    [None, date(2025, 3, 14), "Léa", "Ida", 1, 3],
    [None, date(2025, 4, 2), "Léa", "Jon", 1.0, 0.0],
]

SHAPES = {
    "plain": PLAIN,
    "winner and loser, ragged": "loser,winner\nJon,Ida,week 1\n\nLéa,IDA\nJon,Léa",
    "winner by name": "Won by,P2,P1,Venue\nIda,Jon,Ida,Hall\nIda,Ida,Léa,Hall\nLéa,Jon,Léa,Pub",
    "no heading, numbers": "Ida,Jon,1\nLéa,Ida,0\nLéa,Jon,1",
    "no heading, winner": "Ida,Jon,Ida\nLéa,Ida,Ida\nLéa,Jon,Léa",
    "no heading, two scores": "4 Mar 25,Ida,11,Jon,9\n5 Mar 25,Léa,2,Ida,11\n6 Mar 25,Léa,11,Jon,0",
    "unknown headings": "Kto,Kogo,Wynik\nIda,Jon,3:1\nLéa,Ida,0:2\nLéa,Jon,1:0",
    "home and away": "HomeTeam,AwayTeam,FTR\nIda,Jon,H\nLéa,Ida,A\nLéa,Jon,H",
    "one, X, two": "Home,Away,Result\nIda,Jon,1\nLéa,Ida,2\nLéa,Jon,1",
    "player and opponent": "Player,Opponent,W/L\nIda,Jon,W\nLéa,Ida,L\nLéa,Jon,Win",
    "a title, semicolons, Windows": (
        "Ladder;;;\r\n;;;\r\nName;Score;Name;Score\r\nIda;3;Jon;0\r\nLéa;1;Ida;2\r\nLéa;3;Jon;2\r\n"
    ).encode("cp1252"),
    "ragged, with tabs": "loser\twinner\nJon\tIda\tweek 1\n\nLéa\tIda\nJon\tLéa\t\tlate, again",
    "bars": PLAIN.replace(",", "|"),
    "semicolons in notes": "Winner,Loser,Note\nIda,Jon,a;b;c;d\nIda,Léa,a;b;c;d\nLéa,Jon,a;b;c;d",
    "tabs in UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "newest first": "\ufeffA,B,Result,Date\nLéa,Jon,A,3/14/25\nLéa,Ida,B,3/4/25\nIda,Jon,A,3/4/25",
    "out of order": "A,B,Result,Date\nIda,Jon,A,4.3.25\nLéa,Jon,A,2.4.25\nLéa,Ida,B,14.3.25",
    "serial and missing dates": "Date,A,B,Result\n45720,Ida,Jon,A\n,Léa,Ida,B\n45749,Léa,Jon,A",
    "a heading pasted again": PLAIN.replace("2025-04", "Date,Player 1,Player 2,Result\n2025-04"),
    "a stray stop and a rule": PLAIN.replace("Léa,Jon", "Léa,Jon.") + "---,---\n",
    "a form": (
        "Your name,Opponent's name,Your score,Opponent's score\n"
        "Ida,Jon,3,1\nLéa,Ida,0,1\nLéa,Jon,2,1"
    ),
    "won, yes or no": "Player,Opponent,Won?\nIda,Jon,Yes\nLéa,Ida,No\nLéa,Jon,yes",
    "sets": "P1;P2;Score\nIda;Jon;4-6 6-1 7-6(4)\nLéa;Ida;6-0, 4-6, 4-6\nLéa;Jon;6-1",
    "teams": "P1,Team 1,Score,Team 2,P2\nIda,X,2-1,Y,Jon\nLéa,Y,0-1,X,Ida\nLéa,X,1-0,Y,Jon",
    "PGN": PGN,
    "xls": old_workbook(CELLS),
    "ods": open_document(CELLS),
    "xlsx": workbook(Notes=[["Read me"]], Games=ROWS),
}
