"""The store of integer-keyed properties. Its Python type is its kind.

    list              fast: None is a hole, all attributes are the defaults, the holder extensible
    tuple             frozen; the empty one is also how any object has no elements at all
    NumberDictionary  slow: sparse, or with accessors or unusual attributes

Compiled code indexes the store directly, and only the right kinds let it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, TypeAlias

from .dictionary import NumberDictionary
from .properties import (
    ACCESSOR_TYPES,
    FROZEN,
    NONE,
    READ_ONLY,
    AccessorPair,
    Property,
    Stored,
)
from .prototypes import ELEMENTS
from .values import Value

if TYPE_CHECKING:
    from .object import JSObject

Elements: TypeAlias = "list[Value | None] | tuple[Value | None, ...] | NumberDictionary"

MAX_GAP: Final = 1024
MAX_FAST_LENGTH: Final = 2**25
# Elements turn fast again when a flat store takes at most this many times the table's capacity.
DICTIONARY_SIZE_FACTOR: Final = 6


def find_element(holder: JSObject, index: int) -> Property | None:
    elements = holder.elements
    if isinstance(elements, NumberDictionary):
        return elements.entries.get(index)
    value = elements[index] if index < len(elements) else None
    if value is None:
        return None
    return Property(value, NONE if type(elements) is list else FROZEN)


def element_indices(holder: JSObject) -> list[int]:
    elements = holder.elements
    if isinstance(elements, NumberDictionary):
        return sorted(elements.entries)
    return [index for index, value in enumerate(elements) if value is not None]


def put_element(
    holder: JSObject, index: int, value: Stored, attributes: int, length: int = 0
) -> None:
    """Add or replace an element. An array gives its `length`, which a fast store must match."""
    elements = holder.elements
    ordinary = not attributes and type(value) not in ACCESSOR_TYPES
    if type(elements) is not list:
        if holder.map.is_dictionary and holder.properties.prototype_info is not None:
            holder.properties.prototype_info.notify(ELEMENTS)
        if ordinary and elements == ():
            elements = holder.elements = []
    if ordinary and type(elements) is list and index - len(elements) < MAX_GAP:
        element: Any = value
        if index < len(elements):
            elements[index] = element
        else:
            elements += [None] * (index - len(elements))
            elements.append(element)
        return
    dictionary = normalize_elements(holder)
    dictionary.put(index, Property(value, attributes))
    if not ordinary:
        dictionary.requires_slow_elements = True
    length = max(length, dictionary.max_number_key + 1)
    if not dictionary.requires_slow_elements and (
        length <= DICTIONARY_SIZE_FACTOR * dictionary.capacity()
    ):
        fast: list[Any] = [None] * length
        for position, entry in dictionary.entries.items():
            fast[position] = entry.value
        holder.elements = fast


def remove_element(holder: JSObject, index: int) -> None:
    elements = holder.elements
    if isinstance(elements, list):
        elements[index] = None
    else:
        del normalize_elements(holder).entries[index]


def normalize_elements(holder: JSObject) -> NumberDictionary:
    """Switch to dictionary elements."""
    elements = holder.elements
    if isinstance(elements, NumberDictionary):
        return elements
    attributes = NONE if type(elements) is list else FROZEN
    dictionary = NumberDictionary(
        {i: Property(value, attributes) for i, value in enumerate(elements) if value is not None}
    )
    dictionary.requires_slow_elements = not holder.map.extensible
    holder.elements = dictionary
    return dictionary


def close_elements(holder: JSObject, added: int) -> None:
    """Forbid new elements, and add attributes (SEALED or FROZEN) to all that are there."""
    elements = holder.elements
    if isinstance(elements, tuple):
        return
    if isinstance(elements, list) and (added == FROZEN or not elements):
        holder.elements = tuple(elements)
        return
    dictionary = normalize_elements(holder)
    dictionary.requires_slow_elements = True
    for entry in dictionary.entries.values():
        entry.attributes |= added & ~READ_ONLY if isinstance(entry.value, AccessorPair) else added
