"""Discord's objects, with the fields that its reference lists for an interaction."""

from tests import strict

MANAGE_GUILD_AND_ROLES = 1 << 5 | 1 << 28
VIEW_CHANNEL = 1 << 10
EPOCH = "2026-01-01T00:00:00+00:00"


def user(identity, name="Morgan", *, bot=False):
    return {"id": str(identity), "username": name, "discriminator": "0", "avatar": None, "bot": bot}


def member(identity, permissions=0):
    return {
        "user": user(identity),
        "roles": [],
        "nick": None,
        "avatar": None,
        "deaf": False,
        "mute": False,
        "pending": False,
        "premium_since": None,
        "communication_disabled_until": None,
        "joined_at": EPOCH,
        "flags": 0,
        "permissions": str(permissions),
    }


def application(identity):
    return {
        "id": str(identity),
        "name": "Leaderboard",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(identity):
    return {"id": str(identity), "type": 0, "name": "league", "position": 0}


def guild(identity):
    """The one channel that the bot can view shares its id."""
    return {
        "id": str(identity),
        "name": "Club",
        "owner_id": "1",
        "member_count": 1,
        "roles": [{"id": str(identity), "name": "@everyone", "permissions": str(VIEW_CHANNEL)}],
        "channels": [channel(identity), strict.obfuscated(channel(5), identity)],
    }


def message(identity, sent):
    return {
        "id": str(identity),
        "channel_id": "1",
        "author": user(2, bot=True),
        "type": 0,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds") or [],
        "components": sent.get("components") or [],
        "flags": sent.get("flags") or 0,
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": EPOCH,
        "edited_timestamp": None,
    }


def interaction(identity, bot, guild_id, kind, data, account, moderator):
    payload = {
        "id": str(identity),
        "application_id": str(bot),
        "type": kind,
        "token": f"t{identity}",
        "version": 1,
        "data": data,
        "attachment_size_limit": 10 << 20,
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(guild_id or 0)},
        "context": 0 if guild_id else 1,
        "locale": "en-GB",
    }
    if guild_id is None:
        return payload | {"user": user(account), "channel": {"id": "3", "type": 1}}
    return payload | {
        "guild_id": str(guild_id),
        "guild": {"id": str(guild_id), "locale": "en-GB", "features": []},
        "guild_locale": "en-GB",
        "channel_id": str(guild_id),
        "channel": channel(guild_id),
        "member": member(account, MANAGE_GUILD_AND_ROLES if moderator else 0),
        "app_permissions": str((1 << 41) - 1),
    }
