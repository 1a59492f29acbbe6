"""Prepares a file's commands: for each, a step for the driver and what should come of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple

from .adapters import adapter_module
from .conversion import Command
from .values import Pattern, Value, needs_adapter, to_patterns

_ERRORS: Final = {
    "assert_exception": "Exception",
    "assert_exhaustion": "RangeError",
    "assert_invalid": "CompileError",
    "assert_malformed": "CompileError",
    "assert_trap": "RuntimeError",
    "assert_uninstantiable": "RuntimeError",
    "assert_unlinkable": "LinkError",
}

Step = dict[str, Any]  # `driver.js` has a function for each `operation`.
Span = tuple[int, int]  # Where a module is in `Script.binaries`.


class Check(NamedTuple):
    kind: str  # The type of the command.
    place: str  # Its line. The second command on line 12 is at "12.2".
    step: Step
    error: str | None  # The class of what it must throw.
    results: list[Pattern] | None  # What it must return, if that matters.


class Script:
    def __init__(self, commands: Iterable[Command], modules: Mapping[str, bytes]) -> None:
        self.checks: list[Check] = []
        self.binaries = bytearray()
        self._modules = modules
        self._adapters: dict[tuple[tuple[str, ...], ...], Span] = {}
        # An instance goes by the index of the step that makes it. None names the latest.
        self._instances: dict[str | None, int] = {}
        self._commands_on_line: Counter[int] = Counter()
        for command in commands:
            self._add(command)

    def steps(self) -> list[Step]:
        return [check.step for check in self.checks]

    def assertions(self) -> dict[str, str]:
        """The kind of each, by its place."""
        return {each.place: each.kind for each in self.checks if each.kind.startswith("assert_")}

    def _add(self, command: Command) -> None:
        kind, results = command["type"], None
        if "action" in command:
            step = self._action(command["action"], command["expected"])
            if kind == "assert_return":
                results = _patterns(command["expected"], is_adapted="adapter" in step)
        elif kind == "register":
            instance = self._instances[command.get("name")]
            step = {"operation": "register", "instance": instance, "name": command["as"]}
        else:
            operation = "compile" if _ERRORS.get(kind) == "CompileError" else "instantiate"
            module = self._store(self._modules[command["filename"]])
            step = {"operation": operation, "module": module}
            if kind == "module":
                self._instances[None] = self._instances[command.get("name")] = len(self.checks)
        place = self._place(command["line"])
        self.checks.append(Check(kind, place, step, _ERRORS.get(kind), results))

    def _action(self, action: Command, results: list[Value]) -> Step:
        instance = self._instances[action.get("module")]
        step = {"operation": action["type"], "instance": instance, "name": action["field"]}
        if action["type"] == "invoke":
            values = action["args"]
            if is_adapted := any(map(needs_adapter, values + results)):
                step["adapter"] = self._adapter(values, results)
            step["values"] = [pattern.text for pattern in _patterns(values, is_adapted)]
        return step

    def _adapter(self, *signature: list[Value]) -> Span:
        types = tuple(tuple(value["type"] for value in values) for values in signature)
        if types not in self._adapters:
            self._adapters[types] = self._store(adapter_module(*types))
        return self._adapters[types]

    def _store(self, module: bytes) -> Span:
        start = len(self.binaries)
        self.binaries += module
        return start, len(self.binaries)

    def _place(self, line: int) -> str:
        self._commands_on_line[line] += 1
        count = self._commands_on_line[line]
        return f"{line}.{count}" if count > 1 else str(line)


def _patterns(values: list[Value], is_adapted: bool) -> list[Pattern]:
    return [pattern for value in values for pattern in to_patterns(value, is_adapted)]
