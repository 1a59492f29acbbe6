"""https://webassembly.github.io/spec/js-api/#tags"""

from __future__ import annotations

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.iteration import iterable_to_list
from shapeling.runtime.realm import Realm
from shapeling.wasm.binary.types import EXTERNREF, FunctionType
from shapeling.wasm.execution.exceptions import Tag, Thrown

from .interfaces import Call, Interface, JSWasmObject, associate

__stops__ = "anywhere"

tag_interface = Interface("Tag", Tag)
exception_interface = Interface("Exception", Thrown, length=2)
js_tag_object = Intrinsic("WebAssembly.JSTag", tag_interface.prototype.name, JSWasmObject)


@tag_interface.construct
def construct_tag(call: Call, type: Value = undefined, *_: Value) -> Tag:
    parameters = call.descriptor(type).get("parameters")
    if not isinstance(parameters, JSObject):
        raise call.type_error("Property 'parameters' must be a list of types")
    listed = iterable_to_list(call.realm, parameters)
    return Tag(FunctionType(bytes([call.value_type(each, "A parameter") for each in listed]), b""))


@js_tag_object.setup
def _make_js_tag(realm: Realm, wrapper: JSWasmObject) -> None:
    associate(wrapper, Tag(FunctionType(bytes([EXTERNREF]), b"")))


def js_tag(realm: Realm) -> Tag:
    """The tag of whatever JavaScript throws."""
    return realm.intrinsics[js_tag_object.name].wrapped  # type: ignore[attr-defined, no-any-return]
