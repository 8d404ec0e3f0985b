"""What Discord holds a bot to, for both of its doubles."""

import re
from collections import Counter

UPLOAD_LIMIT = 10 << 20  # a server's own. An interaction's is higher for a member with Nitro
TOO_LARGE = 413, 40005, "Request entity too large"
INVALID = 400, 50035, "Invalid Form Body"
CODE_BLOCK = re.compile("```.*?```", re.DOTALL)


def leaves(data, key=None):
    """Every value in a payload, however deep, with its key."""
    if isinstance(data, dict):
        return [leaf for name, value in data.items() for leaf in leaves(value, name)]
    if isinstance(data, list):
        return [leaf for value in data for leaf in leaves(value, key)]
    return [(key, data)]


def faults(path, body, sizes):
    """What is wrong with a request that may hold a message. `sizes` are those of its files."""
    if not isinstance(body, dict):
        return []
    first_response = path.endswith("/callback")
    message = (body.get("data") or {}) if first_response else body
    ids = Counter(value for key, value in leaves(message.get("components")) if key == "custom_id")
    found = [f"two components share the id {shared}" for shared, n in ids.items() if n > 1]
    for _, text in leaves(message.get("embeds")):
        if re.search(r"<@!?\d+>", CODE_BLOCK.sub("", str(text))):
            found.append(f"a mention in an embed can show as a raw id: {text}")
    if first_response and sizes:
        found.append("an upload can outlast the three seconds, so it needs a deferral first")
    return found


def too_large(sizes):
    return any(size > UPLOAD_LIMIT for size in sizes)


def obfuscated(channel, guild):
    """A channel as the gateway gives it to a bot that cannot view it."""
    closed = {"id": str(guild), "type": 0, "allow": "0", "deny": str(1 << 10)}
    hidden = {"name": "___hidden___", "topic": None, "flags": 1 << 17}
    return channel | hidden | {"permission_overwrites": [closed]}
