"""https://tc39.es/ecma262/#sec-proxy-objects"""

from __future__ import annotations

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.exotics.proxies import proxy_create
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor

__stops__ = "anywhere"

proxy_constructor = Constructor("Proxy", length=2, instances=None)


@proxy_constructor.construct
def construct_proxy(
    callee: Builtin,
    new_target: JSCallable,
    target: Value = undefined,
    handler: Value = undefined,
    *_: Value,
) -> JSObject:
    """https://tc39.es/ecma262/#sec-proxy-target-handler"""
    return proxy_create(callee.realm, target, handler)


@proxy_constructor.method("revocable", length=2)
def revocable(
    callee: Builtin, this: Value, target: Value = undefined, handler: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-proxy.revocable"""
    realm = callee.realm
    proxy = proxy_create(realm, target, handler)

    def revoke(callee: Builtin, this: Value, *_: Value) -> Value:
        proxy.target = proxy.handler = None
        return undefined

    return realm.create_literal(("proxy", "revoke"), (proxy, realm.create_function(revoke)))
