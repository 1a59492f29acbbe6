"""The platform, as Node names it."""

import os
import platform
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
    machine = platform.machine().lower()
    return _ARCHITECTURES.get(machine, machine)
