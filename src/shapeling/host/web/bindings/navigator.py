"""The little that `navigator` tells."""

from __future__ import annotations

import os
import sys

from shapeling.runtime.realm import Realm

from ...bindings import Binding

__stops__ = "anywhere"

binding = Binding()
binding.constant("version", sys.modules["shapeling"].__version__)


@binding.function
def locale(realm: Realm) -> str:
    return realm.agent.locale


@binding.function
def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@binding.function
def platform() -> str:
    """As browsers spell it."""
    if known := {"darwin": "MacIntel", "win32": "Win32"}.get(sys.platform):
        return known
    system = os.uname()
    return f"{system.sysname} {system.machine}"
