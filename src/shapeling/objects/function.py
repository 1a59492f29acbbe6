"""Callable objects and the calling convention."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from .object import JSObject
from .values import Value

if TYPE_CHECKING:
    from typing import TypeGuard

__stops__ = "anywhere"

CallBehavior: TypeAlias = Callable[..., Value]
ConstructBehavior: TypeAlias = Callable[..., JSObject]


class JSCallable(JSObject):
    """An object with [[Call]]. Both slots hold plain Python functions that take any arguments:

        f.call(f, this, *arguments)
        f.construct(f, new_target, *arguments)

    `construct` is left unset unless it is a constructor.
    """

    __slots__ = ("call", "construct")
    class_name = "Function"

    call: CallBehavior
    construct: ConstructBehavior

    def function_realm(self) -> Any:
        """https://tc39.es/ecma262/#sec-getfunctionrealm"""
        raise NotImplementedError


def is_constructor(value: Value) -> TypeGuard[JSCallable]:
    """https://tc39.es/ecma262/#sec-isconstructor"""
    return hasattr(value, "construct")
