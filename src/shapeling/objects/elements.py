"""The store of integer-keyed properties. Its Python type says how it may be used.

    list              fast: None is a hole, all attributes are the defaults, the holder extensible
    FixedElements     fast and writable, but it may not grow; SealedElements may not shrink either
    tuple             frozen; the empty one is also how any object has no elements at all
    ShiftedElements   a long list that is being used as a queue
    NumberDictionary  slow: sparse, or with accessors or unusual attributes

Compiled code indexes the store directly, and only the right types let it. Under inspection the
holder's map also has the finer `ElementsKind`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from shapeling.limits.quota import LARGE, NUMBER_SIZE, reserve_list

from .annex import annex_of
from .descriptors import restricted_attributes
from .dictionary import NumberDictionary, capacity_for
from .kinds import (
    DICTIONARY_ELEMENTS,
    FAST_STRING_WRAPPER_ELEMENTS,
    HOLEY_ELEMENTS,
    HOLEY_SMI_ELEMENTS,
    SLOW_STRING_WRAPPER_ELEMENTS,
    ElementsKind,
    kind_for,
)
from .modes import change_elements_kind, info_if_prototype, report
from .observer import Rule
from .properties import ACCESSOR_TYPES, FROZEN, NONE, SEALED, Property, Stored
from .prototypes import ELEMENTS
from .shifted import ShiftedElements, flattened
from .values import Value

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

Elements: TypeAlias = "list[Value | None] | tuple[Value | None, ...] | NumberDictionary"

MAX_GAP: Final = 1024
MAX_FAST_LENGTH: Final = 2**25
MAX_UNCHECKED_CAPACITY: Final = 5000
MIN_ADDED_CAPACITY: Final = 16
MIN_CAPACITY_CHECKED_ON_DELETE: Final = 64
# Elements go to a dictionary when a flat store would be this many times the table's capacity,
# and come back when it would be at most this many.
SPARSE_FACTOR: Final = 9
DENSE_FACTOR: Final = 6
_ENTRY_SIZE: Final = 150


class FixedElements(list["Value | None"]):
    __slots__ = ()


class SealedElements(FixedElements):
    __slots__ = ()


_ATTRIBUTES: Final[dict[type, int]] = {
    list: NONE,
    FixedElements: NONE,
    SealedElements: SEALED,
    tuple: FROZEN,
}


def find_element(holder: JSObject, index: int) -> Property | None:
    elements: Any = holder.elements
    if isinstance(elements, NumberDictionary):
        return elements.entries.get(index)
    if type(elements) is ShiftedElements:
        value = elements.read(holder, index)
        return None if value is None else Property(value, NONE)
    value = elements[index] if index < len(elements) else None
    return None if value is None else Property(value, _ATTRIBUTES[type(elements)])


def element_indices(holder: JSObject) -> list[int]:
    if not holder.elements:
        return []
    elements = flattened(holder)
    if isinstance(elements, NumberDictionary):
        return elements.copy_keys()
    if len(elements) > LARGE:
        reserve_list(_used(elements), NUMBER_SIZE)
    return [index for index, value in enumerate(elements) if value is not None]


def _used(elements: list[Any] | tuple[Any, ...]) -> int:
    return len(elements) - elements.count(None)


def is_sparse(used: int, capacity: int) -> bool:
    return SPARSE_FACTOR * capacity_for(used) <= capacity


def grown_capacity(needed: int) -> int:
    return needed + needed // 2 + MIN_ADDED_CAPACITY


def elements_capacity(holder: JSObject) -> int:
    """How many fast elements V8's store would have room for; unless tracked, how many there are."""
    size = len(holder.elements)  # type: ignore[arg-type]
    if not holder.map.heap.is_tracking:
        return size
    if not hasattr(holder, "annex"):
        annex_of(holder).capacity = size
    annex = holder.annex
    while annex.capacity < size:  # Catch up with elements that were appended directly.
        annex.capacity = grown_capacity(annex.capacity + 1)
    return annex.capacity


def note_length(holder: JSObject, old: int, new: int) -> None:
    """Under inspection, trim the capacity or grow it as V8 does when an array's length is set."""
    annex = annex_of(holder)
    capacity = annex.capacity
    if new > capacity:
        annex.capacity = max(new, grown_capacity(capacity))
    elif not new:
        annex.capacity = 0
    elif 2 * new + MIN_ADDED_CAPACITY <= capacity:
        annex.capacity -= (capacity - new) // 2 if new + 1 == old else capacity - new


def widen_elements(holder: JSObject, values: Iterable[object]) -> None:
    """Under inspection, move to a kind that can hold the values, among which None is a hole."""
    kind = holder.map.elements_kind
    if kind is not HOLEY_ELEMENTS and kind.is_fast:
        change_elements_kind(holder, kind.generalized(kind_for(values)))


def put_element(
    holder: JSObject, index: int, value: Stored, attributes: int, length: int = 0
) -> None:
    """Add or replace an element. An array gives its new `length`, to be set along with it."""
    elements = flattened(holder)
    array: Any = holder if length else None
    is_data = type(value) not in ACCESSOR_TYPES
    if type(elements) is not list:
        if (info := info_if_prototype(holder)) is not None:
            info.notify(ELEMENTS)
        if elements == ():
            elements = holder.elements = []
    if isinstance(elements, NumberDictionary):
        if array is not None:
            array.length = length
        is_new = is_data and not attributes and index not in elements.entries
        if not (is_new and _return_to_fast(holder, elements, max(length, index + 1))):
            elements.put(index, value, attributes)
            return
        elements = holder.elements
    rule = None
    if not is_data or type(elements) is tuple or attributes != _ATTRIBUTES[type(elements)]:
        rule = Rule.ELEMENT_ATTRIBUTES
    elif holder.map.heap.is_tracking:
        rule = _make_room(holder, index)
        if rule is None:
            widen_elements(holder, (value, None) if index > len(elements) else (value,))
    elif index > len(elements):
        rule = _make_room(holder, index)
    if rule is not None:
        dictionary = normalize_elements(holder, rule, index)
        if array is not None:
            array.length = length
        dictionary.put(index, value, attributes)
    elif index < len(elements):
        elements[index] = value
    else:
        elements += [None] * (index - len(elements)) + [value]
        if array is not None:
            array.length = length


