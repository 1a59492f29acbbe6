"""All that a driver knows of an engine, so that each engine is given the same work."""

from __future__ import annotations

import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager

HostFunction = Callable[..., int | None]
Imports = Mapping[str, HostFunction]  # By name, whichever module they are imported from.


class Instance(ABC):
    """An instance that exports its memory, and imports only functions."""

    @abstractmethod
    def call(self, name: str, *arguments: int) -> int:
        """The arguments and the result are `i32`s. No result is 0."""

    @abstractmethod
    def read(self, address: int, size: int) -> bytes: ...

    @abstractmethod
    def write(self, address: int, data: bytes) -> None: ...

    def read_words(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}i", self.read(address, 4 * count))

    def copy_in(self, allocator: str, data: bytes, *more_arguments: int) -> int:
        """Gives the address, which the exported function `allocator` chooses."""
        address = self.call(allocator, len(data), *more_arguments)
        self.write(address, data)
        return address


# Makes an instance from a module's bytes. The clock runs from then to the end of the block.
Timed = Callable[[bytes, Imports], AbstractContextManager[Instance]]


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def find_import(imports: Imports, name: str) -> HostFunction:
    """A driver serves only the imports that its work calls."""

    def missing(*_: object) -> None:
        raise RuntimeError(f"the module called {name}, which the driver does not serve")

    return imports.get(name, missing)


def check(result: object, expected: object) -> None:
    if result != expected:
        raise RuntimeError(f"wrong result: got {result!r:.300}, expected {expected!r:.300}")
