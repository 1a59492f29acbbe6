"""Templates for reading and writing properties and elements."""

from __future__ import annotations

from typing import Final

from shapeling.objects import feedback as seen
from shapeling.objects.caches import python_name
from shapeling.objects.values import string_key
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.runtime.sites.properties import (
    DefineSite,
    KeyedLoadSite,
    KeyedStoreSite,
    LoadSite,
    StoreSite,
    string_stand_in,
)
from shapeling.syntax import nodes

from ..output import Lines
from .inference import BOOL, INT, ROPE, STR, Type
from .state import Lowering, Operand, constant

__stops__ = "anywhere"

# With no feedback, a load of one of these is as likely to be on a string as not.
_STRING_PROPERTIES: Final = frozenset(
    [
        "length",
        "charAt",
        "charCodeAt",
        "codePointAt",
        "endsWith",
        "includes",
        "indexOf",
        "lastIndexOf",
        "match",
        "repeat",
        "replace",
        "slice",
        "split",
        "startsWith",
        "substr",
        "substring",
        "toLowerCase",
        "toUpperCase",
        "trim",
    ]
)
ELEMENT_ERRORS: Final = "ELEMENT_ERRORS"
# The length goes first, since a stop can come as the call returns. A full stack prevents the call.
APPEND: Final = "{0}.length = {0}.length + 1; {0}.elements.append({1})"
UNDO_APPEND: Final = "{0}.length -= 1; raise"


def constant_name(key: nodes.Expression) -> str | None:
    """The name that a key spells out, so that `o["x"]` can be `o.x`."""
    if isinstance(key, nodes.Constant) and type(key.value) is str:
        return key.value if type(string_key(key.value)) is str else None
    return None


def _string_stand_in(shared: SharedFunctionInfo) -> object:
    return string_stand_in(shared.realm)


def _flatten(g: Lowering, base: Operand, holder: str, hint: int) -> None:
    """Put a rope's characters in its place, so that later uses of the variable find a `str`."""
    if hint & seen.ROPE and base.type.may_be(ROPE):
        g.emit(f"if type({holder}) is ConsString: {holder} = {holder}.flatten()")


def load_named(g: Lowering, base: Operand, name: str, offset: int) -> Operand:
    if name == "length" and base.type.only(STR):
        return g.pure(f"len({base.code})", Type(INT, 0, 2**29), base)
    site = g.site("load", offset, LoadSite, name)
    if not site.speculate or site.hint == seen.OTHER:
        return g.compute(f"{site.name}.load({base.code})")
    holder, result = g.named(base).code, g.temporary()
    attribute = f"p_{python_name(name)}"
    slow = f"{site.name}.load({holder})"
    if site.hint == seen.DICTIONARY_ENTRY:
        entry = f"{result} = {holder}.properties[{constant(name).code}].value"
        g.guard(entry, "DICTIONARY_ERRORS", f"{result} = {slow}")
        g.emit(f"if type({result}) in ACCESSOR_TYPES: {result} = {slow}")
        return Operand(result)
    if name != "length":
        _flatten(g, base, holder, site.hint)
    fast = f"{holder}.{attribute}"
    if site.hint & seen.OTHER:
        fast = f"{fast} if isinstance({holder}, JSObject) else {slow}"
    if site.hint & seen.STRING or (not site.hint and name in _STRING_PROPERTIES):
        on_string = f"len({holder})"
        if name != "length":
            on_string = f"{g.link('strings', _string_stand_in)}.{attribute}"
        is_string = "in STRING_TYPES" if name == "length" and site.hint & seen.ROPE else "is str"
        fast = f"{on_string} if type({holder}) {is_string} else {fast}"
    fallback = f"{result} = {slow}"
    if fast == f"this.{attribute}" and g.receiver_check and _follows(g, g.receiver_check[0]):
        # This load fails for a primitive just as the test would, so it can do for both.
        g.receiver_check[0].clear()
        fallback = f"{g.receiver_check[1]}; {fallback}"
    g.guard(f"{result} = {fast}", "AttributeError", fallback)
    return Operand(result)


def _follows(g: Lowering, earlier: Lines) -> bool:
    """Whether nothing has been emitted since `earlier`, in the same suite."""
    return bool(g.lines) and g.lines[-1] is earlier


def store_named(g: Lowering, base: Operand, name: str, value: Operand, offset: int) -> None:
    site = g.site("store", offset, StoreSite, name, g.strict)
    if not site.speculate or site.hint == seen.OTHER:
        g.emit(f"{site.name}.store({base.code}, {value.code})")
        return
    holder = g.named(base).code
    fast = f"{holder}.w_{python_name(name)} = {value.code}"
    g.guard(fast, "AttributeError", f"{site.name}.store({holder}, {value.code})")


def define_named(g: Lowering, target: Operand, name: str, value: Operand, offset: int) -> None:
    site = g.site("define", offset, DefineSite, name)
    slow = f"{site.name}.define({target.code}, {value.code})"
    if site.speculate:
        g.guard(f"{target.code}.d_{python_name(name)} = {value.code}", "AttributeError", slow)
    else:
        g.emit(slow)


def _index_test(key: Operand) -> str | None:
    """Python would take a bool for an index, and count a negative one from the end."""
    if key.type.may_be(BOOL):
        return f"({key.code} > 1 or type({key.code}) is int and {key.code} >= 0)"
    return f"{key.code} >= 0" if key.type.low < 0 and key.type.may_be(INT) else None


def _whole_number(g: Lowering, key: Operand, hint: int) -> Operand:
    """An index that division has left a `float` is worth converting before it is tried."""
    if not hint & seen.DOUBLE:
        return key
    name = g.named(key).code
    code = f"int({name}) if type({name}) is float and {name}.is_integer()"
    return g.compute(f"{code} and 0 <= {name} < 1e15 else {name}")


