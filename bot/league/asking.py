"""Questions that an operation puts to its caller."""

from bot.store.context import Context


class Unconfirmed(Exception):
    """The caller must agree first. The transaction is undone, so it served as a rehearsal."""

    def __init__(self, question: object, ctx: Context) -> None:
        self.question = question
        self.revision = ctx.revision
        self.reopened = ctx.reopened


def ask_first(ctx: Context, question: object) -> None:
    """Go no further until the caller confirms. `views.reply.preview` words the question."""
    if ctx.agreed_revision != ctx.revision:
        raise Unconfirmed(question, ctx)


def ask_exactly(ctx: Context, question: object) -> None:
    """For a question about the whole guild, which can change without its league changing."""
    if ctx.agreed_question != question:
        raise Unconfirmed(question, ctx)
