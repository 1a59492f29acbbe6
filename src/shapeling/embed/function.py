"""`Function`: a JavaScript function that can be sent to another process."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from shapeling.host.permissions import Grant

from .arguments import check_text
from .context import Context, call_for_plain_data
from .errors import JSError
from .handles import JSFunction
from .options import has_require, limits_in, portable_options
from .tracebacks import trimmed
from .turns import CallLimits, Turns

if TYPE_CHECKING:
    from zoneinfo import ZoneInfo

__stops__ = "in calls"


class Function:
    """A function that takes and returns plain data, and pickles as its source.

    `source` is an expression. `setup` is a script that runs before it, such as a library. Both
    run at the first call, in a `Context` of the function's own, with the options given here.
    """

    __module__ = "shapeling"

    def __init__(
        self,
        source: str,
        *,
        setup: str = "",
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
        self._options = portable_options(locals())
        self._limits = limits_in(self._options)
        self._source = check_text("source", source)
        self._setup = check_text("setup", setup)
        self._identity = os.urandom(16)
        self._turns = Turns()
        self._loaded: tuple[Context, JSFunction] | None = None

    @trimmed
    def __call__(
        self, *arguments: Any, time_limit: float | None = None, memory_limit: int | None = None
    ) -> Any:
        """A promise's result is waited for."""
        if self._turns.is_lost:  # Another thread was calling it as the process forked.
            self._turns, self._loaded = Turns(), None
        limits = self._limits.unless_given(time_limit, memory_limit)
        return self._turns.take(partial(self._call, arguments), limits)

    def _call(self, arguments: tuple[Any, ...], limits: CallLimits) -> Any:
        context, function = self._loaded = self._loaded or self._load(limits)
        return call_for_plain_data(context, partial(function, *arguments), limits)

    def _load(self, limits: CallLimits) -> tuple[Context, JSFunction]:
        context = Context(**self._options)
        if has_require(self._options):
            context._define_require()
        run = partial(context.eval, time_limit=limits.time_limit, memory_limit=limits.memory_limit)
        run(self._setup, filename="<setup>")
        expression = self._source.rstrip().removesuffix(";")
        function = run(f"({expression}\n)", filename="<function>")
        if not isinstance(function, JSFunction):
            raise TypeError(f"the source must give a function, not {function!r}")
        return context, function

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._identity, self._source, self._setup, *self._options.items())

    def __repr__(self) -> str:
        source = " ".join(self._source.split())
        return f"<shapeling.Function {source if len(source) <= 60 else source[:60] + '...'}>"


@lru_cache(maxsize=16)
def _kept(identity: bytes) -> list[Function]:
    return []


def _restore(identity: bytes, source: str, setup: str, *options: tuple[str, Any]) -> Function:
    """A pool sends the function again with every task. A worker sets it up only once."""
    kept = _kept(identity)
    if not kept:
        function = Function(source, setup=setup, **dict(options))
        function._identity = identity
        kept.append(function)
    return kept[0]
