"""SimCord, made as strict as Discord where it is lenient."""

import re

import discord
from simcord.backend.errors import BackendError
from simcord.gateway import FakeGateway
from simcord.http import router

from tests import strict


def tighten(patch):
    """Returns the list to which each fault in an outgoing message is added."""
    found, dispatch, feed = [], router.dispatch, FakeGateway.feed

    def checked(backend, method, path, *, json=None, files=None, **rest):
        sizes = [len(file.fp.getbuffer()) for file in files or []]
        if faults := strict.faults(path, json, sizes):
            found.extend(faults)
            raise BackendError(*strict.INVALID)
        if strict.too_large(sizes):
            raise BackendError(*strict.TOO_LARGE)
        _check_thread(backend, method, path)
        return dispatch(backend, method, path, json=json, files=files, **rest)

    def hiding(gateway, event, payload):
        backend = gateway._backend
        if event in ("CHANNEL_CREATE", "CHANNEL_UPDATE") and payload.get("guild_id"):
            payload = _as_seen(backend, payload)
        elif event == "GUILD_CREATE":
            payload = {**payload, "channels": [_as_seen(backend, c) for c in payload["channels"]]}
        feed(gateway, event, payload)

    patch.setattr(router, "dispatch", checked)
    patch.setattr(FakeGateway, "feed", hiding)
    return found


def _bot_may(backend, guild, channel):
    return discord.Permissions(backend.compute_permissions(guild, backend.bot_user.id, channel))


def _as_seen(backend, channel):
    guild = int(channel["guild_id"])
    visible = _bot_may(backend, guild, int(channel["id"])).view_channel
    return channel if visible else strict.obfuscated(channel, guild)


def _check_thread(backend, method, path):
    target = re.match(r"/channels/(\d+)/messages", path)
    thread = target and backend.channels.get(int(target[1]))
    if not (thread and thread.is_thread):
        return
    if method == "PATCH" and thread.thread_metadata.archived:
        raise BackendError(400, 50083, "Thread is archived")
    may_unlock = _bot_may(backend, thread.guild_id, thread.id).manage_threads
    if method == "POST" and thread.thread_metadata.locked and not may_unlock:
        raise BackendError(403, 160005, "Thread is locked")
