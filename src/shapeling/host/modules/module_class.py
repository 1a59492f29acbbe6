"""https://nodejs.org/api/module.html: the members of `Module` that take part in `require`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.stack_traces import hidden_from_traces
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.modules import module_loader
from shapeling.runtime.operations.conversions import to_boolean, to_string
from shapeling.runtime.operations.objects import invoke, ordinary_create_from_constructor
from shapeling.unicode.utf16 import from_utf16

from ..errors import coded_error, invalid_argument, string_argument

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

    from .commonjs import CommonJS

__stops__ = "anywhere"

prototype = Intrinsic("Module.prototype")
constructor = Constructor("Module", 0, prototype)
handlers = Intrinsic("ModuleExtensions", prototype=None)

constructor.member("_cache", lambda realm: realm.object_create(None), NONE)
constructor.reference("_extensions", handlers.name, NONE)


def commonjs_of(realm: Realm) -> CommonJS:
    return module_loader(realm).commonjs  # type: ignore[attr-defined, no-any-return]


def _module(callee: Builtin, value: Value) -> JSObject:
    if not isinstance(value, JSObject):
        raise invalid_argument(callee.realm, "module", "an instance of Module", value)
    return value


@constructor.construct
def construct_module(
    callee: Builtin,
    new_target: JSCallable,
    id: Value = undefined,
    parent: Value = undefined,
    *_: Value,
) -> JSObject:
    module = ordinary_create_from_constructor(JSObject, new_target, prototype.name)
    commonjs_of(callee.realm).initialize(module, "" if id is undefined else to_string(id), parent)
    return module


@constructor.method("_load", length=3, attributes=NONE)
@hidden_from_traces
def load(
    callee: Builtin,
    this: Value,
    request: Value = undefined,
    parent: Value = undefined,
    is_main: Value = False,
    *_: Value,
) -> Value:
    return commonjs_of(callee.realm).load(to_string(request), parent, to_boolean(is_main))


@constructor.method("_resolveFilename", length=4, attributes=NONE)
@hidden_from_traces
def resolve_filename(
    callee: Builtin,
    this: Value,
    request: Value = undefined,
    parent: Value = undefined,
    is_main: Value = False,
    options: Value = undefined,
    *_: Value,
) -> Value:
    return commonjs_of(callee.realm).resolve(to_string(request), parent, options)


@constructor.method("_resolveLookupPaths", length=2, attributes=NONE)
def resolve_lookup_paths(
    callee: Builtin, this: Value, request: Value = undefined, parent: Value = undefined, *_: Value
) -> Value:
    return commonjs_of(callee.realm).lookup_paths(to_string(request), parent)


@constructor.method("_nodeModulePaths", length=1, attributes=NONE)
def node_module_paths(callee: Builtin, this: Value, folder: Value = undefined, *_: Value) -> Value:
    return commonjs_of(callee.realm).package_folders(from_utf16(to_string(folder)))


@constructor.method("createRequire", length=1, attributes=NONE)
def create_require(callee: Builtin, this: Value, place: Value = undefined, *_: Value) -> Value:
    """https://nodejs.org/api/module.html#modulecreaterequirefilename"""
    commonjs = commonjs_of(callee.realm)
    filename = commonjs.loader.filename_for(place)
    module = construct_module(callee, callee.realm.intrinsics["Module"], filename)  # type: ignore[arg-type]
    commonjs.place(module, filename)
    return commonjs.create_require(module)


@prototype.method("require", length=1, attributes=NONE)
@hidden_from_traces
def require(callee: Builtin, this: Value, id: Value = undefined, *_: Value) -> Value:
    realm = callee.realm
    if not (request := string_argument(realm, "id", id)):
        message = "The argument 'id' must be a non-empty string. Received ''"
        raise coded_error(realm, "TypeError", "ERR_INVALID_ARG_VALUE", message)
    return invoke(realm, realm.intrinsics["Module"], "_load", request, this, False)


@prototype.method("load", length=1, attributes=NONE)
@hidden_from_traces
def run(callee: Builtin, this: Value, filename: Value = undefined, *_: Value) -> Value:
    commonjs_of(callee.realm).run(_module(callee, this), to_string(filename))
    return undefined


@prototype.method("_compile", length=2, attributes=NONE)
@hidden_from_traces
def compile(
    callee: Builtin, this: Value, text: Value = undefined, filename: Value = undefined, *_: Value
) -> Value:
    name = "" if filename is undefined else to_string(filename)
    return commonjs_of(callee.realm).compile(_module(callee, this), to_string(text), name)


@handlers.method(".js", length=2, attributes=NONE)
@hidden_from_traces
def run_javascript(
    callee: Builtin, this: Value, module: Value = undefined, filename: Value = undefined, *_: Value
) -> Value:
    text = commonjs_of(callee.realm).loader.text_of(to_string(filename))
    return invoke(callee.realm, module, "_compile", text, filename)


@handlers.method(".json", length=2, attributes=NONE)
@hidden_from_traces
def read_json(
    callee: Builtin, this: Value, module: Value = undefined, filename: Value = undefined, *_: Value
) -> Value:
    value = commonjs_of(callee.realm).loader.parse_json(to_string(filename))
    _module(callee, module).set("exports", value)
    return undefined


@handlers.method(".node", length=2, attributes=NONE)
@hidden_from_traces
def refuse_addon(
    callee: Builtin, this: Value, module: Value = undefined, filename: Value = undefined, *_: Value
) -> Value:
    message = f"Cannot load native addon '{to_string(filename)}'"
    raise coded_error(callee.realm, "Error", "ERR_DLOPEN_DISABLED", message)
