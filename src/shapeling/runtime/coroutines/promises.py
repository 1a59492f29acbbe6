"""https://tc39.es/ecma262/#sec-promise-abstract-operations

Resolving functions, capabilities and handlers are made only where a script could see them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Protocol

from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.values import Value, undefined

from ..errors.async_frames import AsyncLink
from ..errors.error_objects import JSErrorObject, create_error, thrown_value
from ..errors.exceptions import ABRUPT, Throw, type_error
from ..errors.messages import describe, not_a_constructor
from ..errors.rejections import Origin, capture_origin
from ..functions.function_objects import Builtin

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


class Reaction(Protocol):
    """What waits for a promise. One of the two methods is called, once, as a job."""

    def on_fulfilled(self, value: Value, /) -> object: ...

    def on_rejected(self, reason: Value, /) -> object: ...


class JSPromise(JSObject, AsyncLink):
    """Its methods do not check that it is unresolved: `create_resolving_functions` does."""

    __slots__ = ("origin", "reactions", "realm", "result", "state")

    origin: Origin  # Unset until a reason that is no Error reaches it, or a promise before it.
    reactions: list[tuple[Reaction, object]] | None  # With the agent's caller for each.
    realm: Realm
    result: Value
    state: Literal["pending", "fulfilled", "rejected"]

    def initialize(self, realm: Realm) -> None:
        self.realm = realm
        self.state = "pending"
        self.result = undefined
        self.reactions = None

    def next_link(self) -> object:
        reactions = self.reactions
        return reactions[0][0] if reactions is not None and len(reactions) == 1 else None

    def subscribe(self, reaction: Reaction) -> None:
        """https://tc39.es/ecma262/#sec-performpromisethen"""
        state = self.state
        if state == "fulfilled":
            self.realm.agent.jobs.append((reaction.on_fulfilled, self.result))
        elif state == "rejected":
            if (origin := self.origin_for(self.result)) is not None:
                _pass_on(origin, reaction)
            agent = self.realm.agent
            agent.unhandled_rejections.pop(self, None)
            agent.jobs.append((reaction.on_rejected, self.result))
            if agent.on_rejection_handled is not None:
                agent.on_rejection_handled(self)
        elif self.reactions is None:
            self.reactions = [(reaction, self.realm.agent.caller)]
        else:
            self.reactions.append((reaction, self.realm.agent.caller))

    def resolve(self, value: Value) -> None:
        """https://tc39.es/ecma262/#sec-promise-resolve-functions"""
        if isinstance(value, JSObject) and self._follow(value):
            return
        self.state = "fulfilled"
        self.result = value
        agent = self.realm.agent
        if self in agent.watched_promises:
            agent.settled_promises += (self,)
        reactions = self.reactions
        if reactions is not None:
            self.reactions = None
            for reaction, caller in reactions:
                if caller is agent.caller:
                    agent.jobs.append((reaction.on_fulfilled, value))
                else:
                    agent.enqueue_for(caller, reaction.on_fulfilled, value)

    def reject(self, reason: Value) -> None:
        """https://tc39.es/ecma262/#sec-rejectpromise"""
        if not isinstance(reason, JSErrorObject):
            try:
                self._note_origin(reason)
            except RecursionError:
                pass  # The rejection itself must not be lost.
        self.state = "rejected"
        self.result = reason
        agent = self.realm.agent
        if self in agent.watched_promises:
            agent.settled_promises += (self,)
        reactions = self.reactions
        if reactions is None:
            agent.unhandled_rejections[self] = agent.caller
            return
        self.reactions = None
        for reaction, caller in reactions:
            if caller is agent.caller:
                agent.jobs.append((reaction.on_rejected, reason))
            else:
                agent.enqueue_for(caller, reaction.on_rejected, reason)

    # As a reaction, a promise takes on the outcome of the one that it waits for.
    on_fulfilled = resolve
    on_rejected = reject

    def origin_for(self, reason: Value) -> Origin | None:
        """Where that reason was thrown, or given to `reject`, if it has come this way."""
        origin: Origin | None = getattr(self, "origin", None)
        return origin if origin is not None and origin.reason is reason else None

    def _note_origin(self, reason: Value) -> None:
        origin = self.origin = self.origin_for(reason) or capture_origin(reason)
        for reaction, _ in self.reactions or ():
            _pass_on(origin, reaction)

    def _follow(self, value: JSObject) -> bool:
        """False if the value is no thenable, and so simply fulfils this promise."""
        realm = self.realm
        if value is self:
            message = f"Chaining cycle detected for promise {describe(self)}"
            self.reject(create_error(realm, "TypeError", message))
            return True
        if type(value) is realm.data.get(JSPromise) and realm.protectors.promise_then:
            then: Value = realm.intrinsics["Promise.prototype.then"]
        else:
            try:
                then = value.get("then")
            except ABRUPT as error:
                self.reject(thrown_value(realm, error))
                return True
            if not isinstance(then, JSCallable):
                return False
        realm.agent.jobs.append((self._resolve_thenable_job, (value, then)))
        return True

    def _resolve_thenable_job(self, job: tuple[JSObject, JSCallable]) -> None:
        """https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob"""
        thenable, then = job
        realm = self.realm
        if (
            isinstance(thenable, JSPromise)
            and has_original_species(realm, thenable)
            and then is realm.intrinsics["Promise.prototype.then"]
        ):
            thenable.subscribe(self)
            return
        resolve, reject = create_resolving_functions(getattr(then, "realm", realm), self)
        try:
            then.call(then, thenable, resolve, reject)
        except ABRUPT as error:
            reject.call(reject, undefined, thrown_value(realm, error))


