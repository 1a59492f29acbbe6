"""The part of an outside suite that CI has time for."""

from zlib import crc32


def is_in_sample(name: str) -> bool:
    """A tenth of all names. It goes by the name alone, so adding tests moves none in or out."""
    return crc32(name.encode()) % 10 == 0
