"""The audit trail, in words."""

from collections.abc import Mapping
from typing import Any

from bot.league.games.history import Audited, Trail
from bot.views import games
from bot.views.reply import Reply, page_note, pager
from bot.views.text import lines, plain, shorten, when, who

# What each action did. Its fields are the entry's title, the entry as it stood, the player's
# name and the values that changed.
DEEDS = {
    "edit": "edited {entry}. It was: {was}",
    "void": "voided {entry}: {was}",
    "restore": "restored {entry}: {was}",
    "adjust": "made {entry}: {was}",
    "confirm": "confirmed {entry}",
    "player": "changed {name}: {values}",
    "merge": "merged two players: {values}",
    "retire": "took {name} off the table",
    "return": "brought {name} back",
    "erase": "erased a player, now {name}",
    "review": "reviewed the texts that named an erased player: {values}",
    "moderators": "chose the moderators: {values}",
    "rules": "changed the rules: {values}",
    "close": "closed a season: {values}",
    "reopen": "undid a close: {values}",
    "import": "imported a file: {values}",
    "unimport": "undid an import: {values}",
    "delete": "deleted a league: {values}",
    "event": "created {values}",
    "start": "started {values}",
    "cancel": "cancelled {values}",
    "friendly": "marked {entry} as a friendly",
    "board": "changed the board: {values}",
    "reward": "changed the roles given: {values}",
    "create": "created the league",
    "move": "moved the league: {values}",
    "settings": "changed the settings: {values}",
}


def values_text(differences: Mapping[str, Any]) -> str:
    def shown(key: str, value: object) -> str:
        if key == "retired" or isinstance(value, bool):
            return "yes" if value else "no"
        if not value and value != 0:
            return "none"
        if isinstance(value, list | tuple):
            value = ", ".join(value)
        mention = {"account": "@", "role": "@&", "join_role": "@&", "channel": "#"}.get(key)
        return f"<{mention}{value}>" if mention and isinstance(value, int) else plain(str(value))

    def step(key: str, old: object, new: object) -> str:
        before = "" if old is None else f"{shown(key, old)} → "
        return f"{plain(key.replace('_', ' '))} {before}{shown(key, new)}"

    return "; ".join(step(key, old, new) for key, (old, new) in differences.items())


def change_text(audited: Audited) -> str:
    change, was = audited.change, audited.was
    action = change.action
    if action == "player" and list(change.detail) == ["retired"]:
        action = "retire" if change.detail["retired"][1] else "return"
    old_note = was.entry.note if was and change.action == "edit" else None
    deed = DEEDS.get(action, "made a change").format(
        entry=games.title(change.number or 0).lower(),
        was=was and games.dated_text(was) + (f" ({plain(old_note, 60)})" if old_note else ""),
        name=plain(audited.name),
        values="" if was else shorten(values_text(change.detail), 350),
    )
    reason = f"> {plain(change.reason)}" if change.reason else ""
    return lines(f"-# {when(change.at)}", f"{who(change.by)} {deed.rstrip(':. ')}.", reason)


def trail(found: Trail) -> Reply:
    return Reply(
        lines(*map(change_text, found.changes)) or "Nothing has been changed yet.",
        title="League log",
        footer=page_note(found.page, "changes"),
        controls=pager(found.page, "log"),
        private=True,
    )
