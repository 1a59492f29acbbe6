"""Templates for reading and writing properties and elements."""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import (
    NONE,
    Code,
    all_of,
    assign,
    grouped,
    literal,
    otherwise,
    py,
    ungrouped,
    when,
)
from shapeling.codegen.lines import Lines
from shapeling.objects import feedback as seen
from shapeling.objects.caches import INDEX_PREFIX, python_name
from shapeling.objects.values import string_key
from shapeling.runtime.sites import links
from shapeling.runtime.sites.properties import (
    DefineSite,
    KeyedLoadSite,
    KeyedStoreSite,
    LoadSite,
    StoreSite,
    TransitionSite,
)
from shapeling.syntax import nodes

from ..analysis.inference import BOOL, INT, STR, Type
from .operands import THIS, Operand, constant
from .state import LinkedSite, Lowering
from .strings import flatten_for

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


def array_class(g: Lowering) -> str:
    """The global that has the class of arrays with the original prototype and no other names."""
    return g.link("Array", links.array_class)


def is_plain_array(g: Lowering, value: Operand) -> Code:
    return py("type({0}) is {1} and type({0}.elements) is list", value, array_class(g))


def load_named(g: Lowering, base: Operand, name: str, offset: int) -> Operand:
    if name == "length" and base.type.only(STR) and not g.records:
        return g.pure(py("len({})", base), Type(INT, 0, 2**29), base)
    site = g.site("load", offset, LoadSite, name)
    if not site.speculate or site.hint == seen.OTHER:
        return g.compute("{}.load({})", site.name, base)
    holder, result = g.named(base), g.temporary()
    slow = py("{}.load({})", site.name, holder)
    fallback = assign(result, slow)
    if site.hint == seen.DICTIONARY_ENTRY:
        entry = assign(result, "{}.properties[{}].value", holder, literal(name))
        g.guard(entry, "DICTIONARY_ERRORS", fallback)
        g.emit(when(py("type({}) in ACCESSOR_TYPES", result), fallback))
        return Operand(result)
    if name == "length" and site.hint & ~seen.ROPE == seen.STRING:
        g.guard(assign(result, "len({})", holder), "TypeError", fallback)  # Only a string has one.
        return Operand(result)
    flatten_for(g, holder, name, site.hint)
    fast = cached = _cached(holder, LoadSite.prefix + python_name(name), site.hint)
    if site.hint & seen.OTHER:
        fast = py("{} if isinstance({}, JSObject) else {}", fast, holder, slow)
    if site.hint & seen.STRING or (not site.hint and name in _STRING_PROPERTIES):
        fast = py("{} else {}", _load_from_string(g, holder, name, site.hint), fast)
    check = g.receiver_check
    if fast is cached and holder.is_local(THIS) and check and _follows(g, check[0]):
        # This load fails for a primitive just as the test would, so it can do for both.
        check[0].clear()
        fallback = py("{}; {}", check[1], fallback)
    g.guard(assign(result, fast), "AttributeError", fallback)
    return Operand(result)


def _cached(holder: Operand, attribute: str, hint: int) -> Code:
    if hint == seen.OVERFLOW_FIELD:
        return py("{0}.properties[{0}.{1}{2}]", holder, INDEX_PREFIX, attribute)
    return py("{}.{}", holder, attribute)


def _load_from_string(g: Lowering, holder: Operand, name: str, hint: int) -> Code:
    """A conditional expression, up to its `else`."""
    is_string = "in STRING_TYPES" if hint & seen.ROPE else "is str"
    if name == "length":
        return py("len({0}) if type({0}) {1}", holder, is_string)
    strings = g.link("strings", links.string_methods)
    return py("{}.p_{} if type({}) {}", strings, python_name(name), holder, is_string)


def _follows(g: Lowering, earlier: Lines) -> bool:
    """Whether nothing has been emitted since `earlier`, in the same suite."""
    return bool(g.lines) and g.lines[-1] is earlier


def transition_site(g: Lowering, names: tuple[str, ...], offset: int) -> tuple[str, str]:
    """The site's name, and the attribute that has the class which stores to `names` end in."""
    attribute = "t_" + "_x".join(map(python_name, names))
    return g.site("transition", offset, TransitionSite, names, attribute).name, attribute


def take_transitions(g: Lowering, holder: Operand, names: tuple[str, ...], offset: int) -> None:
    """Move to the map that stores will end with. No call may come before the last of them."""
    site, attribute = transition_site(g, names, offset)
    fast = py("{0}.__class__ = {0}.{1}", holder, attribute)
    g.guard(fast, "AttributeError", py("{}.prepare({})", site, holder))


