"""Running a linked graph of modules, with its cycles and top-level awaits.

https://tc39.es/ecma262/#sec-moduleevaluation
"""

from __future__ import annotations

from collections.abc import Generator
from enum import Enum, auto
from itertools import count
from typing import TYPE_CHECKING, Any

from shapeling.objects.values import Value, undefined

from ..coroutines.async_functions import start_async
from ..coroutines.promises import JSPromise, new_promise
from ..errors.error_objects import thrown_value
from ..errors.exceptions import ABRUPT, Throw, type_error

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

_async_orders = count(1)


class Status(Enum):
    LINKED = auto()
    EVALUATING = auto()
    EVALUATING_ASYNC = auto()
    EVALUATED = auto()


class Evaluation:
    """The fields of a Cyclic Module Record that evaluation uses, and its algorithms."""

    def __init__(self, realm: Realm, body: Generator[Any, Any, Any], has_await: bool) -> None:
        self.realm = realm
        self.body = body
        self.has_await = has_await
        self.dependencies: list[Evaluation] = []
        self.status = Status.LINKED
        self.error: Value | None = None
        self.promise: JSPromise | None = None
        self.cycle_root = self
        self.ancestor_index = 0
        self.async_order = 0  # Zero unless it has been put off and has not yet finished.
        self.async_parents: list[Evaluation] = []
        self.pending_dependencies = 0

    @property
    def has_ended(self) -> bool:
        return self.cycle_root.status is Status.EVALUATED

    def evaluate(self) -> JSPromise:
        if self.status is Status.EVALUATING:
            raise type_error("Cannot evaluate a module while it is being evaluated")
        root = self.cycle_root
        # A stop may have come between its end and the settling of its promise.
        if root.promise is None or (self.has_ended and root.promise.state == "pending"):
            root.promise = new_promise(self.realm)
            root._start(root.promise)
        return root.promise

    def _start(self, promise: JSPromise) -> None:
        stack: list[Evaluation] = []
        try:
            self._visit(stack)
        except ABRUPT as error:
            self._fail(stack, thrown_value(self.realm, error))
        except BaseException:  # Such as a time limit. A later import starts afresh.
            self.realm.agent.stop_count += 1
            raise
        else:
            if self.status is Status.EVALUATED:
                promise.resolve(undefined)

    def _fail(self, stack: list[Evaluation], reason: Value) -> None:
        for member in stack:
            member.status = Status.EVALUATED
            member.error = reason
        assert self.promise is not None
        self.promise.reject(reason)

    def _visit(self, stack: list[Evaluation]) -> None:
        """https://tc39.es/ecma262/#sec-innermoduleevaluation"""
        if self.error is not None:
            raise Throw(self.error)
        if self.status is not Status.LINKED:
            return
        self.status = Status.EVALUATING
        self.ancestor_index = index = len(stack)
        stack.append(self)
        for required in self.dependencies:
            required._visit(stack)
            if required.status is Status.EVALUATING:
                self.ancestor_index = min(self.ancestor_index, required.ancestor_index)
            else:
                required = required.cycle_root
                if required.error is not None:
                    raise Throw(required.error)
            if required.async_order:
                self.pending_dependencies += 1
                required.async_parents.append(self)
        if self.pending_dependencies or self.has_await:
            self.async_order = next(_async_orders)
        if not self.pending_dependencies:
            self._execute()
        if self.ancestor_index == index:
            for member in reversed(stack[index:]):  # None has ended until the root has.
                member.status = Status.EVALUATING_ASYNC if member.async_order else Status.EVALUATED
                member.cycle_root = self
            del stack[index:]

    def _execute(self) -> None:
        if self.has_await:
            start_async(self.realm, self.body).subscribe(self)
        else:
            next(self.body, None)

    def _finish(self) -> None:
        self.async_order = 0
        self.status = Status.EVALUATED
        if self.promise is None:
            return
        if self.error is None:
            self.promise.resolve(undefined)
        else:
            self.promise.reject(self.error)

    def _available_ancestors(self) -> list[Evaluation]:
        """https://tc39.es/ecma262/#sec-gather-available-ancestors"""
        available = []
        finished = [self]
        while finished:
            for parent in finished.pop().async_parents:
                if parent.cycle_root.error is None:
                    parent.pending_dependencies -= 1
                    if not parent.pending_dependencies:
                        available.append(parent)
                        if not parent.has_await:
                            finished.append(parent)
        return sorted(available, key=lambda each: each.async_order)

    def on_fulfilled(self, _: Value) -> None:
        """https://tc39.es/ecma262/#sec-async-module-execution-fulfilled"""
        if self.status is Status.EVALUATED:
            return
        self._finish()
        for ancestor in self._available_ancestors():
            if ancestor.status is Status.EVALUATED:
                continue
            try:
                ancestor._execute()
            except ABRUPT as error:
                ancestor.on_rejected(thrown_value(self.realm, error))
            else:
                if not ancestor.has_await:
                    ancestor._finish()

    def on_rejected(self, reason: Value) -> None:
        """https://tc39.es/ecma262/#sec-async-module-execution-rejected"""
        failed = [self]
        while failed:
            module = failed.pop()
            if module.status is not Status.EVALUATED:
                module.error = reason
                module._finish()
                failed += reversed(module.async_parents)
