"""The slot of a call or a `new`, which records its targets."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from shapeling.objects.annex import AllocationSite
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.runtime.functions.function_objects import Builtin, JSFunction
from shapeling.runtime.sites.calls import CalleeSite

from .allocations import allocate_at
from .inline_caches import CallCache
from .recorders import Recorder

if TYPE_CHECKING:
    from shapeling.runtime.functions.closures import SharedFunctionInfo

__stops__ = "anywhere"


class CallRecorder(Recorder):
    __slots__ = ("allocation_site", "site")
    kind = "Call"
    cache: CallCache

    def __init__(self, shared: SharedFunctionInfo, offset: int, site: CalleeSite) -> None:
        super().__init__(shared, site.start, site.end)
        self.site = site
        self.cache = CallCache()
        self.allocation_site = AllocationSite()

    def call_behavior(self, callee: Value) -> Callable[..., Value]:
        self._observe(callee)
        return self.site.call_behavior(callee)

    def construct_behavior(self, callee: Value) -> Callable[..., JSObject]:
        self._observe(callee)
        construct = self.site.construct_behavior(callee)
        if callee is not self.shared.realm.intrinsics["Array"]:
            return construct
        return lambda *arguments: allocate_at(self.allocation_site, construct(*arguments))

    def _observe(self, callee: Value) -> None:
        if isinstance(callee, JSCallable):
            self.count += 1
            self.cache.update(callee, _body_of(callee))
            if (listener := self.listener) is not None:
                listener.called(self, callee)


def _body_of(callee: JSCallable) -> object:
    """A built-in with no name, such as a promise's `resolve`, is one closure of many."""
    if isinstance(callee, Builtin) and not callee.name:
        return getattr(callee.call, "__code__", callee)
    return callee.shared if isinstance(callee, JSFunction) else callee
