"""A club night's games."""

from bot.league.bulk import Night
from bot.league.days import day_text
from bot.league.entries import Game, Moved
from bot.views import games
from bot.views.reply import Button, Field, Form, Preview, Reply, preview, refusal_text
from bot.views.text import counted, fitted, lines, shorten

EXPLAINED = 8  # bad lines; the rest are listed by number


def form(text: str = "", date: str = "") -> Form:
    fields = [
        Field(
            "One game on each line", text, "Ana beat Ben\nChloe 3-1 Dev\nEli Fay draw", long=True
        ),
        Field("Date, if not today", date, "yesterday, Tuesday or 14 March"),
    ]
    return Form("Record several games", ("bulk",), fields)


@preview.register
def _night(night: Night, token: str) -> Preview:
    if night.problems:
        title = "Nothing is recorded until these are put right"
        rest = ", ".join(str(number) for number, _ in night.problems[EXPLAINED:])
        text = lines(
            *(
                f"**{f'Line {number}' if number else 'Date'}:** {refusal_text(refusal, most=40)}"
                for number, refusal in night.problems[:EXPLAINED]
            ),
            f"**Also lines** {shorten(rest, 1000)}" if rest else "",
        )
    else:
        day = day_text(night.games[0].entry.day, weekday=True)
        title = f"Record {counted(len(night.games), 'game')} for {day}?"
        twins = f"**Recorded in the last few minutes too: {len(night.twins)} of these.**"
        listed = fitted([games.outcome_text(game) for game in night.games], 2000)
        text = lines(twins * bool(night.twins), listed)
    reply = Reply(text, title=title, controls=[Button("Edit", ("rework", token))])
    return Preview(reply, blocked=bool(night.problems))


def recorded(added: list[Game], moved: Moved) -> Reply:
    listed = [f"`#{game.entry.number}` {games.outcome_text(game)}" for game in added]
    return Reply(
        lines(fitted(listed, 2500), games.moves_text(moved)),
        title=f"{counted(len(added), 'game')} recorded for {day_text(added[0].entry.day)}",
    )
