"""Erasing a person, and the texts that may name them."""

from dataclasses import replace

from bot.league.paging import paged
from bot.league.players.erasing import Erased, Erasure
from bot.league.players.mentions import Mention, Review
from bot.views.publishing import roles_left
from bot.views.reply import Button, Menu, Preview, Reply, page_note, pager, preview
from bot.views.text import lines, plain, shorten

ROWS, AROUND = 8, 40
BACKUPS = "Backups that hold the name expire within 30 days. Messages already in Discord stay."
BUSY = "Another program is reading the file, so its old copies are wiped as soon as that ends."
KINDS = {"note": "Note", "reason": "Reason", "tournament": "Tournament", "league": "League"}


def _excerpt(mention: Mention) -> str:
    start = max(0, mention.at - AROUND)
    return shorten(("…" if start else "") + mention.value[start:], 2 * AROUND + 10)


def _line(mention: Mention) -> str:
    fate = "Spare" if mention.spared else "Clear"
    return f"**{fate}** · {KINDS[mention.kind]}: {plain(_excerpt(mention))}"


def _tally(review: Review) -> str:
    return f"Texts to clear: {len(review.mentions) - review.spared:,}. To spare: {review.spared:,}."


def _texts(review: Review, token: str) -> Reply:
    shown, page = paged(list(enumerate(review.mentions)), review.choice.page, ROWS)
    options = tuple((str(index), _excerpt(mention)) for index, mention in shown)
    everything = "Clear all" if review.spared == len(review.mentions) else "Spare all"
    return Reply(
        lines(
            "These texts have the name too. Clearing one puts … in the name's place.",
            *(_line(mention) for _, mention in shown),
        ),
        footer=lines(_tally(review), page_note(page, "texts")),
        controls=[
            Button(everything, ("spare_all", token)),
            Menu("Spare a text, or clear it after all", ("spare", token), options),
            *pager(page, "texts", token),
        ],
    )


@preview.register
def _erasure(erasure: Erasure, token: str) -> Preview:
    where = "the league" if erasure.leagues == 1 else f"all {erasure.leagues} leagues that have it"
    if erasure.review is None:
        texts = Reply("If other people's texts have the name, a moderator is asked to clear it.")
    else:
        texts = _texts(erasure.review, token) if erasure.review.mentions else Reply("")
    text = lines(
        f"This removes the name and Discord account from {where}, with the notes on those games."
        " The games stay under a placeholder.",
        "Another player in this server has the same name, and keeps it."
        if erasure.namesake
        else "",
        BACKUPS,
        "This cannot be undone.",
        texts.text,
    )
    return Preview(replace(texts, text=text, title=f"Erase {plain(erasure.name)}?"), danger=True)


@preview.register
def _review(review: Review, token: str) -> Preview:
    title = "Clear an erased player's name from these?"
    return Preview(replace(_texts(review, token), title=title), danger=True)


def _outcome(review: Review) -> str:
    return f"Texts cleared: {len(review.mentions) - review.spared:,}. Spared: {review.spared:,}."


def erased(done: Erased, roles: list[int], *, scrubbed: bool) -> Reply:
    text = lines(
        f"Erased. The games now show {done.placeholder}.",
        _outcome(done.review) if done.review and done.review.mentions else "",
        BACKUPS,
        "" if scrubbed else BUSY,
        roles_left(roles),
    )
    return Reply(text, private=True)


def reviewed(done: Review, *, scrubbed: bool) -> Reply:
    text = _outcome(done) if done.mentions else "No text has that name any more."
    return Reply(lines(text, "" if scrubbed else BUSY), private=True)


def with_review(waiting: Reply) -> Reply:
    text = lines(waiting.text, "Some texts may name someone who has been erased.")
    return replace(waiting, text=text, controls=[*waiting.controls, Button("Review", ("review",))])
