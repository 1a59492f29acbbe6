"""The platform, as Node names it."""

import os
import sys
from typing import Final

__stops__ = "anywhere"

_ARCHITECTURES: Final = {
    "x86_64": "x64",
    "amd64": "x64",
    "aarch64": "arm64",
    "i386": "ia32",
    "i686": "ia32",
    "armv7l": "arm",
    "ppc64le": "ppc64",
}


def system() -> str:
    return "win32" if os.name == "nt" else sys.platform.rstrip("0123456789")


def architecture() -> str:
    if hasattr(os, "uname"):
        machine = os.uname().machine
    else:
        import platform  # It takes a while.

        machine = platform.machine()
    return _ARCHITECTURES.get(machine.lower(), machine.lower())
