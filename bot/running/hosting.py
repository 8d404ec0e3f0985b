"""Making sure that the data folder will last, and that it is this process's alone."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from core.refusal import Refusal

log = logging.getLogger("leaderboard")

# A container may have these as mounts of their own, and still loses them when it restarts.
_WIPED = {"/", "/app", "/tmp", "/dev", "/dev/shm", "/run"}


def check_disk_lasts(data: Path) -> None:
    """Refuse a folder that the host is known to wipe."""
    lost = "{data} would be wiped at the next restart, and every league with it. "
    if os.environ.keys() & {
        "RAILWAY_PROJECT_ID",
        "RAILWAY_ENVIRONMENT_NAME",
        "RAILWAY_ENVIRONMENT",
    }:
        volume = os.environ.get("RAILWAY_VOLUME_MOUNT_PATH")
        if not (volume and data.is_relative_to(Path(volume).resolve())):
            fix = "On Railway, mount a volume at {volume} and set LEADERBOARD_DATA={volume}."
            raise Refusal(lost + fix, data=data, volume=volume or "/data")
    elif "DYNO" in os.environ or any(name.startswith("DOKKU_APP") for name in os.environ):
        mount = next(path for path in (data, *data.parents) if os.path.ismount(path))
        if str(mount) in _WIPED:
            raise Refusal(
                lost + "On Dokku, mount storage at /data with `dokku storage:mount` and set"
                " LEADERBOARD_DATA=/data. Heroku has no volumes, so the bot cannot run there.",
                data=data,
            )


@contextmanager
def sole_use(data: Path) -> Iterator[None]:
    """Wait until no other process serves the folder. The lock ends with the process."""
    lock = FileLock(data / "lock", mode=0o600)
    try:
        data.mkdir(0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        log.warning("Another process is serving %s. Waiting to take over when it ends.", data)
        lock.acquire()
    except OSError as error:
        raise Refusal(
            "Cannot use {data} as LEADERBOARD_DATA: {reason}.", data=data, reason=error.strerror
        ) from None
    try:
        yield
    finally:
        lock.release()


def shard() -> tuple[int, int] | None:
    """This process's shard and the number of shards, if it is one of several."""
    own, count = (os.environ.get(f"LEADERBOARD_SHARD_{name}", "") for name in ("ID", "COUNT"))
    if not (own or count):
        return None
    if not (own.isdecimal() and count.isdecimal() and int(own) < int(count)):
        raise Refusal(
            "Set both LEADERBOARD_SHARD_COUNT and LEADERBOARD_SHARD_ID, which counts from 0."
        )
    return int(own), int(count)
