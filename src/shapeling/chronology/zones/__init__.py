"""Time zones. Those with a name are in `identifiers`, which is imported only when one is needed."""

from .local import local_zone
from .zone import UTC_ZONE, TimeZone, split_offset

__stops__ = "anywhere"

__all__ = ["UTC_ZONE", "TimeZone", "local_zone", "split_offset"]
