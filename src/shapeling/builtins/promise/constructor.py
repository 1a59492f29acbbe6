"""https://tc39.es/ecma262/#sec-promise-constructor"""

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.promises import (
    JSPromise,
    create_resolving_functions,
    new_promise,
    new_promise_capability,
    promise_resolve,
    rejected_promise,
)
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor
from shapeling.runtime.operations.objects import (
    call_with,
    ordinary_create_from_constructor,
    require_callable,
)

from .prototype import promise_prototype

__stops__ = "anywhere"

promise_constructor = Constructor("Promise", length=1, instances=promise_prototype)
promise_constructor.species()
promise_constructor.protect("promise_species", symbols.species)


def require_object_receiver(this: Value, method: str) -> JSObject:
    if isinstance(this, JSObject):
        return this
    raise type_error(f"{method} called on non-object")


@promise_constructor.call
def call_promise(callee: Builtin, *_: Value) -> Value:
    raise type_error("Promise constructor cannot be invoked without 'new'")


@promise_constructor.construct
def construct_promise(
    callee: Builtin, new_target: JSCallable, executor: Value = undefined, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-promise-executor"""
    if not isinstance(executor, JSCallable):
        raise type_error(f"Promise resolver {describe(executor)} is not a function")
    realm = callee.realm
    if new_target is callee:
        promise = new_promise(realm)
    else:
        promise = ordinary_create_from_constructor(JSPromise, new_target, "Promise.prototype")
        promise.initialize(realm)
    resolve, reject = create_resolving_functions(realm, promise)
    try:
        executor.call(executor, undefined, resolve, reject)
    except ABRUPT as error:
        reject.call(reject, undefined, thrown_value(realm, error))
    return promise


@promise_constructor.method("resolve", length=1)
def resolve(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.resolve"""
    return promise_resolve(callee.realm, require_object_receiver(this, "PromiseResolve"), value)


@promise_constructor.method("reject", length=1)
def reject(callee: Builtin, this: Value, reason: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.reject"""
    realm = callee.realm
    if this is realm.intrinsics["Promise"]:
        return rejected_promise(realm, reason)
    capability = new_promise_capability(realm, require_object_receiver(this, "PromiseReject"))
    capability.reject(reason)
    return capability.promise


@promise_constructor.method("withResolvers", length=0)
def with_resolvers(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.withResolvers"""
    realm = callee.realm
    constructor = require_object_receiver(this, "Promise.withResolvers")
    capability = new_promise_capability(realm, constructor)
    values = (capability.promise, capability.resolve_function, capability.reject_function)
    return realm.create_literal(("promise", "resolve", "reject"), values)


@promise_constructor.method("try", length=1)
def try_(callee: Builtin, this: Value, callback: Value = undefined, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.try"""
    realm = callee.realm
    capability = new_promise_capability(realm, require_object_receiver(this, "Promise.try"))
    try:
        value = call_with(require_callable(callback), undefined, arguments)
    except ABRUPT as error:
        capability.reject(thrown_value(realm, error))
    else:
        capability.resolve(value)
    return capability.promise
