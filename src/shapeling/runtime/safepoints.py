"""Where a running thread may be given a `Termination`.

The longer a call has been waiting to be stopped, the less choosy this is. It starts with places
where a script could have thrown anyway, and never comes to the host's code or to an import.
"""

from __future__ import annotations

import os
import time
from opcode import opmap, opname
from types import FrameType
from typing import Final

from .limits import Limits, MemoryLimitExceeded

# Seconds from the request to stop.
_ANY_BUILTIN_AFTER: Final = 0.01
_ANYWHERE_AFTER: Final = 0.4
# Seconds by which one call into C has kept the watchdog from its deadline.
_LONG_STEP: Final = 0.1

_ENTRY: Final = bytes([opmap["RESUME"], 0])

ENGINE_PATH: Final = os.path.dirname(os.path.dirname(__file__)) + os.sep
SCRIPT_PATH: Final = "<javascript"


def _modules(names: str) -> tuple[str, ...]:
    return tuple(ENGINE_PATH + name.replace("/", os.sep) for name in names.split())


# These hold locks, or put the interpreter's settings back.
_NEVER: Final = _modules(
    "cli/ compat/ embed/bridge. embed/context. runtime/entry. runtime/heap_size. "
    "runtime/limits. runtime/memory_meter. runtime/safepoints. runtime/watchdog."
)
# These change, in several steps, structures that outlast the call.
_DELICATE: Final = _modules(
    "builtins/__init__. builtins/ordered_table. builtins/weak_ compiler/tiers. inspect/ objects/ "
    "runtime/global_environment. runtime/intrinsics. runtime/property_sites. runtime/realm."
)
_PRIMITIVES: Final = _modules("objects/values.")  # Each changes in one step, if at all.
_PARSER: Final = _modules("syntax/parse.")
# Parts of the standard library that only compute, and may take long over it for the engine.
_PURE_MODULES: Final = frozenset(("_pydecimal", "_pylong", "heapq", "json", "re"))


def is_safepoint(limits: Limits, frame: FrameType | None) -> bool:
    """`frame` is the innermost one of the thread that runs under `limits`."""
    entries = limits.entries[-1:]
    if not entries or limits.in_host:
        return False
    waited = time.monotonic() - limits.reason_time
    if limits.reason is MemoryLimitExceeded or limits.reason_time > limits.deadline + _LONG_STEP:
        waited += _ANY_BUILTIN_AFTER  # Each further step may take as much again.
    while frame is not None and _package(frame) in _PURE_MODULES:
        frame = frame.f_back
    if frame is not None and _is_only_entered(frame):
        frame = frame.f_back
    if frame is None or frame is entries[0].frame:
        return False
    path = frame.f_code.co_filename
    if path.startswith(SCRIPT_PATH):
        # A call into C may be the first half of a store.
        after_call = opname[frame.f_code.co_code[frame.f_lasti]].startswith(("CALL", "PRECALL"))
        return waited >= _ANY_BUILTIN_AFTER or not after_call
    if waited < _ANY_BUILTIN_AFTER or not path.startswith(ENGINE_PATH) or path.startswith(_NEVER):
        return False
    while frame is not None and frame is not entries[0].frame:
        path = frame.f_code.co_filename
        if path.startswith(SCRIPT_PATH):
            break
        if path.startswith("<frozen importlib"):
            return False
        if path.startswith(_PARSER):
            waited = _ANYWHERE_AFTER  # Its callers are ready for a SyntaxError.
        if waited < _ANYWHERE_AFTER and _is_delicate(path):
            return False
        frame = frame.f_back
    return frame is not None


def _is_delicate(path: str) -> bool:
    return path.startswith(_DELICATE) and not path.startswith(_PRIMITIVES)


def _is_only_entered(frame: FrameType) -> bool:
    """A delicate function has changed nothing yet, so it is its caller that decides."""
    code, instruction = frame.f_code, frame.f_lasti
    return _is_delicate(code.co_filename) and code.co_code.startswith(_ENTRY, instruction)


def _package(frame: FrameType) -> str:
    name = frame.f_globals.get("__name__")
    return name.partition(".")[0] if isinstance(name, str) else ""