def _pass_on(origin: Origin, link: object) -> None:
    """Tell the promise that a reaction settles, in case it is rejected for the same reason."""
    if isinstance(link, AsyncLink) and not isinstance(link, JSPromise):
        link = link.next_link()
    if isinstance(link, JSPromise) and link.state == "pending":
        link.origin = link.origin_for(origin.reason) or origin


def new_promise(realm: Realm) -> JSPromise:
    try:
        promise: JSPromise = realm.data[JSPromise]()
    except KeyError:
        realm.data[JSPromise] = instance_class(JSPromise, realm.intrinsics["Promise.prototype"])
        return new_promise(realm)
    promise.elements = ()
    promise.realm = realm
    promise.state = "pending"
    promise.result = undefined
    promise.reactions = None
    return promise


def rejected_promise(realm: Realm, reason: Value) -> JSPromise:
    promise = new_promise(realm)
    promise.reject(reason)
    return promise


def has_original_species(realm: Realm, value: Value) -> bool:
    """Whether it is a promise whose constructor and species are known to be this realm's."""
    return type(value) is realm.data.get(JSPromise) and realm.protectors.promise_species


class _Resolution:
    """What a pair of resolving functions share: their promise, until either has been called."""

    __slots__ = ("promise",)
    promise: JSPromise | None

    def resolve(self, callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
        promise, self.promise = self.promise, None
        if promise is not None:
            promise.resolve(value)
        return undefined

    def reject(self, callee: Builtin, this: Value, reason: Value = undefined, *_: Value) -> Value:
        promise, self.promise = self.promise, None
        if promise is not None:
            promise.reject(reason)
        return undefined


def create_resolving_functions(realm: Realm, promise: JSPromise) -> tuple[Builtin, Builtin]:
    """https://tc39.es/ecma262/#sec-createresolvingfunctions"""
    shared = _Resolution()
    shared.promise = promise
    return realm.create_function(shared.resolve, "", 1), realm.create_function(shared.reject, "", 1)


def _settled_by(function: Value) -> JSPromise | None:
    """If it is a resolving function that has not been called, its promise."""
    shared = getattr(function.call, "__self__", None) if isinstance(function, Builtin) else None
    return shared.promise if isinstance(shared, _Resolution) else None


class PromiseCapability:
    """https://tc39.es/ecma262/#sec-promisecapability-records"""

    __slots__ = ("promise", "reject_function", "resolve_function")

    def __init__(self, promise: JSObject, resolve: JSCallable, reject: JSCallable) -> None:
        self.promise = promise
        self.resolve_function = resolve
        self.reject_function = reject

    def resolve(self, value: Value) -> Value:
        function = self.resolve_function
        return function.call(function, undefined, value)

    def reject(self, reason: Value) -> Value:
        function = self.reject_function
        return function.call(function, undefined, reason)


def new_promise_capability(realm: Realm, constructor: Value) -> PromiseCapability:
    """https://tc39.es/ecma262/#sec-newpromisecapability"""
    if constructor is realm.intrinsics["Promise"]:
        native = new_promise(realm)
        return PromiseCapability(native, *create_resolving_functions(realm, native))
    if not is_constructor(constructor):
        raise not_a_constructor(constructor)
    functions: list[Value] = [undefined, undefined]

    def executor(
        callee: Builtin,
        this: Value,
        resolve: Value = undefined,
        reject: Value = undefined,
        *_: Value,
    ) -> Value:
        if functions != [undefined, undefined]:
            raise type_error(
                "Promise executor has already been invoked with non-undefined arguments"
            )
        functions[:] = resolve, reject
        return undefined

    promise = constructor.construct(
        constructor, constructor, realm.create_function(executor, "", 2)
    )
    resolve, reject = functions
    if not (isinstance(resolve, JSCallable) and isinstance(reject, JSCallable)):
        raise type_error("Promise resolve or reject function is not callable")
    return PromiseCapability(promise, resolve, reject)


def to_native_promise(realm: Realm, value: Value) -> JSPromise:
    """PromiseResolve with this realm's Promise."""
    if isinstance(value, JSPromise) and (
        has_original_species(realm, value)
        or value.get("constructor") is realm.intrinsics["Promise"]
    ):
        return value
    promise = new_promise(realm)
    promise.resolve(value)
    return promise


def promise_resolve(realm: Realm, constructor: JSObject, value: Value) -> JSObject:
    """https://tc39.es/ecma262/#sec-promise-resolve"""
    if constructor is realm.intrinsics["Promise"]:
        return to_native_promise(realm, value)
    if isinstance(value, JSPromise) and value.get("constructor") is constructor:
        return value
    capability = new_promise_capability(realm, constructor)
    capability.resolve(value)
    return capability.promise


def try_await(realm: Realm, value: Value, reaction: Reaction) -> Throw | None:
    """https://tc39.es/ecma262/#await

    If a promise's `constructor` getter throws, nothing waits, and that is returned.
    """
    if not isinstance(value, JSObject):
        realm.agent.jobs.append((reaction.on_fulfilled, value))
    elif type(value) is realm.data.get(JSPromise) and realm.protectors.promise_species:
        value.subscribe(reaction)  # type: ignore[attr-defined]
    else:
        try:
            to_native_promise(realm, value).subscribe(reaction)
        except ABRUPT as error:
            return Throw(thrown_value(realm, error))
    return None


class ThenReaction(AsyncLink):
    """A script's two handlers, either of which may be no function, and the derived promise.

    https://tc39.es/ecma262/#sec-newpromisereactionjob
    """

    __slots__ = ("derived", "fulfill_handler", "realm", "reject_handler")

    def __init__(
        self,
        realm: Realm,
        fulfill_handler: Value,
        reject_handler: Value,
        derived: JSPromise | PromiseCapability,
    ) -> None:
        self.realm = realm
        self.fulfill_handler = fulfill_handler
        self.reject_handler = reject_handler
        self.derived = derived

    def next_link(self) -> object:
        derived = self.derived
        promise = derived.promise if isinstance(derived, PromiseCapability) else derived
        return _settled_by(self.fulfill_handler) or promise

    def on_fulfilled(self, value: Value) -> None:
        handler = self.fulfill_handler
        if isinstance(handler, JSCallable):
            try:
                value = handler.call(handler, undefined, value)
            except ABRUPT as error:
                self.derived.reject(thrown_value(self.realm, error))
                return
        self.derived.resolve(value)

    def on_rejected(self, reason: Value) -> None:
        if isinstance(self.reject_handler, JSCallable):
            self.fulfill_handler = self.reject_handler
            self.on_fulfilled(reason)
        else:
            self.derived.reject(reason)
