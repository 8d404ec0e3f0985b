import subprocess

import pytest

from tests.loopback.process import running
from tests.loopback.standin import GUILD, StandIn


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def file(data):
    return data / f"{GUILD}.sqlite3"


@pytest.fixture
async def discord():
    async with StandIn(guilds=[GUILD, GUILD + 1]) as stand_in:
        yield stand_in


@pytest.fixture
async def bot(discord, data):
    async with running(discord, data) as process:
        yield process


@pytest.fixture
async def holdable_bot(discord, data):
    async with running(discord, data, "holdable") as process:
        yield process


@pytest.fixture
def volume(tmp_path):
    """A small disk of its own."""
    path = tmp_path / "volume"
    path.mkdir()
    if subprocess.call(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", path]):
        pytest.skip("mounting a disk needs root")
    yield path
    subprocess.check_call(["umount", path])
