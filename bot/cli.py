"""The `leaderboard` script."""

import argparse
import contextlib
import gc
import io
import os
import re
import signal
import sys
from importlib.util import find_spec
from pathlib import Path

from dotenv import load_dotenv

from core.refusal import Refusal

# For the questions that a file can raise: the answers, and what is asked.
ANSWERS = {
    "zeros": (["draws", "unplayed", "last", "absent"], "what 0-0 means"),
    "pairs": (["split", "whole"], "whether Ana & Ben is two players"),
    "partners": (["next", "across"], "of four players, 1 and 2 are a side, or 1 and 3"),
    "losers": (["apart", "team"], "how several losers played"),
    "best": (["high", "low"], "which score wins a game of several players"),
    "winner": (["0", "1"], "which of the two means that the first player won"),
    "grid": (["once", "twice"], "how often each pair of a grid met"),
    "guess": (["yes"], "the columns are as guessed"),
}


def data_folder() -> Path:
    return Path(os.environ.get("LEADERBOARD_DATA") or "data").expanduser().resolve()


def run(_: argparse.Namespace) -> None:
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise Refusal(
            "DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env,"
            " or try `leaderboard demo`, which needs none."
        )
    if not re.fullmatch("[!-~]+", token):
        raise Refusal("DISCORD_TOKEN has spaces or other stray characters in it. Paste it again.")
    with contextlib.suppress(KeyboardInterrupt):
        gc.disable()  # until the bot is up: imports make no garbage worth looking for
        from bot.running.serving import serve

        serve(token, data_folder())


def demo(options: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise Refusal('The demo is an extra. In the project\'s folder: pip install ".[demo]"')
    import asyncio

    from bot.running.demo import show

    with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(show(options.language, full=options.full, open_browser=not options.no_browser))


def table(options: argparse.Namespace) -> None:
    from bot.running import terminal

    given = {name: getattr(options, name) for name in ("sheet", "dates", "year", *ANSWERS)}
    answers = {name: answer for name, answer in given.items() if answer}
    terminal.table(options.file, answers, options.column, options.same, as_csv=options.csv)


def maintain(options: argparse.Namespace) -> None:
    from bot.running import maintenance

    match options.name:
        case "backup":
            maintenance.backup(data_folder())
        case "check":
            maintenance.check(data_folder())
        case "restore":
            maintenance.restore(data_folder(), options.backup, options.guild)


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        prog="leaderboard",
        description="Run a club's league in Discord. With no command, start the bot.",
        epilog="DISCORD_TOKEN and LEADERBOARD_DATA come from the environment or from ./.env.",
    )
    commands = main.add_subparsers(title="commands", dest="name")

    sub = commands.add_parser("demo", help="try the bot in a browser, with no token or network")
    sub.add_argument("--full", action="store_true", help="with a past season and a tournament")
    sub.add_argument("--language", default="en", help="such as de, es or pt-BR")
    sub.add_argument("--no-browser", action="store_true", help="only print the address")
    sub.set_defaults(command=demo)

    sub = commands.add_parser("table", help="print the standings of a spreadsheet, PGN or TRF file")
    sub.add_argument("file", type=Path)
    sub.add_argument("--csv", action="store_true", help="print CSV")
    sub.add_argument("--sheet", default="", help="which sheet of a workbook")
    for first, reading in ("day", "4 March"), ("month", "3 April"):
        sub.add_argument(
            f"--{first}-first",
            action="store_const",
            const=first,
            dest="dates",
            help=f"04/03 is {reading}",
        )
    sub.add_argument("--year", help="of the first game, if the dates have none; or latest")
    for name, (answers, asked) in ANSWERS.items():
        sub.add_argument(f"--{name}", choices=answers, help=asked)
    for name, example, what in (
        ("column", "C=winner", "what a column is"),
        ("same", "Zoe=Zoë", "two spellings of one person"),
    ):
        sub.add_argument(f"--{name}", action="append", default=[], metavar=example, help=what)
    sub.set_defaults(command=table)

    sub = commands.add_parser("backup", help="back up every server's file now")
    sub.set_defaults(command=maintain)

    sub = commands.add_parser("restore", help="put a backup in the place of a server's file")
    sub.add_argument("backup", type=Path, help="a file under backups/ in the data folder")
    sub.add_argument("--guild", type=int, help="the server's id, if not the one in the name")
    sub.set_defaults(command=maintain)

    sub = commands.add_parser("check", help="verify every file, and replay it against its totals")
    sub.set_defaults(command=maintain)
    return main


def main() -> None:
    options = parser().parse_args() if sys.argv[1:] else argparse.Namespace(command=run)
    load_dotenv(".env", encoding="utf-8-sig")
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows' own encoding lacks most letters
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.umask(0o077)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        options.command(options)
    except Refusal as refusal:
        sys.exit(str(refusal))
