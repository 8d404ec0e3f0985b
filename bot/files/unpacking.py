"""From an upload's bytes to what is inside it, within the limits."""

import gzip
import io
import zipfile
import zlib

from core.refusal import Refusal
from core.words import _, ngettext

MOST_BYTES = 25_000_000
MOST_UNPACKED = 200_000_000
MOST_GAMES = 500_000

_ZIP, _GZIP, _OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            _("A file can be up to {most} MB. Split it into parts."), most=MOST_BYTES // 10**6
        )


def _check_unpacked(size: int) -> None:
    if size > MOST_UNPACKED:
        raise Refusal(
            _("That file unpacks to more than {most} MB. Split it into parts."),
            most=MOST_UNPACKED // 10**6,
        )


def check_games(count: int) -> None:
    if count > MOST_GAMES:
        raise Refusal(
            ngettext(
                "A file can hold up to {most:,} game. Split it into parts.",
                "A file can hold up to {most:,} games. Split it into parts.",
                MOST_GAMES,
            ),
            most=MOST_GAMES,
        )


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
                    size += len(chunk)
                    _check_unpacked(size)
            return gzip.decompress(content)
        if content.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as packed:
                parts = packed.infolist()
                _check_unpacked(sum(part.file_size for part in parts))
                if len(parts) == 1:
                    with packed.open(parts[0]) as part:
                        return part.read(parts[0].file_size)
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise Refusal(_("That file is damaged or has a password. Save it again.")) from None
    return content
