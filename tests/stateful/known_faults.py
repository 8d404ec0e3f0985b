"""Where the bot is known to differ from the manual. Delete each condition with its fault."""


def would_lose_a_walkover(league, player):
    """Withdrawing takes back a game that an earlier withdrawal gave the player."""
    pairings = [pairing for cup in league.tournaments if cup.running for pairing in cup.pairings]
    return any(p.absent and player in p.players - p.absent for p in pairings)


def winner_goes_unannounced(step):
    """An import or a merge that settles the last pairing does not say who has won."""
    return step in ("import_a_sheet", "merge")


def twin_goes_unseen(league, game):
    """After two closes in one day, a twin from before both is not found."""
    season = league.seasons_covering(game.day)[-1]
    return any(season - twin.season > 1 for twin in league.twins(game))


def would_stay_marked_out(league, player):
    """Back in a Swiss, a player still forfeits a game of an earlier round once it is voided."""
    cups = [cup for cup in league.tournaments if cup.running and player in cup.withdrawn]
    earlier = [p for cup in cups for p in cup.pairings if not cup.can_reopen(p)]
    return any(pairing.is_played and player in pairing.players for pairing in earlier)
