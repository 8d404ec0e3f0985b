"""A Swiss in FIDE's Tournament Report File format, which is what the pairing engine reads."""

from core.elo import WIN
from core.tournaments.table import BYE, Crosstable, Mark


def report(crosstable: Crosstable, rounds: int) -> str:
    """Entrants are numbered in seeded order. Points are given in halves, as only order matters."""
    numbers = {entrant.player: n for n, entrant in enumerate(crosstable.entrants, 1)} | {BYE: 0}
    loss, draw, win = crosstable.rules.worth
    values = {"W": win, "D": draw, "L": loss, "P": win, "A": 0}
    lines = [f"142 {rounds}", "162  " + "    ".join(f"{key}{n:4}" for key, n in values.items())]
    for player, card in crosstable.cards().items():
        number, points = numbers[player], sum(map(crosstable.worth, card.values()))
        games = (_game(card.get(n), numbers) for n in range(1, crosstable.round + 1))
        lines.append(
            f"001 {number:4}      {f'Player {number}':66}{points:4} {number:4}  " + "  ".join(games)
        )
    return "\n".join(lines) + "\n"


def _game(mark: Mark | None, numbers: dict[int, int]) -> str:
    if mark is None:
        return "0000 - Z"
    if mark.opponent == BYE:
        return "0000 - U" if mark.outcome == WIN else "0000 - H"
    result = ("0=1" if mark.played else "-H+")[mark.outcome]
    return f"{numbers[mark.opponent]:4} {'w' if mark.first else 'b'} {result}"
