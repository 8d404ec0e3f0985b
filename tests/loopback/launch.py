"""Point discord.py at the stand-in, then run the unchanged script or the do-nothing bot.

Usage: launch.py PORT leaderboard|holdable|floor

`holdable` is the script with writes that a test can stop part of the way: see `Process.holding`.
The code is this checkout's, whichever is installed, with any folder in FIRST_ON_PATH before it.
"""

import json
import os
import sqlite3
import sys
import threading
import time
from pathlib import Path
from urllib.parse import unquote, urlsplit

port, program = sys.argv[1:]
sys.path[:0] = filter(None, [os.environ.get("FIRST_ON_PATH"), str(Path(__file__).parents[2])])


def pointed_discord():
    import discord
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    return discord


def loopback_only(event, arguments):
    if event == "import" and arguments[0] == "bot.running.app":
        pointed_discord()  # no sooner, so that the script loads discord.py in its own way
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect":
        host = arguments[1][0]
    else:
        return
    if host != "127.0.0.1":
        raise RuntimeError(f"only the stand-in may be reached, not {host}")


def floor():
    discord = pointed_discord()
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def nothing(interaction: discord.Interaction):
        await interaction.response.send_message("ok")

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])


class Hold:
    """Hears each statement before it runs, and waits there if the test has asked for that."""

    def __init__(self, db, file):
        self.db, self.request, self.wanted = db, Path(f"{file.name}.hold"), None

    def __call__(self, statement):
        if statement == "BEGIN IMMEDIATE":
            self.rows_before = self.db.total_changes
            self.wanted = json.loads(self.request.read_text()) if self.request.exists() else None
        if self.wanted and threading.current_thread() is threading.main_thread():
            self.db.interrupt()  # as the bot does to a slow write, which then goes to its thread
        elif self.wanted:
            rows, before = self.wanted
            if self.db.total_changes - self.rows_before >= rows and statement.startswith(before):
                print("A write is held", flush=True)
                while self.request.exists():
                    time.sleep(0.01)
                self.wanted = None


def holdable(address, *arguments, connect=sqlite3.connect, **options):
    db = connect(address, *arguments, **options)
    db.set_trace_callback(Hold(db, Path(unquote(urlsplit(str(address)).path))))
    return db


sys.addaudithook(loopback_only)
if program == "holdable":
    sqlite3.connect = holdable
if program == "floor":
    floor()
else:
    from bot.cli import main

    sys.argv = ["leaderboard"]
    main()
