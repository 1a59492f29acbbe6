"""Consoles for the `Console` class, which work as the global one does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.runtime.operations.objects import invoke

from ...bindings import Binding, Units
from ...console import METHODS, BaseConsole, global_console

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()
binding.constant("methodNames", list(METHODS))


class StreamConsole(BaseConsole):
    output: JSObject

    def write(self, stream: str, level: str, text: str) -> None:
        invoke(self.realm, self.output, "write", stream, text + "\n")

    def inspect_options(self, stream: str) -> Value:
        return invoke(self.realm, self.output, "inspectOptions", stream)

    def clear(self, *_: Value) -> None:
        invoke(self.realm, self.output, "clear")


@binding.function
def global_object(realm: Realm) -> Value:
    return global_console(realm)


@binding.function
def create(realm: Realm, holder: JSObject, output: JSObject, group_width: int) -> StreamConsole:
    """`output` has `write(streamName, text)`, `inspectOptions(streamName)` and `clear()`."""
    console = StreamConsole(realm, group_width)
    console.holder, console.output = holder, output
    return console


@binding.function
def run(console: StreamConsole, method: Units, values: list[Value]) -> None:
    METHODS[method](console, *values)
