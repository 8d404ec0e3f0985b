"""A league's settings, in plain words."""

from bot.views.reply import Reply
from core.settings import Settings


def settings(chosen: Settings) -> Reply:
    reports = "on" if chosen.member_reports else "off"
    return Reply(f"Member reports: {reports}", title="Settings", private=True)
