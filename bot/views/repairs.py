"""A tournament put right."""

from bot.league.tournaments.repairs import Finishing, Repaired, Resting
from bot.league.tournaments.status import TournamentStatus
from bot.views import tournaments
from bot.views.reply import Button, Preview, Reply, preview
from bot.views.rounds import in_round
from bot.views.text import fitted, lines, names_text, plain
from core.words import _, ngettext


def edited(status: TournamentStatus) -> Reply:
    text = lines(tournaments.rules_text(status.tournament), tournaments.progress_text(status))
    return Reply(text, plain(status.tournament.name), controls=tournaments.next_button(status))


def _changes(done: Repaired) -> str:
    return fitted([in_round(done.status, pairing) for pairing in done.changed], 2500)


def repaired(done: Repaired, first: str = "") -> Reply:
    status, t = done.status, done.status.tournament
    rest = _("Any other pairing stands.") if done.changed else _("The pairings stay as they are.")
    everything = Button(_("Pairings"), ("pairings", t.id, status.crosstable.round, 1))
    return Reply(
        lines(
            first,
            _changes(done),
            rest if done.changed or not first else "",
            tournaments.progress_text(status),
        ),
        plain(t.name),
        controls=[everything, *tournaments.next_button(status)],
    )


def resting(done: Resting) -> Reply:
    if done.rests:
        text = _("{name} misses round {round}, for the points of a draw.")
    else:
        text = _("{name} plays round {round} after all.")
    return repaired(done.repaired, text.format(name=plain(done.name), round=done.round))


@preview.register
def _repairing(done: Repaired, _token: str) -> Preview:
    again = [
        _("**Once already:** {game}").format(game=in_round(done.status, p)) for p in done.rematches
    ]
    return Preview(Reply(lines(_changes(done), *again), _("Pair them again?")))


@preview.register
def _finishing(done: Finishing, _token: str) -> Preview:
    winners = names_text(list(done.status.winners.values()))
    unplayed = ngettext(
        "{count:,} game stays unplayed, and gives nothing.",
        "{count:,} games stay unplayed, and give nothing.",
        done.unplayed,
    ).format(count=done.unplayed)
    text = lines(
        _("It ends with {names} on top.").format(names=winners), unplayed if done.unplayed else ""
    )
    title = _("Finish {tournament} now?").format(tournament=plain(done.status.tournament.name))
    return Preview(Reply(text, title))
