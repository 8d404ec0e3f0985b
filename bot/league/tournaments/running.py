"""Running a tournament."""

from typing import Any, NamedTuple

from bot.league import finding, rights
from bot.league.asking import ask_first
from bot.league.tournaments.status import Scene, Which, find, scene_of
from bot.store import audit, standings, tournaments
from bot.store.leagues import League
from bot.store.tournaments import State, Tournament
from core.names import check_name, name_key
from core.numbers import check_whole
from core.refusal import Refusal
from core.tiebreaks import check_order
from core.tournaments import berger
from core.tournaments.table import BYE, Entrant, Format, sensible_rounds, usual_rules

MOST_IN_ROUND_ROBIN, MOST_IN_SWISS, MOST_ROUNDS = 64, 500, 30


class Unpairable(NamedTuple):
    scene: Scene


class Cancelling(NamedTuple):
    tournament: Tournament


class Withdrawing(NamedTuple):
    name: str
    games: int


def most_entrants(form: Format) -> int:
    return MOST_IN_SWISS if form is Format.swiss else MOST_IN_ROUND_ROBIN


def create(
    league: League,
    name: str,
    form: Format,
    rounds: int | None,
    points: dict[str, Any],
    tiebreaks: str | None,
) -> Scene:
    rights.need_moderator(league, "create a tournament")
    name = check_name(name, full=True)
    if any(name_key(t.name) == name_key(name) for t in tournaments.every(league)):
        raise Refusal("There has been a tournament called {} already. Add the year, say.", name)
    order = None if tiebreaks is None else check_order(tiebreaks)
    rules = usual_rules(form).changed(**points, tiebreaks=order)
    if rules.loss < 0:
        raise Refusal("In a tournament a loss cannot cost points.")
    new = Tournament(0, name, form, rules, _check_rounds(form, rounds), State.entering)
    _audit(league, "event", name)
    return scene_of(league, tournaments.save(league, new))


def _check_rounds(form: Format, rounds: int | None) -> int:
    if rounds is not None and form is not Format.swiss:
        raise Refusal("Only a Swiss takes `rounds`. A round robin has as many as it needs.")
    return 0 if rounds is None else check_whole(rounds, 1, MOST_ROUNDS, "rounds")


def _audit(league: League, action: str, name: str) -> None:
    audit.note(league, action, detail={"tournament": [None, name]})


def _subject(league: League, which: Which, typed: str | None, deed: str) -> tuple[Scene, int, str]:
    """The tournament, and the player who is named or else the caller."""
    player = finding.find_caller(league, " first") if typed is None else finding.find(league, typed)
    if player.account != league.caller.account:
        rights.need_moderator(league, f"{deed} somebody else")
    if deed == "enter":
        finding.check_playing(player)
    scene = scene_of(league, find(league, which, State.entering if deed == "enter" else None))
    _check_not_over(scene)
    return scene, player.id, player.name


def _check_not_over(scene: Scene) -> None:
    if scene.finished or scene.tournament.state is State.cancelled:
        raise Refusal("{} is over. `/tournament show` has its table.", scene.tournament.name)


def enter(league: League, which: Which, typed: str | None) -> tuple[Scene, str]:
    scene, player, name = _subject(league, which, typed, "enter")
    t, event = scene.tournament, scene.event
    entrant = next((e for e in event.entrants if e.player == player), None)
    if entrant and not entrant.withdrawn:
        raise Refusal("{} is in {} already.", name, t.name)
    if entrant:
        tournaments.set_out(league, t.id, player, event.round + 1 if event.swiss else 1, out=False)
    elif t.state is State.started and not event.swiss:
        raise Refusal(
            "{} has started, and a round robin takes no late entries. Enter the next one.", t.name
        )
    elif len(event.entrants) >= most_entrants(t.format):
        raise Refusal(f"A {t.format} takes at most {most_entrants(t.format)} entrants.")
    rating = entrant.rating if entrant else standings.totals_of(league, player).rating
    tournaments.save_entrants(league, t.id, [Entrant(player, rating)])
    return scene_of(league, t), name


def withdraw(league: League, which: Which, typed: str | None) -> tuple[Scene, str]:
    scene, player, name = _subject(league, which, typed, "withdraw")
    t = scene.tournament
    entrant = next((e for e in scene.event.entrants if e.player == player), None)
    if entrant is None or entrant.withdrawn:
        raise Refusal("{} is not in {}. `/tournament show` has who is.", name, t.name)
    if unplayed := sum(player in (pairing.a, pairing.b) for pairing in scene.to_play):
        ask_first(league, Withdrawing(name, unplayed))
    _take_out(league, t, entrant)
    return scene_of(league, t), name


