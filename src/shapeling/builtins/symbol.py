"""https://tc39.es/ecma262/#sec-symbol-objects"""

from __future__ import annotations

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM, READ_ONLY
from shapeling.objects.values import Symbol, Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_string

__stops__ = "anywhere"

symbol_prototype = Intrinsic("Symbol.prototype")
symbol_constructor = Constructor("Symbol", length=0, instances=symbol_prototype)
symbol_prototype.to_string_tag("Symbol")


@symbol_constructor.call
def call_symbol(callee: Builtin, this: Value, description: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-symbol-description"""
    return Symbol(None if description is undefined else to_string(description))


@symbol_constructor.construct
def construct_symbol(callee: Builtin, new_target: JSCallable, *_: Value) -> JSObject:
    raise type_error("Symbol is not a constructor")


@symbol_constructor.method("for", length=1)
def for_(callee: Builtin, this: Value, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-symbol.for"""
    text = to_string(key)
    registry = callee.realm.agent.symbol_registry
    return registry.get(text) or registry.setdefault(text, Symbol(text, registered=True))


@symbol_constructor.method("keyFor", length=1)
def key_for(callee: Builtin, this: Value, symbol: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-symbol.keyfor"""
    if not isinstance(symbol, Symbol):
        raise type_error(f"{describe(symbol)} is not a symbol")
    return str(symbol.description) if symbol.registered else undefined


for _symbol in symbols.WELL_KNOWN:
    symbol_constructor.value(str(_symbol.description).removeprefix("Symbol."), _symbol)


def _this_symbol_value(this: Value, member: str) -> Symbol:
    """https://tc39.es/ecma262/#sec-thissymbolvalue"""
    value = this.value if isinstance(this, JSPrimitiveWrapper) else this
    if not isinstance(value, Symbol):
        raise type_error(f"Symbol.prototype{member} requires that 'this' be a Symbol")
    return value


@symbol_prototype.method("toString", length=0)
def symbol_to_string(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-symbol.prototype.tostring"""
    return describe(_this_symbol_value(this, ".toString"))


@symbol_prototype.method("valueOf", length=0)
def value_of(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-symbol.prototype.valueof"""
    return _this_symbol_value(this, ".valueOf")


@symbol_prototype.getter("description")
def get_description(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-symbol.prototype.description"""
    description = _this_symbol_value(this, ".description").description
    return undefined if description is None else description


@symbol_prototype.method(symbols.to_primitive, length=1, attributes=READ_ONLY | DONT_ENUM)
def to_primitive(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-symbol.prototype-%symbol.toprimitive%"""
    return _this_symbol_value(this, " [ @@toPrimitive ]")
