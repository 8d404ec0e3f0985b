"""Changes to players."""

from bot.league.players.merging import Merged
from bot.league.players.roster import Changed
from bot.views.audit import values_text
from bot.views.games import moves_text
from bot.views.reply import Preview, Reply, preview
from bot.views.text import counted, lines, plain


def changed(done: Changed) -> Reply:
    name = plain(done.after.name)
    if list(done.differences) != ["retired"]:
        moves = moves_text(done.moved) if "start_rating" in done.differences else ""
        return Reply(lines(f"{name}: {values_text(done.differences)}.", moves))
    if done.after.retired:
        return Reply(f"{name} has left the table. Their games stay, and `/join` brings them back.")
    return Reply(f"{name} is back in the league.")


def _merge_text(done: Merged) -> str:
    survivor = done.survivor
    return lines(
        f"{plain(survivor.name)} has the games of both, the earlier joining place and"
        f" a starting rating of {survivor.start_rating}.",
        f"Void, as they were between the two: {counted(done.voided, 'game')}." * bool(done.voided),
        moves_text(done.moved),
    )


@preview.register
def _merge(done: Merged, _token: str) -> Preview:
    title = f"Merge {plain(done.duplicate.name)} into {plain(done.survivor.name)}?"
    return Preview(Reply(lines(_merge_text(done), "This cannot be undone."), title), danger=True)


def merged(done: Merged) -> Reply:
    title = f"{plain(done.duplicate.name)} is merged into {plain(done.survivor.name)}"
    return Reply(_merge_text(done), title)