def load_keyed(g: Lowering, base: Operand, key: Operand, offset: int) -> Operand:
    site = g.site("keyed_load", offset, KeyedLoadSite)
    hint = site.hint
    if not site.speculate or (not key.type.may_be(INT) and not hint & seen.DOUBLE):
        if hint:
            return g.compute(f"load_keyed(realm, {base.code}, {key.code})")
        return g.compute(f"{site.name}.load({base.code}, {key.code})")
    holder, key = g.named(base).code, _whole_number(g, g.atom(key), hint)
    index, result = key.code, g.temporary()
    slow = f"{site.name}.load({holder}, {index})"
    _flatten(g, base, holder, hint)
    if hint & (seen.NAMED_KEY | seen.OTHER | seen.OUT_OF_BOUNDS | seen.STRING):
        # Such accesses would each cost an exception, so test for what the site has seen.
        if hint & (seen.ELEMENT | seen.STRING):
            slow = f"load_keyed(realm, {holder}, {index})" if hint & ~seen.STRING else slow
        elif hint & seen.NAMED_KEY:
            slow = f"{slow} if type({index}) is int else load_keyed(realm, {holder}, {index})"
        if hint & seen.STRING:
            in_string = (
                f"type({holder}) is str and type({index}) is int and 0 <= {index} < len({holder})"
            )
            slow = f"{holder}[{index}] if {in_string} else {slow}"
        if not hint & seen.ELEMENT:
            g.emit(f"{result} = {slow}")
            return Operand(result)
        test = f"type({index}) is int and 0 <= {index} < len({holder}.elements)"
        if hint & seen.STRING:
            test = f"type({holder}) is not str and {test}"
    else:
        test = _index_test(key) or ""
    element = f"{holder}.elements[{index}]"
    fast = f"{element} if {test} else None" if test else element
    g.guard(f"{result} = {fast}", ELEMENT_ERRORS, f"{result} = None")
    g.emit(f"if {result} is None: {result} = {slow}")
    return Operand(result)


def store_keyed(g: Lowering, base: Operand, key: Operand, value: Operand, offset: int) -> None:
    site = g.site("keyed_store", offset, KeyedStoreSite, g.strict)
    hint = site.hint
    if not site.speculate:
        g.emit(f"{site.name}.store({base.code}, {key.code}, {value.code})")
        return
    holder, key, value = g.named(base).code, _whole_number(g, g.atom(key), hint), g.atom(value)
    index = key.code
    general = f"store_keyed(realm, {holder}, {index}, {value.code}, {g.strict})"
    slow = f"{site.name}.store({holder}, {index}, {value.code})"
    if key.type.may_be(INT) and hint & (seen.HOLE | seen.OUT_OF_BOUNDS):
        _fill_array(g, holder, index, value.code)
        with g.suite("else:"):
            _overwrite(g, holder, key, value, hint, slow, general)
    else:
        _overwrite(g, holder, key, value, hint, slow, general)


def _fill_array(g: Lowering, holder: str, index: str, value: str) -> None:
    """A store to a hole or just past the end, which no prototype of a plain array can intercept."""
    plain = f"type({holder}) is realm.array_class and type({holder}.elements) is list"
    in_range = f"type({index}) is int and 0 <= {index} <= {holder}.length"
    with g.suite(f"if {plain} and {in_range} and protectors.no_elements:"):
        g.emit(f"if {index} < {holder}.length: {holder}.elements[{index}] = {value}")
        with g.suite("else:"):
            g.guard(APPEND.format(holder, value), "ABRUPT", UNDO_APPEND.format(holder))


def _overwrite(
    g: Lowering, holder: str, key: Operand, value: Operand, hint: int, slow: str, general: str
) -> None:
    index = key.code
    if not key.type.may_be(INT) or (hint and not hint & seen.ELEMENT):
        g.emit(
            f"{slow} if type({index}) is int else {general}" if hint == seen.NAMED_KEY else general
        )
        return
    elements = g.temporary()
    test = _index_test(key)
    if hint & (seen.NAMED_KEY | seen.OTHER | seen.OUT_OF_BOUNDS):
        test, slow = f"type({index}) is int and 0 <= {index} < len({elements})", general
    # Filling a hole is adding a property, which a prototype's setter may have a say in.
    present = f"{elements}[{index}] is not None"
    item = value.code
    if hint & seen.UNCACHEABLE:  # A typed array that is given numbers which it has to convert.
        present, item = f"type({item}) in NUMBER_TYPES", f"{holder}.kind.encode({item})"
    fast = [
        f"{elements} = {holder}.elements",
        f"if {f'{test} and ' if test else ''}{present}: {elements}[{index}] = {item}",
        f"else: {slow}",
    ]
    g.guard(fast, ELEMENT_ERRORS, slow)


def load_private(g: Lowering, base: Operand, name: Operand) -> Operand:
    holder = g.named(base).code
    result = g.compute(f"getattr({holder}, {name.code}.load, None)")
    g.emit(f"if {result.code} is None: {result.code} = load_private({holder}, {name.code})")
    return result


def store_private(
    g: Lowering, base: Operand, name: Operand, value: Operand, defines: bool = False
) -> None:
    holder, value = g.named(base).code, g.atom(value)
    attribute, slow = ("define", "define_private_field") if defines else ("store", "store_private")
    fast = f"setattr({holder}, {name.code}.{attribute}, {value.code})"
    g.guard(fast, "AttributeError", f"{slow}({holder}, {name.code}, {value.code})")


def key_constant(name: str) -> Operand:
    """A literal key as the `Key` that it denotes."""
    return constant(string_key(name))
