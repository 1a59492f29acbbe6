"""https://tc39.es/proposal-explicit-resource-management/#sec-disposablestack-objects"""

from __future__ import annotations

from functools import partial
from typing import ClassVar, TypeVar

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.async_functions import Awaiting, start_async
from shapeling.runtime.errors.exceptions import reference_error
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.disposal import DisposeCapability
from shapeling.runtime.operations.objects import (
    call,
    ordinary_create_from_constructor,
    require_callable,
)

__stops__ = "anywhere"

S = TypeVar("S", bound="ResourceStack")


class ResourceStack(JSObject):
    __slots__ = ("capability",)
    type_name: ClassVar[str]
    is_async: ClassVar[bool]

    capability: DisposeCapability | None  # None once it is disposed.

    @classmethod
    def require(cls: type[S], callee: Builtin, this: Value) -> S:
        if isinstance(this, cls):
            return this
        raise incompatible_receiver(f"{cls.type_name}.prototype.{callee.name}", this)

    def require_pending(self, callee: Builtin) -> DisposeCapability:
        if self.capability is None:
            name = self.type_name
            raise reference_error(
                f"Cannot call {name}.prototype.{callee.name} on an already-disposed {name}"
            )
        return self.capability

    def take_resources(self) -> DisposeCapability:
        capability, self.capability = self.capability, None
        return capability or DisposeCapability()


class JSDisposableStack(ResourceStack):
    __slots__ = ()
    type_name = "DisposableStack"
    is_async = False


class JSAsyncDisposableStack(ResourceStack):
    __slots__ = ()
    type_name = "AsyncDisposableStack"
    is_async = True


def _declare(kind: type[ResourceStack]) -> Intrinsic:
    """Declares all that the two classes share, and returns the prototype."""
    prototype = Intrinsic(f"{kind.type_name}.prototype")
    constructor = Constructor(kind.type_name, length=0, instances=prototype)
    prototype.to_string_tag(kind.type_name)

    @constructor.construct
    def construct(callee: Builtin, new_target: JSCallable, *_: Value) -> JSObject:
        stack = ordinary_create_from_constructor(kind, new_target, prototype.name)
        stack.capability = DisposeCapability()
        return stack

    @prototype.getter("disposed")
    def disposed(callee: Builtin, this: Value, *_: Value) -> Value:
        return kind.require(callee, this).capability is None

    @prototype.method("use", length=1)
    def use(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
        kind.require(callee, this).require_pending(callee).add(callee.realm, value, kind.is_async)
        return value

    @prototype.method("adopt", length=2)
    def adopt(
        callee: Builtin,
        this: Value,
        value: Value = undefined,
        on_dispose: Value = undefined,
        *_: Value,
    ) -> Value:
        capability = kind.require(callee, this).require_pending(callee)
        capability.defer(
            partial(call, require_callable(on_dispose), undefined, value), kind.is_async
        )
        return value

    @prototype.method("defer", length=1)
    def defer(callee: Builtin, this: Value, on_dispose: Value = undefined, *_: Value) -> Value:
        capability = kind.require(callee, this).require_pending(callee)
        capability.defer(partial(call, require_callable(on_dispose), undefined), kind.is_async)
        return undefined

    @prototype.method("move", length=0)
    def move(callee: Builtin, this: Value, *_: Value) -> Value:
        stack = kind.require(callee, this)
        stack.require_pending(callee)
        moved = allocate(kind, callee.realm.intrinsics[prototype.name])
        moved.capability = stack.take_resources()
        return moved

    return prototype


stack_prototype = _declare(JSDisposableStack)
stack_prototype.reference(symbols.dispose, "DisposableStack.prototype.dispose")
async_stack_prototype = _declare(JSAsyncDisposableStack)
async_stack_prototype.reference(
    symbols.async_dispose, "AsyncDisposableStack.prototype.disposeAsync"
)


@stack_prototype.method("dispose", length=0)
def dispose(callee: Builtin, this: Value, *_: Value) -> Value:
    JSDisposableStack.require(callee, this).take_resources().dispose(callee.realm, None)
    return undefined


@async_stack_prototype.method("disposeAsync", length=0)
def dispose_async(callee: Builtin, this: Value, *_: Value) -> Value:
    def run() -> Awaiting[None]:
        capability = JSAsyncDisposableStack.require(callee, this).take_resources()
        yield from capability.dispose_async(callee.realm, None)

    return start_async(callee.realm, run())
