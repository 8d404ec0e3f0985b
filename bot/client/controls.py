"""Buttons, menus and forms. Each carries its handler's name and arguments, so it outlives us."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from bot.client.calls import Call, Handler, Interaction, answer
from bot.client.questions import closed_seasons
from bot.league.asking import Unconfirmed
from bot.views.reply import Form, Reply, in_place
from bot.views.text import lines
from core.refusal import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[Reply | Form]])

HANDLERS: dict[str, Callable[..., Awaitable[Reply | Form]]] = {}
# Controls that an earlier release left on its messages, and the command that does the same.
_RETIRED = {
    "event": "/tournament show",
    "event_odds": "/tournament odds",
    "event_ratings": "/tournament ratings",
}


def control(name: str) -> Callable[[F], F]:
    """Register a handler. It gets the action's arguments, then what was chosen or typed."""

    def register(handler: F) -> F:
        if name in HANDLERS:
            raise ValueError(f"Two controls are called {name}")
        HANDLERS[name] = handler
        return handler

    return register


@control("confirm")
@control("choose")
async def confirm(call: Call, token: str, choice: str | None = None) -> Reply | Form:
    questions = call.interaction.client.questions
    with questions.taken(token, call.member.id) as (asked, first):
        handler = first
        if choice is None:
            call.visit.agreed_revision, call.visit.agreed_question = asked.revision, asked.question
        else:
            handler = partial(_having_chosen, int(choice), first)
        try:
            reply = await handler(call)
        except Unconfirmed as again:
            note = "**The league has changed since that preview, so check this one.**"
            return questions.ask(again, handler, call.member.id, note * (choice is None))
    if isinstance(reply, Form):
        return reply
    return in_place(replace(reply, text=lines(reply.text, closed_seasons(asked))))


async def _having_chosen(choice: int, handler: Handler, call: Call) -> Reply | Form:
    call.visit.choice = choice
    return await handler(call)


@control("cancel")
async def cancel(call: Call, token: str) -> Reply:
    with call.interaction.client.questions.taken(token, call.member.id):
        return Reply("Cancelled. Nothing was changed.", private=True, replaces=True)


def _out_of_date(name: str) -> Refusal:
    if name in _RETIRED:
        return Refusal("That button is out of date. Use `{}`.", _RETIRED[name])
    return Refusal("That button is out of date. Run the command again.")


async def route(interaction: Interaction) -> None:
    data = cast("dict[str, Any]", interaction.data)
    league, name, *arguments = data["custom_id"].split(":")
    arguments += data.get("values", [])
    arguments += [label["component"].get("value") or "" for label in data.get("components", [])]

    async def handler(call: Call) -> Reply | Form:
        if name not in HANDLERS:
            raise _out_of_date(name)
        call.visit.league = int(league)
        return await HANDLERS[name](call, *arguments)

    await answer(interaction, handler, private=True)
