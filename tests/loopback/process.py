"""The real `leaderboard` process, run against the stand-in."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.loopback.standin import TOKEN

LAUNCHER = Path(__file__).with_name("launch.py")
SCRIPT = Path(sys.executable).with_name("leaderboard")


def environment(data, **extra):
    """Built from nothing, so that no real token, proxy or host setting gets in."""
    return {"PATH": os.environ["PATH"], "LEADERBOARD_DATA": str(data), **extra}


def operate(data, *arguments):
    """Run one of the script's commands that do not connect."""
    command = [SCRIPT, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(data), cwd=data.parent, capture_output=True, text=True, check=False
    )


class Process:
    def __init__(self, discord, data, program="leaderboard", prefix=(), **variables):
        self.discord, self.data = discord, data
        self._command = [*prefix, sys.executable, LAUNCHER, str(discord.port), program]
        variables = {"DISCORD_TOKEN": TOKEN} | variables
        self._environment = environment(data, **{k: v for k, v in variables.items() if v})

    async def __aenter__(self):
        self.discord.identified.clear()
        self._out, self._err = (tempfile.NamedTemporaryFile("ab") for _ in range(2))  # noqa: SIM115
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            env=self._environment,
            cwd=self.data.parent,
            stdout=self._out,
            stderr=self._err,
        )
        self.pid = self._process.pid
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)
        log = self.log
        self._out.close()
        self._err.close()

        assert TOKEN not in log
        assert "Traceback" not in log, log

    @property
    def stdout(self):
        return Path(self._out.name).read_text("utf-8")

    @property
    def stderr(self):
        return Path(self._err.name).read_text("utf-8")

    @property
    def log(self):
        return self.stdout + self.stderr

    async def ready(self):
        try:
            await asyncio.wait_for(self.discord.identified.wait(), 60)
        except TimeoutError:
            raise AssertionError(self.log) from None
        return self

    async def logged(self, words):
        async with asyncio.timeout(30):
            while words not in self.log:
                await asyncio.sleep(0.02)

    @contextlib.contextmanager
    def holding(self, file, rows=0, before=""):
        """Stop the next write to the file until the block ends. Needs the `holdable` program.

        It stops once it has changed `rows` rows, at a statement that starts with `before`. A lock
        would not do, as the bot waits only so long for one.
        """
        request = self.data.parent / f"{file.name}.hold"
        draft = request.with_suffix(".draft")  # so that the bot never reads half of it
        draft.write_text(json.dumps([rows, before]))
        draft.replace(request)
        try:
            yield
        finally:
            request.unlink()

    async def held(self):
        await self.logged("A write is held")

    async def exit_code(self):
        return await asyncio.wait_for(self._process.wait(), 30)

    def send_signal(self, number):
        with contextlib.suppress(ProcessLookupError):
            self._process.send_signal(number)

    async def stop(self, number=signal.SIGTERM):
        self.send_signal(number)
        return await self.exit_code()


@contextlib.asynccontextmanager
async def running(discord, data, *arguments, **options):
    async with Process(discord, data, *arguments, **options) as process:
        yield await process.ready()
