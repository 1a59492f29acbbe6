"""Time zones: the host's own, and those named in options."""

from .database import find_zone
from .local import local_zone
from .zone import UTC_ZONE, TimeZone, split_offset

__stops__ = "anywhere"

__all__ = ["UTC_ZONE", "TimeZone", "find_zone", "local_zone", "split_offset"]
