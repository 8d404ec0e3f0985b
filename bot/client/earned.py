"""Noticing that somebody has lost a role that they have earned.

Discord tells this bot nothing when a member leaves, returns or loses a role. So it looks at the
roles that come with each interaction, and asks again about a player whose results have changed.
"""

from collections.abc import Collection, Mapping

from bot.league.publishing.rewards import Record
from bot.store.publishing import Grant


class Earned:
    """The roles due in one guild, as of the last time that they were brought up to date."""

    def __init__(self) -> None:
        self._due: dict[int, dict[int, Record]] = {}  # by account, then by role
        self._missing: set[Grant] = set()

    def note_roles(self, account: int, held: Collection[int]) -> bool:
        """Returns whether the member lacks any that is due."""
        missing = {(role, account) for role in self._due.get(account, ()) if role not in held}
        self._missing |= missing
        return bool(missing)

    def in_doubt(self, wanted: Mapping[Grant, Record]) -> set[Grant]:
        return self._missing | {
            (role, account)
            for (role, account), record in wanted.items()
            if self._due.get(account, {}).get(role, record) != record
        }

    def settle(self, due: Mapping[Grant, Record], checked: set[Grant]) -> None:
        self._missing -= checked
        self._due = {}
        for (role, account), record in due.items():
            self._due.setdefault(account, {})[role] = record
