"""An erased player's rows in a file. No name is kept, so only their games tell which they are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from bot.files.questions import Asker
from bot.files.reading import players_in
from bot.league.transfers import rows
from bot.league.transfers.naming import NEW, People
from bot.league.transfers.placing import Placing
from bot.league.transfers.rows import FileGames
from bot.store.context import Context
from bot.store.entry import Entry
from bot.store.importing import sheet_rows
from core.refusal import Sentence
from core.words import _

HIDDEN = NEW - 1


def stand_ins(
    ctx: Context, people: People, games: FileGames, merges: Mapping[int, int]
) -> dict[int, int]:
    """For each erased player, whoever has their games in the file."""
    if not (gone := list(filter(people.is_erased, people.league))):
        return {}
    days = games.reading.days
    theirs: defaultdict[int, list[int]] = defaultdict(list)
    played = Counter[int]()
    for row in sheet_rows.of_players(ctx, gone):
        game = rows.renamed(row.game, merges)
        if not days or days[0] <= game.day <= days[1]:
            erased = list(filter(people.is_erased, game.players))
            played.update(erased)
            for player in erased:
                theirs[_key(game, player, erased, dated=bool(days))].append(player)
    fitting: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    own = Counter[int]()
    for game in games if theirs else ():
        own.update(game.players)
        for player, key in _guesses(game, dated=bool(days)):
            for one in set(theirs.get(key, ())):
                fitting[one, player].append(_key(game, 0, [], dated=bool(days)))
    # A row that a player of the league has had all along says nothing.
    here = sheet_rows.of_players(ctx, {player for one, player in fitting if one < player < NEW})
    had = {_key(rows.renamed(row.game, merges), 0, [], dated=bool(days)) for row in here}
    votes = Counter(pair for pair, keys in fitting.items() for key in keys if key not in had)
    return _elected(people, votes, played, own)


def _elected(
    people: People, votes: Counter[tuple[int, int]], played: Counter[int], own: Counter[int]
) -> dict[int, int]:
    """`votes` are by the erased player and the file's; the others count each one's games."""
    found: dict[int, int] = {}
    # Where somebody in the league fits as well as a name that is not, it is the name.
    ranked = sorted(
        votes, key=lambda v: (-min(votes[v], played[v[0]]), v[1] < NEW, -votes[v] / own[v[1]])
    )
    for erased, player in ranked:
        if player in found.values() or people.is_erased(player):
            continue
        if erased not in found and 2 * votes[erased, player] >= min(played[erased], own[player]):
            if player > erased:  # new, or the same person who has joined again
                found[erased] = player
        elif erased in found and player >= NEW and votes[erased, player] == own[player]:
            people.replace(player, found[erased])  # another spelling
    return found


def _guesses(game: Entry, *, dated: bool) -> Iterator[tuple[int, int]]:
    unknown = [player for player in game.players if player >= NEW]
    for player in game.players:
        for key in {_key(game, player, others, dated=dated) for others in (unknown, [])}:
            yield player, key


def _key(game: Entry, player: int, unknown: list[int], *, dated: bool) -> int:
    masked = rows.renamed(game, dict.fromkeys(unknown, HIDDEN) | {player: HIDDEN - 1})
    return hash((rows.keys(masked)[0], dated and game.day))


def ask_about_new_rows(
    people: People, placing: Placing, standing_in: Mapping[int, int], ask: Asker
) -> None:
    """An erased player's earlier rows stay theirs whatever the answer."""
    unknown = {player: gone for gone, player in standing_in.items() if player >= NEW}
    if not unknown:
        return
    for batch in placing.games.fetch(placing.fresh()):
        playing = {people.ids[name] for name in players_in(batch.values())}
        for player in playing & unknown.keys():
            gone = unknown.pop(player)
            placeholder = people.name_of(gone)
            text = Sentence(
                _(
                    "The rows of {name} look like those of {erased}, who was erased."
                    " Who gets the new ones?"
                ),
                name=people.name_of(player),
                erased=placeholder,
            )
            options = {
                "erased": _("New rows go to {erased}").format(erased=placeholder),
                "new": _("New rows go to a new player of that name"),
            }
            if ask(f"erased {gone}", text, options) == "erased":
                people.replace(player, gone)


def kept_theirs(people: People, was: Entry, now: Entry, standing_in: Mapping[int, int]) -> Entry:
    """A correction never gives an erased player's game to somebody else."""
    lost = [
        player for player in was.players if people.is_erased(player) and player not in now.players
    ]
    back = {standing_in[p]: p for p in lost if standing_in.get(p) in now.players}
    came = [player for player in now.players if player not in was.players and player not in back]
    back |= zip(came, (player for player in lost if player not in back.values()), strict=False)
    return without_note(people, rows.renamed(now, back))


def without_note(people: People, game: Entry) -> Entry:
    return (
        game._replace(note=None) if game.note and any(map(people.is_erased, game.players)) else game
    )
