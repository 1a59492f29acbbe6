"""`Promise.all`, `allSettled`, `any` and `race`: one loop, and what each does with an outcome."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from shapeling.objects.function import JSCallable
from shapeling.objects.named import add_named
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.promises import (
    has_original_species,
    new_promise_capability,
    to_native_promise,
)
from shapeling.runtime.errors.async_frames import AsyncLink
from shapeling.runtime.errors.call_sites import CallSite, CombinatorCallSite
from shapeling.runtime.errors.error_objects import create_error, thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT, Throw, type_error
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.iteration import iterate
from shapeling.runtime.operations.objects import invoke
from shapeling.runtime.realm import Realm

from .constructor import promise_constructor, require_object_receiver

__stops__ = "anywhere"


class Combinator:
    """Outcomes of the kinds that it collects go in a list; any other settles its promise."""

    collects_values: ClassVar[bool] = False
    collects_reasons: ClassVar[bool] = False

    def __init__(self, callee: Builtin, this: Value) -> None:
        self.callee = callee
        self.realm = callee.realm
        self.constructor = require_object_receiver(this, f"Promise.{callee.name}")
        self.capability = new_promise_capability(self.realm, self.constructor)
        self.outcomes: list[Value | None] = []
        self.remaining = 1  # The iteration counts as one.

    def run(self, iterable: Value) -> Value:
        try:
            self._subscribe_to_each(iterable)
            self.remaining -= 1
            if not self.remaining:
                self.complete_at_once()
        except ABRUPT as error:
            self.capability.reject(thrown_value(self.realm, error))
        return self.capability.promise

    def _subscribe_to_each(self, iterable: Value) -> None:
        realm, constructor = self.realm, self.constructor
        resolve = constructor.get("resolve")
        if not isinstance(resolve, JSCallable):
            raise type_error("resolve is not a function")
        is_native = (
            constructor is realm.intrinsics["Promise"]
            and resolve is realm.intrinsics["Promise.resolve"]
        )
        with iterate(realm, iterable) as record:
            while (value := record.step()) is not None:
                if is_native:
                    promise = value = to_native_promise(realm, value)
                    if realm.protectors.promise_then and has_original_species(realm, promise):
                        promise.subscribe(Element(self))
                        continue
                else:
                    value = resolve.call(resolve, constructor, value)
                invoke(realm, value, "then", *Element(self).handlers())

    def record(self, index: int, outcome: Value, is_rejection: bool) -> Value:
        if self.outcomes[index] is not None:
            return undefined
        self.outcomes[index] = outcome
        self.remaining -= 1
        return undefined if self.remaining else self.complete()

    def complete(self) -> Value:
        """Every outcome is in."""
        return self.capability.resolve(self.realm.create_array(self.outcomes[:]))

    def complete_at_once(self) -> None:
        """Every outcome was in by the end of the iteration."""
        self.complete()


class Element(AsyncLink):
    """The reaction to one of a combinator's promises."""

    __slots__ = ("combinator", "index")

    def __init__(self, combinator: Combinator) -> None:
        self.combinator = combinator
        self.index = len(combinator.outcomes)
        combinator.outcomes.append(None)
        combinator.remaining += 1

    def next_link(self) -> object:
        return self.combinator.capability.promise

    def async_site(self) -> CallSite | None:
        combinator = self.combinator
        if isinstance(combinator, Race):
            return None
        return CombinatorCallSite(combinator.callee, combinator.constructor, self.index)

    def on_fulfilled(self, value: Value) -> Value:
        combinator = self.combinator
        if combinator.collects_values:
            return combinator.record(self.index, value, False)
        return combinator.capability.resolve(value)

    def on_rejected(self, reason: Value) -> Value:
        combinator = self.combinator
        if combinator.collects_reasons:
            return combinator.record(self.index, reason, True)
        return combinator.capability.reject(reason)

    def handlers(self) -> tuple[JSCallable, JSCallable]:
        """The same, as the two functions to give to a script's `then`."""
        combinator = self.combinator
        resolve = combinator.capability.resolve_function
        reject = combinator.capability.reject_function
        if combinator.collects_values:
            resolve = _expose(combinator.realm, self.on_fulfilled)
        if combinator.collects_reasons:
            reject = _expose(combinator.realm, self.on_rejected)
        return resolve, reject


def _expose(realm: Realm, react: Callable[[Value], Value]) -> Builtin:
    def handler(callee: Builtin, this: Value, outcome: Value = undefined, *_: Value) -> Value:
        return react(outcome)

    return realm.create_function(handler, "", 1)


class All(Combinator):
    collects_values = True


class AllSettled(Combinator):
    collects_values = collects_reasons = True

    def record(self, index: int, outcome: Value, is_rejection: bool) -> Value:
        status, key = ("rejected", "reason") if is_rejection else ("fulfilled", "value")
        result = self.realm.create_literal(("status", key), (status, outcome))
        return super().record(index, result, is_rejection)


class FirstFulfilled(Combinator):
    collects_reasons = True

    def _aggregate_error(self) -> Value:
        error = create_error(self.realm, "AggregateError", "All promises were rejected")
        add_named(error, "errors", self.realm.create_array(self.outcomes[:]), DONT_ENUM)
        return error

    def complete(self) -> Value:
        return self.capability.reject(self._aggregate_error())

    def complete_at_once(self) -> None:
        raise Throw(self._aggregate_error())


class Race(Combinator):
    def complete_at_once(self) -> None:
        """A race with no entrants never ends."""


@promise_constructor.method("all", length=1)
def all_(callee: Builtin, this: Value, iterable: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.all"""
    return All(callee, this).run(iterable)


@promise_constructor.method("allSettled", length=1)
def all_settled(callee: Builtin, this: Value, iterable: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.allsettled"""
    return AllSettled(callee, this).run(iterable)


@promise_constructor.method("any", length=1)
def any_(callee: Builtin, this: Value, iterable: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.any"""
    return FirstFulfilled(callee, this).run(iterable)


@promise_constructor.method("race", length=1)
def race(callee: Builtin, this: Value, iterable: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.race"""
    return Race(callee, this).run(iterable)
