"""https://tc39.es/ecma262/#sec-properties-of-the-promise-prototype-object"""

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.promises import (
    JSPromise,
    ThenReaction,
    has_original_species,
    new_promise,
    new_promise_capability,
    promise_resolve,
)
from shapeling.runtime.errors.exceptions import Throw, type_error
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.objects import invoke, species_constructor

__stops__ = "anywhere"

promise_prototype = Intrinsic("Promise.prototype")
promise_prototype.to_string_tag("Promise")
promise_prototype.protect("promise_species", "constructor")
promise_prototype.protect("promise_then", "then")


@promise_prototype.method("then", length=2)
def then(
    callee: Builtin,
    this: Value,
    on_fulfilled: Value = undefined,
    on_rejected: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-promise.prototype.then"""
    if not isinstance(this, JSPromise):
        raise incompatible_receiver("Promise.prototype.then", this)
    realm = callee.realm
    if not has_original_species(realm, this):
        original = realm.intrinsics["Promise"]
        constructor = species_constructor(this, original)
        if constructor is not original:
            capability = new_promise_capability(realm, constructor)
            this.subscribe(ThenReaction(realm, on_fulfilled, on_rejected, capability))
            return capability.promise
    derived = new_promise(realm)
    this.subscribe(ThenReaction(realm, on_fulfilled, on_rejected, derived))
    return derived


@promise_prototype.method("catch", length=1)
def catch(callee: Builtin, this: Value, on_rejected: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.prototype.catch"""
    return invoke(callee.realm, this, "then", undefined, on_rejected)


@promise_prototype.method("finally", length=1)
def finally_(callee: Builtin, this: Value, on_finally: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-promise.prototype.finally"""
    if not isinstance(this, JSObject):
        raise type_error("Promise.prototype.finally called on non-object")
    realm = callee.realm
    constructor = species_constructor(this, realm.intrinsics["Promise"])
    if not isinstance(on_finally, JSCallable):
        return invoke(realm, this, "then", on_finally, on_finally)

    def handler(is_rejection: bool) -> Builtin:
        def run(callee: Builtin, this: Value, outcome: Value = undefined, *_: Value) -> Value:
            def restore(callee: Builtin, *_: Value) -> Value:
                if is_rejection:
                    raise Throw(outcome)
                return outcome

            promise = promise_resolve(realm, constructor, on_finally.call(on_finally, undefined))
            return invoke(realm, promise, "then", realm.create_function(restore))

        return realm.create_function(run, "", 1)

    return invoke(realm, this, "then", handler(False), handler(True))
