"""Runs a generated module in Shapeling or in Node. The outcome is the driver's lines."""

from __future__ import annotations

import hashlib
import traceback
import warnings
from base64 import b64encode
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Final

import shapeling
from tools.differential.engines import Node
from tools.wasm_binary import Section, assemble

from .instructions import op
from .jumps import EMPTY_BLOCK

_DRIVER: Final = Path(__file__).with_name("driver.js")
_TIME_LIMIT: Final = 20


def _digest(buffer: Any) -> str:
    return hashlib.sha1(buffer.to_python()).hexdigest()


def run_in_shapeling(modules: Sequence[bytes]) -> list[list[str]]:
    """A Python exception is a bug, so it becomes a line that Node never gives."""

    def run(module: bytes) -> list[str]:
        try:
            with warnings.catch_warnings(action="error"):  # Users would see them.
                return list(drive(module, _digest))
        except Exception:
            return [traceback.format_exc(limit=-3)]

    with shapeling.Context(time_limit=_TIME_LIMIT, cache=False) as context:
        drive = context.eval(_DRIVER.read_text(encoding="utf-8"), filename=_DRIVER.name)
        return [*map(run, modules)]


class WasmNode(Node):
    def __init__(self, executable: str = "node") -> None:
        super().__init__(executable=executable, runner=Path(__file__).with_name("node_runner.js"))

    def outcomes(self, modules: Sequence[bytes]) -> list[list[str]]:
        return self._ask("run", modules)

    def refusals(self, modules: Sequence[bytes]) -> list[str | None]:
        """None for each that is valid."""
        return ["".join(lines) or None for lines in self._ask("validate", modules)]

    @cached_property
    def has_try_table(self) -> bool:
        body = b"\0" + op("try_table", EMPTY_BLOCK, 0) + 2 * op("end")
        sections = {Section.TYPE: [b"\x60\0\0"], Section.FUNCTION: [b"\0"], Section.CODE: [body]}
        return self.refusals([assemble(sections)]) == [None]

    def _ask(self, action: str, modules: Sequence[bytes]) -> list[list[str]]:
        return self.run([f"{action} {b64encode(module).decode()}" for module in modules])
