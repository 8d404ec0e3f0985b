"""Time the real process beside a bot that does nothing. docs/performance.md has the method."""

import argparse
import asyncio
import os
import platform
import random
import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.benchmark.bench import Bench
from tests.benchmark.measures import MEASURES
from tests.loopback.process import running
from tests.loopback.standin import StandIn


async def main(options, scratch):
    async with StandIn() as floor, running(floor, scratch / "floor", "floor") as floor_process:
        bench = Bench(scratch, random.Random(options.seed), floor, floor_process, options)
        for name in options.only or MEASURES:
            await MEASURES[name](bench)
    return bench.report


parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
parser.add_argument("--only", nargs="+", choices=MEASURES)
parser.add_argument("--seed", type=int, default=random.randrange(10**6))
parser.add_argument("--scale", type=float, default=1, help="shrink the large leagues, for a try")
parser.add_argument("--file", type=Path, help="a CSV to import in place of a generated one")
options = parser.parse_args()
print(
    f"Seed {options.seed}; {os.cpu_count()} cores, {platform.machine()} {platform.system()},"
    f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
)
# Beside the checkout, since the system's temporary folder may be in memory, where fsync is free.
with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as folder:
    report = asyncio.run(main(options, Path(folder)))
print(f"\nTargets missed: {report.missed}, and known to be out of reach: {report.out_of_reach}.")
sys.exit(bool(report.missed))