def _make_room(holder: JSObject, index: int) -> Rule | None:
    """Why fast elements should not grow to hold `index`, if they should not."""
    capacity = elements_capacity(holder)
    if index < capacity:
        return None
    if index - capacity >= MAX_GAP:
        return Rule.INDEX_GAP
    is_tracking, grown = holder.map.heap.is_tracking, grown_capacity(index + 1)
    # With no capacity to go by, counting is paid for by doing it only at powers of two.
    passes_power_of_two = index.bit_length() > capacity.bit_length()
    if grown > MAX_UNCHECKED_CAPACITY and (is_tracking or passes_power_of_two):
        if is_sparse(_used(holder.elements), grown):  # type: ignore[arg-type]
            return Rule.SPARSE_GROWTH
    if is_tracking:
        holder.annex.capacity = grown
    return None


def _return_to_fast(holder: JSObject, dictionary: NumberDictionary, length: int) -> bool:
    """Before an insertion: make the elements fast if they are now dense enough."""
    is_array = holder.class_name == "Array"
    if not is_array:
        length = max(length, dictionary.max_number_key + 1)
    if dictionary.requires_slow_elements or length > DENSE_FACTOR * dictionary.capacity:
        return False
    fast: list[Any] = [None] * length
    for position, entry in dictionary.entries.items():
        fast[position] = entry.value
    holder.elements = fast
    if holder.map.heap.is_tracking:
        annex_of(holder).capacity = length
        kind = holder.initial_elements_kind
        change_elements_kind(
            holder, kind_for(fast).generalized(HOLEY_SMI_ELEMENTS) if is_array else kind
        )
    return True


def remove_element(holder: JSObject, index: int) -> None:
    elements = flattened(holder)
    if not isinstance(elements, list):
        normalize_elements(holder).delete(index)
        return
    elements[index] = None
    heap = holder.map.heap
    if heap.is_tracking:
        widen_elements(holder, (None,))
    capacity = elements_capacity(holder)
    if capacity < MIN_CAPACITY_CHECKED_ON_DELETE:
        return
    heap.deletions += 1
    if heap.deletions > (len(elements) if holder.class_name == "Array" else capacity) // 16:
        heap.deletions = 0
        used = _used(elements)
        if not used or is_sparse(used, capacity):
            normalize_elements(holder, Rule.SPARSE_DELETION, index)


def normalize_elements(
    holder: JSObject, rule: Rule | None = None, index: int | None = None
) -> NumberDictionary:
    """Switch to dictionary elements. Without a `rule` it is the engine's own business."""
    elements = flattened(holder)
    if isinstance(elements, NumberDictionary):
        return elements
    if rule is not None:
        report(holder, rule, index)
    if len(elements) > LARGE:
        reserve_list(_used(elements), _ENTRY_SIZE)
    attributes = _ATTRIBUTES[type(elements)]
    dictionary = NumberDictionary(
        {i: Property(value, attributes) for i, value in enumerate(elements) if value is not None}
    )
    map = holder.map
    dictionary.requires_slow_elements = not map.extensible or isinstance(elements, FixedElements)
    holder.elements = dictionary
    if map.heap.is_tracking and rule is not None:
        change_elements_kind(holder, _slow_kind(holder))
    return dictionary


def _slow_kind(holder: JSObject) -> ElementsKind:
    is_string = holder.initial_elements_kind is FAST_STRING_WRAPPER_ELEMENTS
    return SLOW_STRING_WRAPPER_ELEMENTS if is_string else DICTIONARY_ELEMENTS


def forbid_growth(holder: JSObject) -> None:
    """Take the store off the paths that append to it."""
    elements = flattened(holder)
    if type(elements) is list:
        holder.elements = FixedElements(elements)
    elif isinstance(elements, NumberDictionary):
        elements.requires_slow_elements = True


def elements_are_closed(holder: JSObject, level: int) -> bool:
    """Whether every element already has the attributes of an integrity level."""
    elements = flattened(holder)
    if not isinstance(elements, NumberDictionary):
        is_closed = _ATTRIBUTES[type(elements)] & level == level
        return is_closed or all(each is None for each in elements)
    return all(
        restricted_attributes(key, each.value, each.attributes, level) == each.attributes
        for key, each in elements.entries.items()
    )


def close_elements(holder: JSObject, level: int) -> None:
    """Forbid new elements, and add attributes (SEALED or FROZEN) to all that are there."""
    elements = flattened(holder)
    if isinstance(elements, NumberDictionary):
        elements.requires_slow_elements = True
        for key, entry in elements.entries.items():
            entry.attributes = restricted_attributes(key, entry.value, entry.attributes, level)
    elif level == FROZEN or not elements:
        holder.elements = tuple(elements)
    elif level == SEALED and isinstance(elements, list):
        holder.elements = SealedElements(elements)
    else:
        forbid_growth(holder)
    if holder.map.heap.is_tracking and holder.map.elements_kind.is_fast:
        widen_elements(holder, (holder,))  # The closed kinds hold any value.
