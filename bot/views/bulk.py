"""A club night's games."""

from bot.league.days import day_text
from bot.league.entries import Game
from bot.league.games.bulk import BulkPreview, Entered
from bot.store.tournaments import StoredPairing
from bot.views import games, tournaments
from bot.views.reply import Button, Field, Form, Preview, Reply, preview, refusal_text
from bot.views.text import counted, fitted, lines, plain, shorten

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
def _night(night: BulkPreview, token: str) -> Preview:
    if night.problems:
        title = "Nothing is recorded until these are put right"
        rest = ", ".join(str(number) for number, _ in night.problems[EXPLAINED:])
        text = lines(
            *(
                f"**{f'Line {number}' if number else 'Date'}:** {refusal_text(refusal, most=40)}"
                for number, refusal in night.problems[:EXPLAINED]
            ),
            f"**Also lines** {shorten(rest, 1000)}" if rest else "",
            "Press Edit to change the text. Add any newcomer with `/join` first.",
        )
    else:
        day = day_text(night.games[0].entry.day, weekday=True)
        title = f"Record {counted(len(night.games), 'game')} for {day}?"
        numbers = ", ".join(map(str, dict.fromkeys(night.twins)))
        twins = f"**Some repeat what was just recorded: game {shorten(numbers, 100)}.**"
        listed = fitted(_listed(night.games, night.filled), 2000)
        text = lines(twins * bool(night.twins), listed)
    reply = Reply(text, title=title, controls=[Button("Edit", ("rework", token))])
    return Preview(reply, blocked=bool(night.problems))


def _listed(played: list[Game], filled: dict[int, StoredPairing]) -> list[str]:
    counts = {index: f" · {plain(f.name)}, round {f.round}" for index, f in filled.items()}
    return [games.outcome_text(game) + counts.get(index, "") for index, game in enumerate(played)]


def recorded(done: Entered) -> Reply:
    texts = zip(done.games, _listed(done.games, done.filled), strict=True)
    listed = fitted([f"`#{game.entry.number}` {text}" for game, text in texts], 1500)
    statuses, day = done.statuses[:3], day_text(done.games[0].entry.day)
    return Reply(
        lines(listed, games.moves_text(done.moved), *map(tournaments.progress_text, statuses)),
        title=f"{counted(len(done.games), 'game')} recorded for {day}",
        controls=[button for status in statuses for button in tournaments.next_button(status)],
    )
