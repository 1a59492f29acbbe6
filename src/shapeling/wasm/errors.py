"""What can go wrong with a module: in its bytes, with its imports, and as it runs."""

from __future__ import annotations

from shapeling.runtime.errors.exceptions import PendingError

__stops__ = "anywhere"


class CompileError(Exception):
    """The module is malformed or invalid, or needs a proposal that is not implemented."""

    def __init__(self, message: str, offset: int = 0) -> None:
        self.message = message
        self.offset = offset

    def __str__(self) -> str:
        return f"{self.message} @+{self.offset}"


def unsupported(what: str, proposal: str, offset: int = 0) -> CompileError:
    return CompileError(f"{what} needs the {proposal} proposal, which is not supported", offset)


class LinkError(Exception):
    """An import is not what the module asks for."""


class Trap(PendingError):
    """Only JavaScript can catch it. The messages are V8's, since programs look for them."""

    def __init__(self, message: str) -> None:
        super().__init__("WebAssembly.RuntimeError", message)


def memory_out_of_bounds() -> Trap:
    return Trap("memory access out of bounds")


def table_out_of_bounds() -> Trap:
    return Trap("table index is out of bounds")
