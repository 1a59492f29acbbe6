"""Zone files, wherever they are and whatever state they are in."""

import io
import os
from typing import Final

from shapeling.limits.cpython.signals import raise_if_from_handler

from .database import DatabaseZone
from .zone import TimeZone

__stops__ = "in calls"

_MAX_SIZE: Final = 1 << 18  # The largest in the database has under 5 kB.


class _WholeReads(io.BytesIO):
    """Without this, `zoneinfo` waits for ever for the last line of a file that is cut short."""

    def read(self, size: int | None = -1, /) -> bytes:
        content = super().read(size)
        if len(content) != size:
            raise EOFError
        return content


def read_small_file(path: str) -> bytes:
    """Empty unless it is a regular file that can be read: a pipe or a device might never end."""
    try:
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(_MAX_SIZE)
    except OSError as error:
        raise_if_from_handler(error)
    return b""


def zone_in_file(path: str, key: str) -> TimeZone | None:
    content = read_small_file(path)
    if not content:
        return None
    from zoneinfo import ZoneInfo
    from zoneinfo._zoneinfo import ZoneInfo as PureZoneInfo  # type: ignore[import-not-found]

    try:
        PureZoneInfo.from_file(_WholeReads(content))  # The one in C can crash on a bad index.
        return DatabaseZone(ZoneInfo.from_file(_WholeReads(content)), key)
    except Exception as error:  # Damage shows as anything from `struct.error` to a failed `assert`.
        raise_if_from_handler(error)
        return None


def key_of_file(path: str) -> str:
    """The IANA name that the file's place in a `zoneinfo` folder shows, or that of its target."""
    for place in (os.path.normpath(path), _link_target(path), os.path.realpath(path)):
        _, found, key = place.replace(os.sep, "/").rpartition("/zoneinfo/")
        if found:
            return key.removeprefix("posix/").removeprefix("right/")
    return ""


def _link_target(path: str) -> str:
    """One step only, since zones with the same rules may be links to one another."""
    try:
        return os.readlink(path)
    except OSError as error:
        raise_if_from_handler(error)
        return ""
