"""The files that a release wrote, laid out as its data folder."""

import gzip
import json
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from tests.club import Answer
from tests.upgrades.guild import Guild

FOLDER = Path(__file__).with_name("version1")
VALUES = json.loads((FOLDER / "values.json").read_text(encoding="utf-8"))
LEAGUE_FILE = gzip.decompress((FOLDER / "league.json.gz").read_bytes())


def lay_out(data):
    """Returns the guild's file, and its backup from before two people were erased."""
    for packed in FOLDER.rglob("*.sqlite3.gz"):
        path = data / packed.relative_to(FOLDER).with_suffix("")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.decompress(packed.read_bytes()))
    return next(data.glob("*.sqlite3")), next(data.glob("backups/*/*"))


async def thaw(club):
    """The guild at the moment that it was frozen. Nothing has opened its file yet."""
    env = club.env
    guild = await Guild.open(env, club.data)
    await env.advance_time((datetime.fromisoformat(VALUES["now"]) - env.now()).total_seconds())
    with patch.object(env.backend, "snowflake", lambda: VALUES["board"]):
        env.backend.create_message(guild.wall.id, env.backend.bot_user.id, "The board")
    file, guild.old_backup = lay_out(club.data)
    assert file == guild.file
    return guild


def posted(guild, name):
    """A message with the controls that the release put on it."""
    rows = [{"type": 1, "components": [control]} for control in VALUES["controls"][name]]
    backend = guild.env.backend
    backend.create_message(guild.channel.id, backend.bot_user.id, name, components=rows)
    return Answer(None, guild.channel.last_message)
