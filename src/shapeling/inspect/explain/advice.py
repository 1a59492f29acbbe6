"""Why a cause makes a site slow, and what to change. Code stands between backticks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from shapeling.objects.maps import Map
from shapeling.objects.observer import Rule
from shapeling.objects.values import Key, Name

from ..v8_model.inline_caches import MAX_POLYMORPHISM, Shape
from ..v8_model.recorders import OBJECT_KEY
from .model import Cause, Position, Target
from .wording import added_keys, class_name, key_text, listing, member_text, plural, quote, shorten

__stops__ = "anywhere"

# Past this many, giving every object every key wastes more than it saves.
MAX_UNIFIED_KEYS: Final = 12


class Advice(NamedTuple):
    why: str
    fix: str


class Evidence(NamedTuple):
    """The commonest shape at a site, and those that differ from it in one way."""

    usual: Shape
    others: tuple[Shape, ...]
    made_at: Callable[[Map], Position | None]
    declared_at: Callable[[Map], Position | None]  # Its class or prototype.
    is_computed: Callable[[Map], bool]

    @property
    def maps(self) -> list[Map]:
        return [shape for shape in (self.usual, *self.others) if isinstance(shape, Map)]

    def lines(self, maps: Sequence[Map]) -> str:
        return _lines(map(self.made_at, maps))


def _lines(positions: Iterable[Position | None]) -> str:
    """Such as " (a.js:3 and a.js:7)", or nothing if the engine made them all."""
    places = dict.fromkeys(str(each) for each in positions if each)
    return f" ({listing(list(places), 3)})" if places else ""


def advise(cause: Cause, operation: str, evidence: Evidence) -> Advice:
    if operation == "iterable" and cause in ("prototype", "type"):
        return _iterables(evidence)
    return _BY_OPERATION.get(operation) or _ADVISERS[cause](evidence)


def _literal(keys: Sequence[Name], optional: Sequence[Name] = ()) -> str:
    texts = [key_text(key) + ": undefined" * (key in optional) for key in keys[:MAX_UNIFIED_KEYS]]
    return f"`{{ {', '.join(texts)}{', …' * (len(keys) > MAX_UNIFIED_KEYS)} }}`"


def _order(evidence: Evidence) -> Advice:
    usual, *others = evidence.maps
    return Advice(
        "The objects got their keys in different orders, and each order is a map of its own.",
        f"Wherever they are built{evidence.lines(others)}, add the keys in one order: "
        f"{_literal(added_keys(usual))}. One function that builds them all keeps it so.",
    )


def _missing_key(evidence: Evidence) -> Advice:
    maps = evidence.maps
    key_sets = [dict.fromkeys(added_keys(each)) for each in maps]
    keys = list({key: None for each in sorted(key_sets, key=len, reverse=True) for key in each})
    shared = set(keys).intersection(*key_sets)
    optional = [key for key in keys if key not in shared]
    names = listing([f"`{key_text(key)}`" for key in optional])
    why = f"Only some of the objects have {names}, and each set of keys is a map of its own."
    if computed := [each for each in maps if evidence.is_computed(each)]:
        return Advice(
            why,
            f"Computed stores add these keys{evidence.lines(computed)}. If the object is a table, "
            "make it a `Map`. If it is a record, create it with all its keys, then fill them in.",
        )
    if len(optional) > MAX_UNIFIED_KEYS:
        return Advice(
            why,
            f"With {len(keys)} keys between them these are different kinds of record, too many "
            "for one shape. Read the property once, where the kind is known, and pass its value "
            "on; or keep the shared keys in one shape, and what varies in an object under one key.",
        )
    name = class_name(maps[0])
    if name == "Object":
        fix = f"Create every object with all the keys, in one order: {_literal(keys, optional)}."
    elif maps[0].instance_type.class_name != "Object":
        fix = f"Keep {names} beside the {name}, in a plain object, and not on it."
    else:
        stores = " ".join(f"this{member_text(key)} = undefined;" for key in optional)
        fix = f"Set them all in the constructor of {name}, whether needed or not: `{stores}`"
    return Advice(why, fix)


def _prototype(evidence: Evidence) -> Advice:
    maps = evidence.maps
    names = list(dict.fromkeys(map(class_name, maps)))
    prototypes = len({each.prototype for each in maps})
    if prototypes >= 2 * len(names):
        return Advice(
            f"The objects inherit from {prototypes} different prototypes, which go by "
            f"{listing(names)}. The prototype is part of the map.",
            f"Make the class or prototype once, outside the code that runs repeatedly"
            f"{_lines(map(evidence.declared_at, maps))}. What differs between objects belongs in "
            "their own fields.",
        )
    why = f"The site is shared by {listing(names)}, and the prototype is part of the map."
    if prototypes <= MAX_POLYMORPHISM:
        return Advice(
            why,
            f"A cache holds {MAX_POLYMORPHISM} maps, so a few classes cost little. If this line "
            "is hot, give each class its own copy of the code, or loop over one class at a time.",
        )
    return Advice(
        why,
        f"Let at most {MAX_POLYMORPHISM} classes reach this line: merge those that differ only in "
        "data into one class with a `kind` field, or give each its own copy of the code.",
    )


def _attributes(evidence: Evidence) -> Advice:
    usual, *others = evidence.maps
    lines = evidence.lines(others)
    if any(each.extensible != usual.extensible for each in others):
        closed = [each for each in evidence.maps if not each.extensible]
        return Advice(
            "Freezing, sealing or `preventExtensions` moves an object to another map.",
            f"Close all of these objects in the same way{evidence.lines(closed)}, or none of them.",
        )
    return Advice(
        "The keys are the same, but how a property is defined is part of the map too.",
        f"Define the property in the same way on every object{lines}. A getter belongs on a "
        "shared prototype; `Object.defineProperty` makes whatever it is not told false.",
    )


def _elements_kind(evidence: Evidence) -> Advice:
    kinds = list(dict.fromkeys(each.elements_kind.name for each in evidence.maps))
    holey = {kind.startswith("HOLEY") for kind in kinds if kind.startswith(("HOLEY", "PACKED"))}
    values = {kind.partition("_")[2] for kind in kinds if kind.startswith(("HOLEY", "PACKED"))}
    fixes = []
    if len(holey) > 1:
        fixes.append(
            "Leave no holes: build with `push` or `Array.from`, not `new Array(n)`, `delete` or "
            "a store past the end."
        )
    if values == {"SMI_ELEMENTS", "DOUBLE_ELEMENTS"}:
        fixes.append("For numbers that are only sometimes whole, use a `Float64Array`.")
    elif len(values) > 1:
        fixes.append(
            "Give the arrays that reach this line one type of element: one string, object or "
            "`undefined` among numbers changes the kind for good, and an empty array counts as SMI."
        )
    if any("DICTIONARY" in kind for kind in kinds):
        fixes.append("Keep sparse indices in a `Map`.")
    return Advice(
        f"The elements are stored as {listing(kinds)}, and the kind is part of the map.",
        " ".join(fixes) or "Freeze or seal all of these arrays in the same way, or none of them.",
    )


def _allocation(evidence: Evidence) -> Advice:
    return Advice(
        "The keys are the same, but the objects were born with different numbers of in-object "
        "slots: a literal has one for each key in it, and `{}` has 4.",
        f"Create them all in one way{evidence.lines(evidence.maps)}, best as a literal with every "
        f"key in it: {_literal(added_keys(evidence.maps[0]))}.",
    )


def _kinds(evidence: Evidence) -> str:
    shapes = (evidence.usual, *evidence.others)
    names = list(dict.fromkeys(s if isinstance(s, str) else class_name(s) for s in shapes))
    return listing(names) if len(names) > 1 else f"{plural(len(shapes), 'kind')} of {names[0]}"


def _iterables(evidence: Evidence) -> Advice:
    return Advice(
        f"This iterates over {_kinds(evidence)}. V8 can do without the iterator object and the "
        "calls of `next` only where it has seen one kind of iterable.",
        "Pass one kind, converting the rare ones with `Array.from`; or test the type first, and "
        "give each its own loop.",
    )


def _type(evidence: Evidence) -> Advice:
    return Advice(
        f"The site is shared by {_kinds(evidence)}, and each has its own map.",
        "Convert the values to one type before they get here, or test the type first and give "
        "each branch its own access.",
    )


def _unshared(evidence: Evidence) -> Advice:
    return Advice(
        "The layouts are the same, but the maps grew from different roots. Each constructor has "
        "its own root, and a prototype, or an object that was once a dictionary, its own map.",
        f"Create the objects with one constructor or one literal{evidence.lines(evidence.maps)}, "
        "and do not use them as prototypes.",
    )


def _dictionary(evidence: Evidence) -> Advice:
    return Advice(
        "Some of the objects are dictionaries, as prototypes and the global object may be.",
        "Keep the data in ordinary objects, apart from those that others inherit from.",
    )


_ADVISERS: Final[Mapping[Cause, Callable[[Evidence], Advice]]] = {
    "order": _order,
    "missing key": _missing_key,
    "prototype": _prototype,
    "attributes": _attributes,
    "elements kind": _elements_kind,
    "allocation": _allocation,
    "type": _type,
    "unshared map": _unshared,
    "dictionary mode": _dictionary,
}
_BY_OPERATION: Final = {
    "iterator result": Advice(
        "The iterators' `next` methods return objects with different maps, and `done` and `value` "
        "are loaded from each.",
        "Return `{ value, done }` with both keys in that order, at the end too. Generators and the "
        "built-in iterators do.",
    ),
    "super": Advice(
        "`super` starts its lookup at the parent's prototype, and this method has had several "
        "parents, as in a mixin or a class that is declared again and again.",
        "Apply the mixin once for each parent, and keep the class. If this line is hot, write the "
        "class out for each parent.",
    ),
}
ON_PRIVATE_NAMES: Final = Advice(
    "Each run of a class declaration makes new private names, and a site caches one name only.",
    "Declare the class once, outside the code that runs repeatedly. What differs between objects "
    "belongs in their own fields.",
)
ON_ALLOCATION_SITES: Final = Advice(
    "The first arrays from a literal started with a narrower elements kind than they came to need. "
    "V8 has learnt from that, and the later ones start with the wider kind.",
    "Nothing: you need not change this. It costs only while the program warms up.",
)


def advise_on_strings(shapes: Sequence[Shape]) -> Advice:
    layouts = [str(shape).removesuffix(" string") for shape in shapes]
    return Advice(
        f"V8 stores a string by how it was made, and each way has a map: {listing(layouts)}.",
        "Nothing: you cannot change this, since a script has no say in how a string is stored. "
        "Optimised code tests for any string at once.",
    )


def advise_on_calls(targets: Sequence[Target], count: int, is_method: bool) -> tuple[Advice, bool]:
    """Also whether there is anything to do."""
    if count == 1:
        why = f"The call reaches several closures of `{targets[0].name}`."
        return Advice(why, "Nothing: you need not change this. V8 inlines their one body."), False
    why = f"The call reaches {plural(count, 'function')}"
    if is_method and count <= MAX_POLYMORPHISM:
        fix = "Nothing: you need not change this. V8 can inline a few methods by their receivers."
        return Advice(f"{why}.", fix), False
    return Advice(
        f"{why}, and V8 inlines a call only if it knows the target.",
        "If this line is hot and the functions are small, give the busiest a call of its own: "
        "test for it first, or copy the loop that calls it.",
    ), True


def advise_on_keys(names: Sequence[Name | None]) -> Advice:
    if OBJECT_KEY in names:
        return Advice(
            "The key is an object, which is converted to a string on every access.",
            "Use a `Map`, which takes the object itself for a key.",
        )
    texts = [
        quote(shorten(n, 20)) if isinstance(n, str) else key_text(n) for n in names if n is not None
    ]
    seen = ", ".join(texts[:4]) + " and more" * (len(texts) > 4)
    if len(names) == 1:
        return Advice(
            f"A keyed site caches only indices, strings and symbols. This one got {seen}, and had "
            "to convert it.",
            "Check the key first, so that only whole numbers from 0 up, or only strings, reach it.",
        )
    if None in names:
        return Advice(
            f"A keyed site caches either indices or one name. This one got indices and {seen}.",
            "Let only whole numbers from 0 up reach it: check the index first, and keep "
            "anything else in a `Map` or behind an access of its own.",
        )
    return Advice(
        f"A keyed site caches one name only, and this one got {seen}.",
        "If the object is a table, make it a `Map`, with `get` and `set`. If the names are few "
        "and known, spell each out as `object.name`.",
    )


ON_TABLES: Final = "Nothing: you need not change this. A dictionary is the right store for a table."
_ACCESSOR_FIX: Final = (
    "Define the accessor once, in a class or on a shared prototype, and keep its state in a field."
)
_TABLE_FIX: Final = "An object with this many keys is a table: make it a `Map`."
_SPARSE_FIX: Final = "Fill the array in order from 0, or keep sparse indices in a `Map`."
_RULE_FIXES: Final = {
    Rule.DELETE: "Assign `undefined` instead of deleting{key}. If keys come and go, use a `Map`.",
    Rule.TOO_MANY_KEYED: "If the object is a table, make it a `Map`. If it is a record, create it "
    "with all its keys in one literal or constructor.",
    Rule.TOO_MANY_NAMED: _TABLE_FIX,
    Rule.BORN_LARGE: _TABLE_FIX,
    Rule.DATA_TO_ACCESSOR: _ACCESSOR_FIX,
    Rule.LITERAL_ACCESSOR: _ACCESSOR_FIX,
    Rule.ACCESSOR_REPLACED: _ACCESSOR_FIX,
    Rule.ACCESSOR_DIFFERS: _ACCESSOR_FIX,
    Rule.UNSHARED_RECONFIGURED: "Give the property its final attributes when it is first defined.",
    Rule.NULL_PROTOTYPE: "That suits a table, as does a `Map`. For a record with fixed keys, use a "
    "literal or a class.",
    Rule.INDEX_GAP: _SPARSE_FIX,
    Rule.SPARSE_GROWTH: _SPARSE_FIX,
    Rule.SPARSE_LITERAL: "Keep sparse indices in a `Map`.",
    Rule.SPARSE_DELETION: "Remove elements with `pop`, `splice` or `filter`, or use a `Map`.",
    Rule.ELEMENT_ATTRIBUTES: "Keep elements plain. To protect them, freeze the whole array.",
    Rule.HUGE_LENGTH: "Let the array grow as it is filled, or use a typed array.",
    Rule.NOT_EXTENSIBLE: "Freeze the object instead, or leave it open.",
}


def fix_for_rule(rule: Rule, key: Key | None) -> str:
    return _RULE_FIXES[rule].format(key="" if key is None else f" `{key_text(key)}`")
