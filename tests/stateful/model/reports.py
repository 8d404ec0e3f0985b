"""Members' reports: when one waits, counts, or is a game that is there already."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tests.stateful.model.entries import Game

FRIENDLY = "A friendly"
LIFETIME, SAME_GAME_WITHIN = timedelta(days=3), timedelta(hours=1)


@dataclass(eq=False)
class Report:
    game: Game
    at: datetime
    message: object = None  # the reply, which has its buttons
    tournament: str = None  # the one in which it was due when it was made


class Reports:
    def __init__(self, league):
        self.league, self.made = league, []

    def waiting(self):
        return [r for r in self.made if self.league.now() - r.at < LIFETIME and not r.game.void]

    def match(self, game, tournament):
        """The other side's waiting report or counted game of the last hour, if this is it."""
        since = self.league.now() - SAME_GAME_WITHIN
        for report in self.waiting_twins(game, tournament):
            if report.game.reporter is not game.reporter and report.at >= since:
                return report
        recent = [twin for twin in self.league.twins(game) if twin.entered_at >= since]
        return next((twin for twin in recent if twin.reporter is not game.reporter), None)

    def waiting_twins(self, game, tournament):
        """Reports that are due in two different tournaments are two games."""
        alike = [report for report in self.waiting() if game.is_like(report.game)]
        return [r for r in alike if len({r.tournament, tournament} - {FRIENDLY}) < 2]

    def has_twin(self, game, tournament):
        return bool(self.league.twins(game) or self.waiting_twins(game, tournament))

    def due_in(self, game):
        return next((cup.name for cup in self.league.fillable(game)), FRIENDLY)

    def needs_a_moderator(self, report):
        """Since its season has closed."""
        return self.league.open not in self.league.seasons_covering(report.game.day)

    def add(self, game, message, tournament):
        self.made.append(Report(game, self.league.now(), message, tournament))

    def count(self, report, also_reported=None):
        self.made.remove(report)
        if also_reported and also_reported.result.score:
            report.game.result = also_reported.result_for(report.game.a)
        self.league.enter(report.game, report.tournament)

    def withdraw(self, report):
        self.made.remove(report)
