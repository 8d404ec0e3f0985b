"""Point discord.py at the stand-in, then run the unchanged script or the do-nothing bot.

Usage: launch.py PORT leaderboard|floor
"""

import os
import sys

import discord
import yarl

port, program = sys.argv[1:]
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def loopback_only(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect":
        host = arguments[1][0]
    else:
        return
    if host != "127.0.0.1":
        raise RuntimeError(f"only the stand-in may be reached, not {host}")


def floor():
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def nothing(interaction: discord.Interaction):
        await interaction.response.send_message("ok")

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])


sys.addaudithook(loopback_only)
if program == "floor":
    floor()
else:
    from bot.cli import main

    sys.argv = ["leaderboard"]
    main()
