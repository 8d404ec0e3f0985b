"""Questions that an operation puts to its caller."""

from bot.store.leagues import League


class Unconfirmed(Exception):
    """The caller must agree first. The transaction is undone, so it served as a rehearsal."""

    def __init__(self, question: object, league: League) -> None:
        self.question = question
        self.revision = league.revision
        self.reopened = league.reopened


def ask_first(league: League, question: object) -> None:
    """Go no further until the caller confirms. `views.reply.preview` words the question."""
    if league.agreed_revision != league.revision:
        raise Unconfirmed(question, league)


def ask_exactly(league: League, question: object) -> None:
    """For a question about the whole guild, which can change without its league changing."""
    if league.agreed_question != question:
        raise Unconfirmed(question, league)
