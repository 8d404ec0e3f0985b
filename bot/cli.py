"""The `leaderboard` script."""

import argparse
import asyncio
import contextlib
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from dotenv import load_dotenv

from core.refusal import Refusal


def data_folder() -> Path:
    return Path(os.environ.get("LEADERBOARD_DATA") or "data").expanduser().resolve()


def run(_: argparse.Namespace) -> None:
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise Refusal(
            "DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env,"
            " or try `leaderboard demo`, which needs none."
        )
    from bot.app import serve

    asyncio.run(serve(token, data_folder()))


def demo(options: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise Refusal('The demo is an extra. In the project\'s folder: pip install ".[demo]"')
    from bot.demo import show

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(show(open_browser=not options.no_browser))


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        prog="leaderboard",
        description="Run a club's league in Discord. With no command, start the bot.",
        epilog="DISCORD_TOKEN and LEADERBOARD_DATA come from the environment or from ./.env.",
    )
    main.set_defaults(command=run)
    commands = main.add_subparsers(title="commands")

    sub = commands.add_parser("demo", help="try the bot in a browser, with no token or network")
    sub.add_argument("--no-browser", action="store_true", help="only print the address")
    sub.set_defaults(command=demo)
    return main


def main() -> None:
    options = parser().parse_args()
    load_dotenv(".env", encoding="utf-8-sig")
    try:
        options.command(options)
    except Refusal as refusal:
        sys.exit(str(refusal))
