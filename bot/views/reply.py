"""What a command answers with. `cogs.sending` turns it into a Discord message."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Literal, NamedTuple

from bot.league.paging import Page
from bot.league.tournaments.status import TournamentStatus
from bot.store.reports import Report
from bot.views.text import lines, plain, who
from core.refusal import Refusal, Sentence
from core.words import _

# The name of a handler in the cogs, then its arguments. It travels in the message, so that a
# control still works after a restart.
Action = tuple[object, ...]


class Button(NamedTuple):
    label: str
    action: Action
    style: Literal["primary", "secondary", "danger"] = "secondary"
    disabled: bool = False
    for_moderators: bool = False
    for_players: bool = False  # of the game, and moderators


class Menu(NamedTuple):
    placeholder: str
    action: Action
    options: tuple[tuple[str, str], ...]  # value and label
    chosen: tuple[str, ...] = ()
    for_moderators: bool = False


class Attachment(NamedTuple):
    name: str
    content: bytes | Callable[[], bytes]  # a picture is drawn last, off the event loop
    alt: str = ""  # a picture has one, and is shown in the embed


class Ping(NamedTuple):
    """Those who are notified. Nobody else ever is."""

    accounts: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        return " ".join([*(f"<@&{role}>" for role in self.roles), *map(who, self.accounts)])


class Quote(NamedTuple):
    """What somebody typed, shown under a reply so that a control can read it back."""

    title: str
    text: str
    footer: str


class Reply(NamedTuple):
    """A plain message or, with a title, an embed."""

    text: str
    title: str = ""
    footer: str = ""
    controls: Sequence[Button | Menu] = ()
    private: bool = False
    replaces: bool = False  # the message whose control was used, if the same people see both
    file: Attachment | None = None
    ping: Ping | None = None
    shows: Report | TournamentStatus | None = None  # which its message is then kept true to
    quote: Quote | None = None

    @property
    def room(self) -> int:
        """For its text: an embed holds 4,096 characters, and all of a message's 6,000."""
        return min(3900, 5400 - len(self.quote.text)) if self.quote else 3900


class Field(NamedTuple):
    label: str
    value: str = ""
    hint: str = ""
    long: bool = False
    required: bool = False


class Form(NamedTuple):
    """A dialog. The action's handler gets the text of each field."""

    title: str
    action: Action
    fields: Sequence[Field]


class Preview(NamedTuple):
    """What a step will do, before Confirm and Cancel."""

    reply: Reply
    danger: bool = False
    blocked: bool = False  # nothing can be confirmed as it stands


@singledispatch
def preview(question: object, token: str) -> Preview:
    """Views register one for each kind of question. `token` lets a control fetch the question."""
    return Preview(Reply("", _("Go ahead?")))  # its effects, which follow, are the question


def refusal_text(refusal: Sentence, most: int = 100) -> str:
    values = {
        name: value if isinstance(value, int) else plain(str(value), most)
        for name, value in refusal.values.items()
    }
    return refusal.template.format(**values)


def refused(refusal: Refusal, *controls: Button) -> Reply:
    return Reply(refusal_text(refusal), controls=controls, private=True)


def for_readers(reply: Reply, *, moderator: bool = False) -> Reply:
    """A private reply has only the controls that its reader can use. A public one says whose."""
    if reply.private:
        usable = [control for control in reply.controls if moderator or not control.for_moderators]
        return reply if len(usable) == len(reply.controls) else reply._replace(controls=usable)
    buttons = [
        c for c in reply.controls if isinstance(c, Button) and (c.for_moderators or c.for_players)
    ]
    if not buttons:
        return reply
    notes = []
    if theirs := [button.label for button in buttons if button.for_moderators]:
        notes.append(
            _("-# For moderators: {buttons}").format(buttons=plain(", ".join(theirs), 400))
        )
    if theirs := [button.label for button in buttons if button.for_players]:
        notes.append(
            _("-# For the players and moderators: {buttons}").format(buttons=", ".join(theirs))
        )
    return reply._replace(text=lines(reply.text, *notes))


def for_one_reader(reply: Reply) -> Reply:
    """Turn a page without moving it under the others: a public message gives a private copy."""
    return reply._replace(private=True, replaces=True)


def in_place(reply: Reply) -> Reply:
    return reply._replace(replaces=True)


def without_file(reply: Reply) -> Reply:
    """For a file that Discord will not take. A reply with no title only presents its file."""
    if reply.title:
        note = _("The file that goes with this is over this server's upload limit.")
        return reply._replace(text=lines(reply.text, note), file=None)
    text = _(
        "That file is over this server's upload limit. `/export` can give one season at a time."
    )
    return reply._replace(text=text, file=None)


def pager(page: Page, *action: object) -> list[Button]:
    """Buttons that call the action with a page number, and a word to tell them apart."""
    if page.last == 1:
        return []
    targets = {_("Previous"): page.number - 1, _("Next"): page.number + 1}
    if page.last > 2:
        targets = {"«": 1, **targets, "»": page.last}
    return [
        Button(label, (*action, to, label), disabled=to == page.number or not 0 < to <= page.last)
        for label, to in targets.items()
    ]


def page_note(page: Page) -> str:
    text = _("Page {page} of {last}, {total:,} in all")
    return text.format(page=page.number, last=page.last, total=page.total) if page.last > 1 else ""
