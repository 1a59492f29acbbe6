"""The slow paths of a call: finding how to call the callee, and boxing a sloppy `this`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from shapeling.objects import feedback as seen
from shapeling.objects.feedback import Site
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.object import JSObject
from shapeling.objects.values import Oddball, Value

from ..errors.exceptions import PendingError, type_error
from ..functions.function_objects import Builtin
from ..operations.conversions import to_object

if TYPE_CHECKING:
    from ..functions.closures import SharedFunctionInfo
    from ..realm import Realm

__stops__ = "anywhere"


class CalleeSite(Site):
    """A call or a `new`. It knows where the callee is written, to say what is not a function."""

    __slots__ = ("complaint", "end", "start")

    def __init__(self, shared: SharedFunctionInfo, start: int, end: int) -> None:
        super().__init__(shared.feedback)
        self.start = start
        self.end = end
        self.complaint = ""

    def call_behavior(self, callee: Value) -> Callable[..., Value]:
        if not isinstance(callee, JSCallable):
            raise self._refusal()
        self.record(seen.OTHER if isinstance(callee, Builtin) else seen.OBJECT)
        return callee.call

    def construct_behavior(self, callee: Value) -> Callable[..., JSObject]:
        if not is_constructor(callee):
            raise self._refusal()
        self.record(seen.OBJECT)
        return callee.construct

    def _refusal(self) -> PendingError:
        if not self.complaint:
            self.complaint = refuse_callee(self.start, self.end).message
        return type_error(self.complaint)


def refuse_callee(start: int, end: int) -> PendingError:
    from ..errors.culprits import describe_bad_callee

    return type_error(describe_bad_callee(start, end))


class ReceiverSite(Site):
    """The `this` of a sloppy function."""

    __slots__ = ("realm",)

    def __init__(self, shared: SharedFunctionInfo) -> None:
        super().__init__(shared.feedback)
        self.realm = shared.realm

    def coerce(self, this: Value) -> JSObject:
        self.record(seen.OBJECT if isinstance(this, JSObject) else seen.OTHER)
        return coerce_receiver(self.realm, this)


def coerce_receiver(realm: Realm, this: Value) -> JSObject:
    return realm.global_object if isinstance(this, Oddball) else to_object(realm, this)
