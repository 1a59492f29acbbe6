"""Names that only run time can resolve: those under `with`, or near a sloppy direct eval."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects import symbols
from shapeling.objects.dictionary import NameDictionary
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined

from ..errors.messages import store_refused
from ..operations.conversions import to_boolean
from .global_environment import not_defined

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


class EvalVariables(JSObject):
    """The variables that direct evals have added to a function. No script can get hold of it."""

    __slots__ = ()


def create_eval_variables(realm: Realm) -> JSObject:
    holder = realm.null_prototype_info.dictionary_map(EvalVariables, True).instance_class()()
    holder.elements = ()
    holder.properties = NameDictionary()
    return holder


def declare_eval_variable(holder: JSObject, name: str) -> None:
    if holder.find_own(name) is None:
        holder.add_property(name, undefined)


def find_holder(name: str, *holders: JSObject) -> JSObject | None:
    """https://tc39.es/ecma262/#sec-object-environment-records-hasbinding-n"""
    for holder in holders:
        if holder.has_property(name):
            blocked = holder.get(symbols.unscopables)
            if not (isinstance(blocked, JSObject) and to_boolean(blocked.get(name))):
                return holder
    return None


def load_dynamic(holder: JSObject, name: str, strict: bool) -> Value:
    if holder.has_property(name):
        return holder.get(name)
    if strict:
        raise not_defined(name)
    return undefined


def store_dynamic(holder: JSObject, name: str, value: Value, strict: bool) -> None:
    if not holder.has_property(name) and strict:
        raise not_defined(name)
    if not holder.set(name, value) and strict:
        raise store_refused(holder, name, holder)


def with_base_object(holder: JSObject | None) -> Value:
    """The `this` of a call to a name that was found in `holder`."""
    return undefined if holder is None or isinstance(holder, EvalVariables) else holder
