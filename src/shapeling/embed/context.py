"""`Context`, and the one-shot `eval`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from shapeling.compiler import Compiler
from shapeling.host import install_console, install_globals, install_some_globals, modules
from shapeling.objects.function import JSCallable
from shapeling.objects.values import Value, string_key, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.operations.objects import call_with, get_v
from shapeling.runtime.realm import Realm
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import Source
from shapeling.unicode.utf16 import from_utf16, to_utf16

from .arguments import (
    check_conditions,
    check_hook,
    check_memory_limit,
    check_text,
    check_time_limit,
    type_name,
)
from .bridge import Bridge
from .callbacks import guard_hook
from .console import print_message
from .errors import JSError
from .handles import Handle, JSObject, JSPromise
from .realms import create_realm
from .sources import read_source
from .tracebacks import trimmed

if TYPE_CHECKING:
    from zoneinfo import ZoneInfo

    from shapeling.host.permissions import Grant
    from shapeling.host.source_maps import SourceMaps

    from .turns import CallLimits

__stops__ = "in calls"
__holds__ = "nothing"


class Context:
    """A global scope of its own, which lasts from one call to the next.

    Scripts get the standard built-ins and the host globals, and can reach nothing else that they
    are not handed. Promise jobs run before each call returns, and timers run while Python waits.
    Threads that share a context take turns.
    """

    def __init__(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        module_root: str | os.PathLike[str] | None = None,
        module_conditions: Iterable[str] | None = None,
        loader: Callable[[str], str | None] | None = None,
        node: bool = False,
        env: Mapping[str, str] | None = None,
        allow_read: Grant | None = None,
        allow_write: Grant | None = None,
        allow_net: Grant | None = None,
        allow_env: Grant | None = None,
        console: Callable[[str, str], object] | None = None,
        on_unhandled: Callable[[JSError], object] | None = None,
        default: Callable[[Any], object] | None = None,
        host_globals: bool = True,
        cache: bool = True,
        source_maps: bool = False,
        locale: str | None = None,
        time_zone: str | ZoneInfo | None = None,
    ) -> None:
        realm = create_realm(compiler=self._create_compiler(cache=cache))
        if locale is not None or time_zone is not None:
            from .regional import set_region

            set_region(realm.agent, locale, time_zone)
        hooks = check_hook("on_unhandled", on_unhandled), check_hook("default", default)
        bridge = Bridge(realm, *hooks)
        self._bridge: Bridge | None = bridge
        self.time_limit = time_limit
        self.memory_limit = memory_limit
        sink = guard_hook(bridge, check_hook("console", console))
        if host_globals or sink:
            install_console(realm, sink or partial(realm.agent.limits.call_host, print_message))
        if host_globals:
            install_globals(realm)
        conditions = check_conditions(module_conditions)
        hook = guard_hook(bridge, check_hook("loader", loader))
        root = modules.install(realm, module_root, hook, conditions=conditions)
        grants = allow_read, allow_write, allow_net, allow_env
        has_node = host_globals and bool(node or root or hook)
        if has_node or env is not None or grants != (None,) * 4:
            from . import hosting

            hosting.grant(realm, grants, root)
            variables = hosting.check_env(env)
            if has_node:
                hosting.add_node(realm, sink, variables, with_globals=node)
        self._source_maps: SourceMaps | None = None
        if source_maps:
            from .hosting import follow_source_maps

            self._source_maps = follow_source_maps(realm, root)
        self._prepare_realm(realm)

    def _create_compiler(self, **options: Any) -> Compiler:
        """A subclass may choose otherwise."""
        return Compiler(**options)

    def _prepare_realm(self, realm: Realm) -> None:
        """A subclass may add to the realm, in which no script has run yet."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop timers, cancel coroutines, and let go of the global scope.

        A handle that is still held keeps its object usable.
        """
        bridge, self._bridge = self._bridge, None
        if bridge is not None:
            bridge.loop.close()

    @property
    def time_limit(self) -> float | None:
        """The seconds that one call, or one wait for a promise, may take."""
        return self._open_bridge().usual_limits.time_limit

    @time_limit.setter
    def time_limit(self, seconds: float | None) -> None:
        bridge = self._open_bridge()
        bridge.usual_limits = bridge.usual_limits._replace(time_limit=check_time_limit(seconds))

    @property
    def memory_limit(self) -> int | None:
        """The bytes that scripts may hold."""
        return self._open_bridge().usual_limits.memory_limit

    @memory_limit.setter
    def memory_limit(self, size: int | None) -> None:
        bridge = self._open_bridge()
        bridge.usual_limits = bridge.usual_limits._replace(memory_limit=check_memory_limit(size))

    @property
    def globals(self) -> JSObject:
        """The global object. As in a browser, `let`, `const` and `class` put nothing on it."""
        bridge = self._open_bridge()
        return JSObject(bridge, bridge.realm.global_object)

    def eval(
        self,
        source: str,
        *,
        filename: str = "<eval>",
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Any:
        """Run a classic script, and return the value of its last statement."""
        script = Source(_text("source", source), _text("filename", filename))
        bridge = self._open_bridge()
        limits = bridge.limits(time_limit, memory_limit)
        return bridge.evaluate(evaluate_script, bridge.realm, self._named(script), limits=limits)

    def run_file(
        self,
        path: str | os.PathLike[str],
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Any:
        """Like `eval`, for a file. Raises OSError or UnicodeError if it cannot be read as UTF-8."""
        bridge = self._open_bridge()
        limits, script = bridge.limits(time_limit, memory_limit), self._named(read_source(path))
        return bridge.evaluate(evaluate_script, bridge.realm, script, limits=limits)

    def _named(self, script: Source) -> Source:
        """It is the host that has named this file, so a source map beside it may be read."""
        if self._source_maps is not None:
            self._source_maps.allow_beside(from_utf16(script.filename))
        return script

    def call(
        self,
        name: str,
        /,
        *arguments: Any,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Any:
        """Call a global function, or a method by a dotted name such as "JSON.stringify"."""
        bridge = self._open_bridge()
        path = name if type(name) is str and name.isascii() else _text("name", name)
        limits = bridge.limits(time_limit, memory_limit)
        return bridge.call(partial(_call_named, bridge.realm, path), arguments, limits)

    def require(
        self, specifier: str, *, time_limit: float | None = None, memory_limit: int | None = None
    ) -> Any:
        """A module's exports, as `require` gives them to a file in `module_root`."""
        bridge, name = self._open_bridge(), _text("specifier", specifier)
        limits = bridge.limits(time_limit, memory_limit)
        return bridge.evaluate(modules.require, bridge.realm, name, limits=limits)

    def import_module(
        self, specifier: str, *, time_limit: float | None = None, memory_limit: int | None = None
    ) -> Any:
        """A module's namespace. If the module awaits at its top level, so does this."""
        bridge, name = self._open_bridge(), _text("specifier", specifier)
        return _load(bridge, modules.import_module, name, bridge.limits(time_limit, memory_limit))

    def run_module(
        self,
        path: str | os.PathLike[str],
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> None:
        """Run a file in `module_root` as the main module: CommonJS or ES, by Node's rules."""
        bridge = self._open_bridge()
        _load(bridge, modules.run_main, os.fsdecode(path), bridge.limits(time_limit, memory_limit))

    def load_wasm(
        self,
        module: bytes | bytearray | memoryview,
        imports: Mapping[str, Any] | Handle | None = None,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Any:
        """Instantiate a WebAssembly module, and return its exports."""
        from .webassembly import load

        if not isinstance(module, bytes | bytearray | memoryview):
            raise TypeError(f"module must be the bytes of a .wasm file, not {type_name(module)}")
        bridge, given = self._open_bridge(), {} if imports is None else imports
        limits = bridge.limits(time_limit, memory_limit)
        run = partial(load, bridge.realm, bytes(module))
        return bridge.call(run, (given,), limits, lambda _: "imports")

    def run_until_idle(
        self, *, time_limit: float | None = None, memory_limit: int | None = None
    ) -> None:
        """Run timers, and the Python awaitables that scripts were given, until none is left."""
        bridge = self._open_bridge()
        bridge.loop.wait(None, bridge.limits(time_limit, memory_limit))

    async def idle(
        self, *, time_limit: float | None = None, memory_limit: int | None = None
    ) -> None:
        """Like `run_until_idle`, but it does not block asyncio's loop while it waits."""
        bridge = self._open_bridge()
        await bridge.loop.wait_async(None, bridge.limits(time_limit, memory_limit))

    def run_pending(
        self, *, time_limit: float | None = None, memory_limit: int | None = None
    ) -> float | None:
        """Run the timers that are due. Returns the seconds until the next one, if there is one."""
        bridge = self._open_bridge()
        return bridge.loop.run_pending(bridge.limits(time_limit, memory_limit))

    def interrupt(self) -> None:
        """From any thread, end the call or the waits that are under way with InterruptError."""
        if (bridge := self._bridge) is not None:
            bridge.interrupt()

    @property
    def closed(self) -> bool:
        return self._bridge is None

    def _stop_count(self) -> int | None:
        """How often its work has been cut off, or None if it can do no more."""
        bridge = self._bridge
        return None if bridge is None or bridge.turns.is_lost else bridge.realm.agent.stop_count

    def _define_require(self) -> None:
        realm = self._open_bridge().realm
        realm.define_lazy_global("require", partial(modules.create_require, realm))

    def _define_web_globals(self, *names: str) -> None:
        """For a new context that was made without `host_globals`."""
        install_some_globals(self._open_bridge().realm, names)

    def _keep_undefined(self) -> None:
        """From now on Python gets `shapeling.undefined` for it, and None only for `null`."""
        self._open_bridge().undefined = undefined

    def _open_bridge(self) -> Bridge:
        if (bridge := self._bridge) is None:
            raise ValueError("the context is closed")
        return bridge


def eval(
    source: str,
    *,
    filename: str = "<eval>",
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Any:
    """Run a script in a new context, and return its value, or its promise's, as plain data."""
    with Context(time_limit=time_limit, memory_limit=memory_limit) as context:
        return call_for_plain_data(context, lambda: context.eval(source, filename=filename))


@trimmed
def call_for_plain_data(
    context: Context, call: Callable[[], Any], limits: CallLimits | None = None
) -> Any:
    """The call, the wait for its promise and the copying of the result share one time limit.

    The caller has the context to itself.
    """
    bridge, started = context._open_bridge(), time.monotonic()
    usual = bridge.usual_limits
    try:
        bridge.usual_limits = limits = limits or usual
        result = _settle(call(), limits, started)
        if isinstance(result, Handle):
            return bridge.copy_to_python(result._target, limits.since(started))
        return result
    finally:
        bridge.usual_limits = usual


@trimmed
def _load(
    bridge: Bridge, load: Callable[[Realm, str], Value], name: str, limits: CallLimits
) -> Any:
    """A module's code and the wait for it to end share one time limit."""
    started = time.monotonic()
    return _settle(bridge.evaluate(load, bridge.realm, name, limits=limits), limits, started)


def _settle(result: object, limits: CallLimits, started: float) -> Any:
    return result._wait(limits.since(started)) if isinstance(result, JSPromise) else result


def _text(parameter: str, value: object) -> str:
    return to_utf16(check_text(parameter, value))


def _call_named(realm: Realm, name: str, *arguments: Value) -> Value:
    first, *properties = name.split(".")
    this: Value = undefined
    value = realm.global_environment.load(first, in_typeof=False)
    for key in properties:
        this, value = value, get_v(realm, value, string_key(key))
    if not isinstance(value, JSCallable):
        raise type_error(f"{name} is not a function")
    return call_with(value, this, arguments)
