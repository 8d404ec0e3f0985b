"""Buttons, menus and forms. Each carries its handler's name and arguments, so it outlives us."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar, cast

from bot.client.calls import Call, Handler, Interaction, answer
from bot.views.reply import Form, Reply, in_place
from core.refusal import Refusal
from core.words import _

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
async def confirm(call: Call, token: str) -> Reply | Form:
    with call.interaction.client.questions.taken(token, call.member.id) as waiting:
        dialog = call.visit.dialog
        dialog.began, dialog.answers = waiting.began, waiting.answers
        dialog.agreed_revision, dialog.rehearsed = waiting.asked.revision, waiting.rehearsed
        call.visit.was_shown = waiting.shows
        return await _run_again(call, waiting.handler)


@control("answer")
async def give_answer(call: Call, token: str, name: str, value: str) -> Reply | Form:
    return await ask_again(call, token, lambda answers: {**answers, name: value})


async def ask_again(
    call: Call, token: str, answered: Callable[[Mapping[str, str]], Mapping[str, str]]
) -> Reply | Form:
    with call.interaction.client.questions.taken(token, call.member.id) as waiting:
        dialog = call.visit.dialog
        dialog.began, dialog.answers = waiting.began, answered(waiting.answers)
        return await _run_again(call, waiting.handler)


async def _run_again(call: Call, handler: Handler) -> Reply | Form:
    call.repeat_with(handler)
    reply = await handler(call)
    return reply if isinstance(reply, Form) else in_place(reply)


@control("cancel")
async def cancel(call: Call, token: str) -> Reply:
    questions = call.interaction.client.questions
    questions.drop(questions.peek(token, call.member.id).token)
    return Reply(_("Cancelled. Nothing was changed."), private=True, replaces=True)


def _out_of_date(name: str) -> Refusal:
    if name in _RETIRED:
        return Refusal(_("That button is out of date. Use `{command}`."), command=_RETIRED[name])
    return Refusal(_("That button is out of date. Run the command again."))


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
