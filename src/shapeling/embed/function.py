"""`Function`: a JavaScript function that can be sent to another process."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from shapeling.host.permissions import Grant

from .arguments import check_memory_limit, check_text, check_time_limit
from .context import Context, call_for_plain_data
from .handles import JSFunction
from .hosting import portable_options
from .turns import CallLimits, Turns

__stops__ = "in calls"


class Function:
    """A function that takes and returns plain data, and pickles as its source.

    `source` is an expression. `setup` is a script that runs before it, such as a library. Both
    run at the first call, in a context of the function's own, with the options given here.
    """

    __module__ = "shapeling"

    def __init__(
        self,
        source: str,
        *,
        setup: str = "",
        module_root: str | os.PathLike[str] | None = None,
        node: bool = False,
        env: Mapping[str, str] | None = None,
        allow_read: Grant | None = None,
        allow_write: Grant | None = None,
        allow_net: Grant | None = None,
        allow_env: Grant | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> None:
        self._source = check_text("source", source)
        self._setup = check_text("setup", setup)
        self._options: dict[str, Any] = {
            "module_root": None if module_root is None else os.path.abspath(module_root),
            "time_limit": check_time_limit(time_limit),
            "memory_limit": check_memory_limit(memory_limit),
            **portable_options(node, env, allow_read, allow_write, allow_net, allow_env),
        }
        self._identity = os.urandom(16)
        self._turns = Turns()
        self._loaded: tuple[Context, JSFunction] | None = None

    def __call__(self, *arguments: Any) -> Any:
        """A promise's result is waited for."""
        if self._turns.is_lost:  # Another thread was calling it as the process forked.
            self._turns, self._loaded = Turns(), None
        limits = CallLimits(self._options["time_limit"], self._options["memory_limit"])
        return self._turns.take(partial(self._call, arguments), limits)

    def _call(self, arguments: tuple[Any, ...], limits: CallLimits) -> Any:
        context, function = self._loaded = self._loaded or self._load()
        return call_for_plain_data(context, lambda: function(*arguments), limits.time_left)

    def _load(self) -> tuple[Context, JSFunction]:
        context = Context(**self._options)
        if self._options["module_root"] is not None or "node" in self._options:
            context._define_require()
        context.eval(self._setup, filename="<setup>")
        expression = self._source.rstrip().removesuffix(";")
        function = context.eval(f"({expression}\n)", filename="<function>")
        if not isinstance(function, JSFunction):
            raise TypeError(f"the source must give a function, not {function!r}")
        return context, function

    def __reduce__(self) -> tuple[Any, ...]:
        options = (_hashable(*option) for option in self._options.items())
        return _restore, (self._identity, self._source, self._setup, *options)

    def __repr__(self) -> str:
        source = " ".join(self._source.split())
        return f"<shapeling.Function {source if len(source) <= 60 else source[:60] + '...'}>"


def _hashable(name: str, value: Any) -> tuple[str, Any]:
    return name, tuple(value.items()) if name == "env" else value


@lru_cache(maxsize=16)
def _restore(identity: bytes, source: str, setup: str, *options: tuple[str, Any]) -> Function:
    """A pool sends the function again with every task. A worker sets it up only once."""
    given: dict[str, Any] = {
        name: dict(value) if name == "env" else value for name, value in options
    }
    function = Function(source, setup=setup, **given)
    function._identity = identity
    return function
