"""Turns a `.wast` file into commands and binary modules, with wabt's wast2json."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Final, NamedTuple

from tools.suites.checkout import SuiteError

from .forms import count_assertions, drop_form
from .typed_references import without_typed_references

# Another version may refuse other forms. Its number cannot be checked: this one says 1.0.39.
_WABT_VERSION: Final = "1.0.40"
# Function references, GC and compact imports stay off: they change how plain modules are encoded.
_FEATURES: Final = "annotations exceptions extended-const memory64 multi-memory tail-call"
# Its validator refuses some modules that the standard allows, and the engine is the one to judge.
_FLAGS: Final = ("--no-check", *(f"--enable-{feature}" for feature in _FEATURES.split()))

Command = dict[str, Any]


class Conversion(NamedTuple):
    commands: list[Command]
    modules: dict[str, bytes]  # By the `filename` of a command.
    left_out: int  # Assertions that were lost with the forms that cannot be converted.


def require_wast2json() -> None:
    if not shutil.which("wast2json"):
        raise SuiteError(f"wast2json is not on the PATH; install wabt {_WABT_VERSION}")


def convert(root: Path, path: str) -> Conversion:
    """All of the file that wast2json takes, except what is only about the text format."""
    source = (root / path).read_bytes()
    kept = without_typed_references(path, source)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        while (line := _first_refused_line(kept, folder)) is not None:
            kept = drop_form(kept, line)
        commands = json.loads((folder / "script.json").read_bytes())["commands"]
        return Conversion(
            [command for command in commands if command.get("module_type") != "text"],
            {file.name: file.read_bytes() for file in folder.glob("*.wasm")},
            0 if kept is source else count_assertions(source) - count_assertions(kept),
        )


def _first_refused_line(source: bytes, folder: Path) -> int | None:
    """Only the first error is to be trusted: the parser loses its place after one."""
    (folder / "script.wast").write_bytes(source)
    command = ["wast2json", *_FLAGS, "script.wast", "--output=script.json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if not done.returncode:
        return None
    if error := re.search(r"^script\.wast:(\d+):\d+: error", done.stderr, re.MULTILINE):
        return int(error[1])
    raise SuiteError(f"wast2json failed with status {done.returncode}: {done.stderr.strip()}")