def store_named(
    g: Lowering, base: Operand, name: str, value: Operand, offset: int, is_in_run: bool = False
) -> None:
    site = g.site("store", offset, StoreSite, name, g.strict)
    if not site.speculate or site.hint == seen.OTHER:
        g.emit("{}.store({}, {})", site.name, base, value)
        return
    holder = g.named(base)
    if site.hint == seen.NEW_FIELD and not is_in_run:
        value = g.atom(value)
        take_transitions(g, holder, (name,), offset)
    fast = py("{} = {}", _cached(holder, StoreSite.prefix + python_name(name), site.hint), value)
    g.guard(fast, "AttributeError", py("{}.store({}, {})", site.name, holder, value))


def define_named(g: Lowering, target: Operand, name: str, value: Operand, offset: int) -> None:
    site = g.site("define", offset, DefineSite, name)
    slow = py("{}.define({}, {})", site.name, target, value)
    if site.speculate:
        g.guard(py("{}.d_{} = {}", target, python_name(name), value), "AttributeError", slow)
    else:
        g.emit(slow)


def _index_tests(key: Operand) -> list[Code]:
    """Python would take a bool for an index, and count a negative one from the end."""
    if key.type.may_be(BOOL):
        return [grouped("{0} > 1 or type({0}) is int and {0} >= 0", key)]
    return [py("{} >= 0", key)] if key.type.low < 0 and key.type.may_be(INT) else []


def _is_natural_below(key: Operand, relation: str, bound: Code) -> Code:
    """Only what is not known of the key is tested."""
    if not key.type.only(INT):
        return py("type({0}) is int and 0 <= {0} {1} {2}", key, relation, bound)
    return py("{} {} {}" if key.type.low >= 0 else "0 <= {} {} {}", key, relation, bound)


def is_index_of(key: Operand, sequence: Code) -> Code:
    return _is_natural_below(key, "<", py("len({})", sequence))


def _whole_number(g: Lowering, key: Operand, hint: int) -> Operand:
    """An index that division has left a `float` is worth converting before it is tried."""
    if not hint & seen.DOUBLE:
        return key
    template = "int({0}) if type({0}) is float and {0}.is_integer() and 0 <= {0} < 1e15 else {0}"
    return g.compute(template, g.named(key))


def load_keyed(g: Lowering, base: Operand, key: Operand, offset: int) -> Operand:
    site = g.site("keyed_load", offset, KeyedLoadSite)
    hint = site.hint
    if not site.speculate or (not key.type.may_be(INT) and not hint & seen.DOUBLE):
        if hint:
            return g.compute("load_keyed(realm, {}, {})", base, key)
        return g.compute("{}.load({}, {})", site.name, base, key)
    holder, index = g.named(base), _whole_number(g, g.atom(key), hint)
    result = g.temporary()
    slow = py("{}.load({}, {})", site.name, holder, index)
    flatten_for(g, holder, None, hint)
    if hint & (seen.NAMED_KEY | seen.OTHER | seen.OUT_OF_BOUNDS | seen.STRING):
        # Such accesses would each cost an exception, so test for what the site has seen.
        slow = _load_other_than_element(holder, index, hint, slow)
        if not hint & seen.ELEMENT:
            g.assign(result, slow)
            return Operand(result)
        tests = [py("type({}) is not str", holder)] if hint & seen.STRING else []
        tests.append(is_index_of(index, py("{}.elements", holder)))
    else:
        tests = _index_tests(index)
    element = py("{}.elements[{}]", holder, index)
    fast = (
        py("{} if {} else None", element, ungrouped(tests[0] if len(tests) == 1 else all_of(tests)))
        if tests
        else element
    )
    g.guard(assign(result, fast), ELEMENT_ERRORS, assign(result, NONE))
    fill_if_none(g, result, slow)
    return Operand(result)


def fill_if_none(g: Lowering, result: Code, slow: Code) -> None:
    """Take the slow path if the fast one gave None, as it does for a hole or a miss."""
    g.emit(when(py("{} is None", result), assign(result, slow)))


def _load_other_than_element(holder: Operand, index: Operand, hint: int, site_call: Code) -> Code:
    """What the site has seen goes round it, and so does not count towards another compilation."""
    general = py("load_keyed(realm, {}, {})", holder, index)
    slow = site_call
    if hint & (seen.ELEMENT | seen.STRING):
        slow = general if hint & ~seen.STRING else site_call
    elif hint & seen.NAMED_KEY:
        slow = py("{} if type({}) is int else {}", site_call, index, general)
    if hint & seen.STRING:
        in_range = is_index_of(index, holder)
        return py("{0}[{1}] if type({0}) is str and {2} else {3}", holder, index, in_range, slow)
    return slow


