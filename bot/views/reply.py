"""What a command answers with. `cogs.sending` turns it into a Discord message."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.league.paging import Page
from bot.views.text import plain
from core.refusal import Refusal

# The name of a handler in the cogs, then its arguments. It travels in the message, so that a
# control still works after a restart.
Action = tuple[object, ...]


class Button(NamedTuple):
    label: str
    action: Action
    style: Literal["primary", "secondary", "danger"] = "secondary"
    disabled: bool = False


class Menu(NamedTuple):
    placeholder: str
    action: Action
    options: Mapping[str, str]  # value → label
    chosen: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Reply:
    """A plain message or, with a title, an embed."""

    text: str
    title: str = ""
    footer: str = ""
    controls: Sequence[Button | Menu] = ()
    private: bool = False
    replaces: bool = False  # takes the place of the message whose control was used


def refused(refusal: Refusal, *controls: Button) -> Reply:
    values = (plain(str(value), most=100) for value in refusal.values)
    return Reply(refusal.template.format(*values), controls=controls, private=True)


def pager(page: Page, *action: object) -> list[Button]:
    """Buttons that call the action with a page number, and a word to tell them apart."""
    if page.last == 1:
        return []
    targets = {"Previous": page.number - 1, "Next": page.number + 1}
    if page.last > 2:
        targets = {"«": 1, **targets, "»": page.last}
    return [
        Button(label, (*action, to, label), disabled=to == page.number or not 0 < to <= page.last)
        for label, to in targets.items()
    ]


def page_note(page: Page, things: str) -> str:
    return f"Page {page.number} of {page.last}, {page.total:,} {things}" if page.last > 1 else ""
