"""Changes to players."""

from bot.league.players.merging import Merged
from bot.league.players.roster import Changed
from bot.store.players import Retired
from bot.views.audit import values_text
from bot.views.reply import Preview, Reply, preview
from bot.views.text import lines, plain
from core.words import _, ngettext


def changed(done: Changed) -> Reply:
    name = plain(done.after.name)
    if list(done.differences) != ["retired"]:
        return Reply(f"{name}: {values_text(done.differences)}.")
    text = {
        Retired.no: _("{name} is back in the league."),
        Retired.by_choice: _(
            "{name} has left the table. Their games stay, and `/join` brings them back."
        ),
        Retired.by_moderator: _(
            "{name} has left the table. Their games stay, and a moderator can bring them back"
            " with `/player edit`."
        ),
    }[Retired(done.after.retired)]
    return Reply(text.format(name=name))


@preview.register
def _changing(done: Changed, _token: str) -> Preview:
    name = plain(done.before.name)
    if list(done.differences) != ["retired"]:
        text = f"{values_text(done.differences)}."
        return Preview(Reply(text, _("Change {name}?").format(name=name)))
    title = _("Take {name} off the table?") if done.after.retired else _("Bring {name} back?")
    return Preview(Reply("", title.format(name=name)))


def _merge_text(done: Merged) -> str:
    voided = ngettext(
        "Void, as both played in it: {count:,} game.",
        "Void, as both played in them: {count:,} games.",
        done.voided,
    ).format(count=done.voided)
    return lines(
        _(
            "{name} has the games of both, the earlier joining place and a starting rating of"
            " {rating}."
        ).format(name=plain(done.survivor.name), rating=done.survivor.start_rating),
        voided if done.voided else "",
    )


def _both(done: Merged) -> dict[str, str]:
    return {"duplicate": plain(done.duplicate.name), "survivor": plain(done.survivor.name)}


@preview.register
def _merge(done: Merged, _token: str) -> Preview:
    title = _("Merge {duplicate} into {survivor}?").format(**_both(done))
    return Preview(Reply(lines(_merge_text(done), _("This cannot be undone.")), title), danger=True)


def merged(done: Merged) -> Reply:
    return Reply(
        _merge_text(done), _("{duplicate} is merged into {survivor}").format(**_both(done))
    )