def withdraw_from_all(league: League, player: int) -> None:
    """For a player who leaves the table, and so can have no more results."""
    if entered := tournaments.entered_by(league, player) & tournaments.unfinished(league):
        for t in (t for t in tournaments.every(league) if t.id in entered):
            [entrant] = (e for e in tournaments.load(league, t).entrants if e.player == player)
            _take_out(league, t, entrant)


def _take_out(league: League, t: Tournament, entrant: Entrant) -> None:
    if t.state is State.entering:
        tournaments.remove_entrant(league, t.id, entrant.player)
    else:
        tournaments.save_entrants(league, t.id, [entrant._replace(withdrawn=True)])
        tournaments.set_out(league, t.id, entrant.player, 1, out=True)


def start(league: League, which: Which, rounds: int | None) -> Scene:
    rights.need_moderator(league, "start a tournament")
    scene = scene_of(league, find(league, which, State.entering))
    t, count = scene.tournament, len(scene.event.entrants)
    if t.state is not State.entering:
        raise Refusal("{} is past its start. `/tournament show` has its state.", t.name)
    if count < 2:
        raise Refusal("{} needs at least two entrants. Add some with `/tournament enter`.", t.name)
    rounds = _check_rounds(t.format, rounds) or t.rounds or sensible_rounds(count)
    frozen = [Entrant(player, standings.totals_of(league, player).rating) for player in scene.names]
    tournaments.save_entrants(league, t.id, frozen)
    _audit(league, "start", t.name)

    if t.format is Format.swiss:
        if rounds > count - 1 + count % 2:
            raise Refusal(
                f"{count} players cannot play {rounds} rounds without meeting again."
                f" Start with `rounds:{sensible_rounds(count)}`."
            )
        t = tournaments.save(league, t._replace(rounds=rounds, state=State.started))
        return _pair_swiss(league, scene_of(league, t))

    seeds = [BYE, *(entrant.player for entrant in tournaments.load(league, t).entrants), BYE]
    schedule = berger.rounds(count, double=t.format is Format.double_round_robin)
    for number, games in enumerate(schedule, 1):
        _publish(league, t, number, [(seeds[a], seeds[b]) for a, b in games])
    return scene_of(
        league, tournaments.save(league, t._replace(rounds=len(schedule), state=State.started))
    )


def next_round(league: League, which: Which, wanted: int | None) -> Scene:
    """`wanted` is the round that a button offered."""
    rights.need_moderator(league, "pair a round")
    scene = scene_of(league, find(league, which, State.started))
    t, number = scene.tournament, scene.event.round
    _check_not_over(scene)
    if t.state is State.entering:
        raise Refusal("{} has not started. Use `/tournament start`.", t.name)
    if not scene.event.swiss or (wanted is not None and wanted <= number):
        raise Refusal("That is paired already. `/tournament show` has the games to play.")
    if waiting := scene.to_play:
        first = waiting[0]
        raise Refusal(
            f"Round {first.round} needs its results first, starting with {{}} v {{}}.",
            scene.names[first.a],
            scene.names[first.b],
        )
    return _pair_swiss(league, scene)


def _pair_swiss(league: League, scene: Scene) -> Scene:
    from bot.league.tournaments import swiss  # loaded here, on the guild's own thread

    t, number = scene.tournament, scene.event.round + 1
    if games := swiss.pair(scene.event, t.rounds):
        _publish(league, t, number, games)
    else:
        ask_first(league, Unpairable(scene))
        t = tournaments.save(league, t._replace(rounds=number - 1))
    return scene_of(league, t)


def _publish(league: League, t: Tournament, number: int, games: list[tuple[int, int]]) -> None:
    sides = [(a, b) if a != BYE else (b, a) for a, b in games]
    tournaments.add_pairings(league, t.id, [(number, a, b, False, False, None) for a, b in sides])


def cancel(league: League, which: Which) -> Tournament:
    rights.need_moderator(league, "cancel a tournament")
    scene = scene_of(league, find(league, which))
    _check_not_over(scene)
    ask_first(league, Cancelling(scene.tournament))
    _audit(league, "cancel", scene.tournament.name)
    return tournaments.save(league, scene.tournament._replace(state=State.cancelled))