def store_keyed(g: Lowering, base: Operand, key: Operand, value: Operand, offset: int) -> None:
    site = g.site("keyed_store", offset, KeyedStoreSite, g.strict)
    if not site.speculate:
        g.emit("{}.store({}, {}, {})", site.name, base, key, value)
        return
    holder, index, value = g.named(base), _whole_number(g, g.atom(key), site.hint), g.atom(value)
    if index.type.may_be(INT) and site.hint & (seen.HOLE | seen.OUT_OF_BOUNDS):
        _fill_array(g, holder, index, value)
        with g.else_():
            _overwrite(g, site, holder, index, value)
    else:
        _overwrite(g, site, holder, index, value)


def _fill_array(g: Lowering, holder: Operand, index: Operand, value: Operand) -> None:
    """A store to a hole or just past the end, which no prototype of a plain array can intercept."""
    in_range = _is_natural_below(index, "<=", py("{}.length", holder))
    with g.if_("{} and {} and protectors.no_elements", is_plain_array(g, holder), in_range):
        g.emit("if {1} < {0}.length: {0}.elements[{1}] = {2}", holder, index, value)
        with g.else_():
            append(g, holder, value)


def append(g: Lowering, array: Operand, value: Operand, new_length: Code | None = None) -> None:
    """Add a value to the end of a plain array.

    The length goes first, since a stop can come as the call returns. A full stack prevents the
    call, so the length is then put back.
    """
    grow = py("{0}.length = {0}.length + 1", array)
    if new_length is not None:
        grow = assign(new_length, grow)
    fast = py("{}; {}.elements.append({})", grow, array, value)
    g.guard(fast, "ABRUPT", py("{}.length -= 1; raise", array))


def _overwrite(
    g: Lowering, site: LinkedSite, holder: Operand, index: Operand, value: Operand
) -> None:
    hint = site.hint
    slow = py("{}.store({}, {}, {})", site.name, holder, index, value)
    general = py("store_keyed(realm, {}, {}, {}, {})", holder, index, value, g.strict)
    if hint == seen.NAMED_KEY:
        g.emit("{} if type({}) is int else {}", slow, index, general)
        return
    if not index.type.may_be(INT) or (hint and not hint & seen.ELEMENT):
        g.emit(general)
        return
    elements = g.temporary()
    tests = _index_tests(index)
    if hint & (seen.NAMED_KEY | seen.OTHER | seen.OUT_OF_BOUNDS):
        tests, slow = [is_index_of(index, elements)], general
    item: Code = value
    if hint & seen.UNCACHEABLE:  # A typed array that is given numbers which it has to convert.
        tests.append(py("type({}) in NUMBER_TYPES", value))
        item = py("{}.kind.encode({})", holder, value)
    else:  # Filling a hole is adding a property, which a prototype's setter may have a say in.
        tests.append(py("{}[{}] is not None", elements, index))
    fast = [
        assign(elements, "{}.elements", holder),
        when(all_of(tests), "{}[{}] = {}", elements, index, item),
        otherwise(slow),
    ]
    g.guard(fast, ELEMENT_ERRORS, slow)


def load_private(g: Lowering, base: Operand, name: Operand, key: nodes.Node) -> Operand:
    if g.records:
        return g.compute("{}({}, {})", g.recorded("load_private", key.start, key.end), base, name)
    holder = g.named(base)
    result = g.compute("getattr({}, {}.load, None)", holder, name)
    fill_if_none(g, result, py("load_private({}, {})", holder, name))
    return result


def store_private(
    g: Lowering,
    base: Operand,
    name: Operand,
    value: Operand,
    key: nodes.Node,
    defines: bool = False,
) -> None:
    holder, value = g.named(base), g.atom(value)
    attribute, slow = ("define", "define_private_field") if defines else ("store", "store_private")
    general = py("{}({}, {}, {})", g.recorded(slow, key.start, key.end), holder, name, value)
    if g.records:
        g.emit(general)
    else:
        fast = py("setattr({}, {}.{}, {})", holder, name, attribute, value)
        g.guard(fast, "AttributeError", general)


def key_constant(name: str) -> Operand:
    """A literal key as the `Key` that it denotes."""
    return constant(string_key(name))
