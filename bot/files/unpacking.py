"""From an upload's bytes to what is inside it, within the limits."""

import gzip
import io
import zipfile
import zlib

from core.refusal import Refusal

MOST_BYTES = 25_000_000
MOST_UNPACKED = 200_000_000
MOST_GAMES = 500_000

_ZIP, _GZIP, _OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_TOO_BIG = f"That file unpacks to more than {MOST_UNPACKED // 10**6} MB. Split it into parts."


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"A file can be up to {MOST_BYTES // 10**6} MB. Split it into parts.")


def check_games(count: int) -> None:
    if count > MOST_GAMES:
        raise Refusal(f"A file can hold up to {MOST_GAMES:,} games. Split it into parts.")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def unpack(content: bytes) -> bytes:
    """The one file in a zip or gzip, as large exports are. Anything else comes back as it is."""
    check_size(len(content))
    try:
        if content.startswith(_GZIP):
            with gzip.open(io.BytesIO(content)) as inner:
                size = 0
                while chunk := inner.read(1 << 20):  # measured before it is kept
                    if (size := size + len(chunk)) > MOST_UNPACKED:
                        raise Refusal(_TOO_BIG)
            return gzip.decompress(content)
        if content.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as packed:
                parts = packed.infolist()
                if sum(part.file_size for part in parts) > MOST_UNPACKED:
                    raise Refusal(_TOO_BIG)
                if len(parts) == 1:
                    with packed.open(parts[0]) as part:
                        return part.read(parts[0].file_size)
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise Refusal("That file is damaged or has a password. Save it again.") from None
    return content
