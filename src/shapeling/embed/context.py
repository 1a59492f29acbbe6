"""`Context`, and the one-shot `eval`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, Self

from shapeling.host.console import install_console
from shapeling.objects.function import JSCallable
from shapeling.objects.values import Value, string_key, undefined
from shapeling.runtime.exceptions import type_error
from shapeling.runtime.operations import call_with, get_v
from shapeling.runtime.realm import Realm
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import Source
from shapeling.unicode.utf16 import to_utf16

from .bridge import Bridge
from .console import print_message
from .handles import Handle, JSObject, JSPromise
from .primitives import type_name
from .realms import create_realm
from .sources import decode_source


class Context:
    """A global scope of its own, which lasts from one call to the next.

    Scripts get the standard built-ins and `console`, and can reach nothing else that they are
    not handed. Promise jobs run before each call returns. Threads that share a context take turns.
    """

    def __init__(self) -> None:
        realm = create_realm()
        install_console(realm, print_message)
        self._bridge: Bridge | None = Bridge(realm)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the global scope. A handle that is still held keeps its object usable."""
        self._bridge = None

    @property
    def globals(self) -> JSObject:
        """The global object. As in a browser, `let`, `const` and `class` put nothing on it."""
        bridge = self._open_bridge()
        return JSObject(bridge, bridge.realm.global_object)

    def eval(self, source: str, *, filename: str = "<eval>") -> Any:
        """Run a classic script, and return the value of its last statement."""
        return self._evaluate(Source(_text("source", source), _text("filename", filename)))

    def run_file(self, path: str | os.PathLike[str]) -> Any:
        """Like `eval`, for a file. Raises OSError or UnicodeError if it cannot be read as UTF-8."""
        filename = os.fsdecode(path)
        with open(filename, "rb") as file:
            source = decode_source(file.read(), filename)
        return self._evaluate(source)

    def call(self, name: str, /, *arguments: Any) -> Any:
        """Call a global function, or a method by a dotted name such as "JSON.stringify"."""
        bridge = self._open_bridge()
        values = bridge.all_from_python(arguments)
        return bridge.to_python(bridge.run(_call_named, bridge.realm, _text("name", name), values))

    def _evaluate(self, source: Source) -> Any:
        bridge = self._open_bridge()
        return bridge.to_python(bridge.run(evaluate_script, bridge.realm, source))

    def _open_bridge(self) -> Bridge:
        if self._bridge is None:
            raise ValueError("the context is closed")
        return self._bridge


def eval(source: str, *, filename: str = "<eval>") -> Any:
    """Run a script in a new context, and return its value, or its promise's, as plain data."""
    with Context() as context:
        result = context.eval(source, filename=filename)
        if isinstance(result, JSPromise):
            result = result.result()
        return result.to_python() if isinstance(result, Handle) else result


def _text(parameter: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{parameter} must be a str, not {type_name(value)}")
    return to_utf16(str.__str__(value))


def _call_named(realm: Realm, name: str, arguments: Sequence[Value]) -> Value:
    first, *properties = name.split(".")
    this: Value = undefined
    value = realm.global_environment.load(first, in_typeof=False)
    for key in properties:
        this, value = value, get_v(realm, value, string_key(key))
    if not isinstance(value, JSCallable):
        raise type_error(f"{name} is not a function")
    return call_with(value, this, arguments)
