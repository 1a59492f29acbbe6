"""https://w3c.github.io/webcrypto/#crypto-interface. Its random values load no JavaScript."""

from __future__ import annotations

import os
from typing import Final

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.objects import construct

from ..errors import invalid_this
from ..registry import host_global, library_module
from .dom_exception import dom_exception
from .interfaces import Interface

__stops__ = "anywhere"

MAX_RANDOM_BYTES: Final = 65536

interface = Interface("Crypto", 0, JSObject)
Intrinsic("crypto", interface.name)


def _expect_crypto(callee: Builtin, this: Value) -> None:
    if this is not callee.realm.intrinsics["crypto"]:
        raise invalid_this(callee.realm, "Crypto")


@interface.getter("subtle")
def subtle(callee: Builtin, this: Value = undefined, *_: Value) -> Value:
    _expect_crypto(callee, this)
    return library_module(callee.realm, "web/crypto/subtle").get("subtle")


@interface.method("getRandomValues", length=1)
def get_random_values(callee: Builtin, this: Value, array: Value = undefined, *_: Value) -> Value:
    _expect_crypto(callee, this)
    if not isinstance(array, JSTypedArray) or array.kind.is_float:
        message = "The data argument must be an integer-type TypedArray"
        raise dom_exception(callee.realm, "TypeMismatchError", message)
    size = array.items.nbytes
    if size > MAX_RANDOM_BYTES:
        message = f"The requested length exceeds {MAX_RANDOM_BYTES:,} bytes"
        error_class = host_global(callee.realm, "QuotaExceededError")
        raise Throw(construct(error_class, message))
    if size:
        array.items.cast("B")[:] = os.urandom(size)
    return array


@interface.method("randomUUID", length=0)
def random_uuid(callee: Builtin, this: Value = undefined, *_: Value) -> Value:
    from uuid import uuid4

    _expect_crypto(callee, this)
    return str(uuid4())
