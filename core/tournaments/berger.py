"""Round-robin order, as in FIDE's Berger tables."""


def rounds(players: int, *, double: bool = False) -> list[list[tuple[int, int]]]:
    """Each round's games between seeds 1 to `players`. One seed higher is the bye."""
    last = players + players % 2
    circle = last - 1
    cycle = []
    for number in range(circle):
        # The last seed meets whoever is at the pivot, and the rest pair off on either side of it.
        pivot = number * (last // 2) % circle
        games = [(last, pivot + 1) if number % 2 else (pivot + 1, last)]
        games += [((pivot + n) % circle + 1, (pivot - n) % circle + 1) for n in range(1, last // 2)]
        cycle.append(games)
    if not double:
        return cycle
    # Swapping the last two rounds keeps anyone from having one side three times running.
    return cycle[:-2] + cycle[-2:][::-1] + [[(b, a) for a, b in games] for games in cycle]
