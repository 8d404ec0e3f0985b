"""Questions that an operation cannot go on without."""

from bot.store.context import Context


class Unanswered(Exception):
    """The transaction is undone, and the question put. `views.reply.preview` words it."""

    def __init__(self, question: object) -> None:
        self.question = question


def answer_to(ctx: Context, name: str, question: object) -> str:
    if name not in ctx.dialog.answers:
        raise Unanswered(question)
    return ctx.dialog.answers[name]
