"""Erasing a person, and the texts that may name them."""

from bot.league.paging import paged
from bot.league.players.erasing import Erasure
from bot.league.players.mentions import Mention, Review
from bot.views.notices import roles_left
from bot.views.reply import Button, Menu, Preview, Reply, page_note, pager, preview
from bot.views.text import lines, plain, shorten
from core.words import _, ngettext

ROWS, AROUND = 8, 40


def _backups() -> str:
    return _("Backups that hold the name expire within 30 days. Messages already in Discord stay.")


def _scrub_text(*, scrubbed: bool) -> str:
    busy = _(
        "Another program is reading the file, so its old copies are wiped as soon as that ends."
    )
    return "" if scrubbed else busy


def _excerpt(mention: Mention) -> str:
    start = max(0, mention.at - AROUND)
    return shorten(("…" if start else "") + mention.value[start:], 2 * AROUND + 10)


def _line(mention: Mention) -> str:
    kinds = {
        "note": _("Note"),
        "reason": _("Reason"),
        "tournament": _("Tournament"),
        "league": _("League"),
    }
    text = _("**Spare** · {kind}: {text}") if mention.spared else _("**Clear** · {kind}: {text}")
    return text.format(kind=kinds[mention.kind], text=plain(_excerpt(mention)))


def _counts(review: Review) -> dict[str, int]:
    return {"cleared": len(review.mentions) - review.spared, "spared": review.spared}


def _texts(review: Review, token: str) -> Reply:
    shown, page = paged(list(enumerate(review.mentions)), review.choice.page, ROWS)
    options = tuple((str(index), _excerpt(mention)) for index, mention in shown)
    everything = _("Clear all") if review.spared == len(review.mentions) else _("Spare all")
    tally = _("Texts to clear: {cleared:,}. To spare: {spared:,}.").format(**_counts(review))
    return Reply(
        lines(
            _("These texts have the name too. Clearing one puts … in the name's place."),
            *(_line(mention) for _index, mention in shown),
        ),
        footer=lines(tally, page_note(page)),
        controls=[
            Button(everything, ("spare_all", token)),
            Menu(_("Spare a text, or clear it after all"), ("spare", token), options),
            *pager(page, "texts", token),
        ],
    )


@preview.register
def _erasure(erasure: Erasure, token: str) -> Preview:
    if erasure.review is None:
        texts = Reply(_("If other people's texts have the name, a moderator is asked to clear it."))
    else:
        texts = _texts(erasure.review, token) if erasure.review.mentions else Reply("")
    namesake = _("Another player in this server has the same name, and keeps it.")
    text = lines(
        ngettext(
            "This removes the name and Discord account from the league, with the notes on those"
            " games. The games stay, as {placeholder}.",
            "This removes the name and Discord account from all {count} leagues that have it, with"
            " the notes on those games. The games stay, as {placeholder}.",
            erasure.leagues,
        ).format(count=erasure.leagues, placeholder=erasure.placeholder),
        namesake if erasure.namesake else "",
        _backups(),
        _("This cannot be undone."),
        texts.text,
    )
    title = _("Erase {name}?").format(name=plain(erasure.name))
    return Preview(texts._replace(text=text, title=title), danger=True)


@preview.register
def _review(review: Review, token: str) -> Preview:
    title = _("Clear an erased player's name from these?")
    return Preview(_texts(review, token)._replace(title=title), danger=True)


def _outcome(review: Review) -> str:
    return _("Texts cleared: {cleared:,}. Spared: {spared:,}.").format(**_counts(review))


def erased(done: Erasure, roles: list[int], *, scrubbed: bool) -> Reply:
    text = lines(
        _("Erased. The games now show {placeholder}.").format(placeholder=done.placeholder),
        _outcome(done.review) if done.review and done.review.mentions else "",
        _backups(),
        _scrub_text(scrubbed=scrubbed),
        roles_left(roles),
    )
    return Reply(text, private=True)


def reviewed(done: Review, *, scrubbed: bool) -> Reply:
    text = _outcome(done) if done.mentions else _("No text has that name any more.")
    return Reply(lines(text, _scrub_text(scrubbed=scrubbed)), private=True)


def with_review(waiting: Reply) -> Reply:
    text = lines(waiting.text, _("Some texts may name someone who has been erased."))
    return waiting._replace(
        text=text, controls=[*waiting.controls, Button(_("Review"), ("review",))]
    )
