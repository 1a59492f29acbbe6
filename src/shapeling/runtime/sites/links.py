"""Makers of what a function's code keeps for each realm, other than its sites.

Each takes the function and plain data, which is all that the code cache has to store.
"""

from __future__ import annotations

from typing import Any

from shapeling.objects.object import JSObject
from shapeling.objects.properties import CONSTANT, FROZEN
from shapeling.objects.values import BigInt, undefined
from shapeling.syntax.outlines import FunctionLiteral

from ..environments.global_environment import Access
from ..functions.closures import SharedFunctionInfo
from .properties import string_stand_in

__stops__ = "anywhere"


def inner_function(
    outer: SharedFunctionInfo, literal: tuple[Any, ...], name: str, inferred_name: str, fields: int
) -> SharedFunctionInfo:
    outline = FunctionLiteral.from_plain_data(literal)
    return SharedFunctionInfo(outer.realm, outer.script, outline, name, inferred_name, fields)


def recorder(shared: SharedFunctionInfo, helper: str, *details: Any) -> object:
    """Only a recording compile has these, and only its compiler can make them."""
    compiler: Any = shared.realm.compiler
    return compiler.create_recorder(shared, helper, *details)


def global_cell(shared: SharedFunctionInfo, name: str, access: Access) -> object:
    return shared.script.environment.require_cell(name, access)


def intrinsic(shared: SharedFunctionInfo, name: str) -> object:
    return shared.realm.intrinsics[name]


def constant(shared: SharedFunctionInfo, value: object) -> object:
    return value


def bigint(shared: SharedFunctionInfo, value: int) -> BigInt:
    return BigInt(value)


def regexp_literal(shared: SharedFunctionInfo, pattern: str, flags: str) -> Any:
    return shared.realm.library.regexp_literal(shared.realm, pattern, flags)


def array_class(shared: SharedFunctionInfo) -> type:
    return shared.realm.array_class


def literal_class(shared: SharedFunctionInfo, names: tuple[str, ...], spare: int) -> type:
    return shared.realm.literal_map(names, spare).instance_class()


def string_methods(shared: SharedFunctionInfo) -> object:
    return string_stand_in(shared.realm)


def case_table(shared: SharedFunctionInfo, table: dict[object, int]) -> object:
    return table.get


def template_object(
    shared: SharedFunctionInfo, cooked: list[str | None], raw: list[str]
) -> JSObject:
    """https://tc39.es/ecma262/#sec-gettemplateobject"""
    raw_array = shared.realm.create_array(list(raw))
    raw_array.close(FROZEN)
    template = shared.realm.create_array([undefined if text is None else text for text in cooked])
    template.add_property("raw", raw_array, CONSTANT)
    template.close(FROZEN)
    return template
