"""How the object model tells an inspector what it does, and why."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from .values import Key

if TYPE_CHECKING:
    from .maps import Map
    from .object import JSObject

__stops__ = "anywhere"


class Rule(Enum):
    """Why named properties, or elements, went to a dictionary."""

    DELETE = "a property was deleted"
    TOO_MANY_KEYED = "computed stores added too many properties"
    TOO_MANY_NAMED = "the object has more than 1020 properties"
    DATA_TO_ACCESSOR = "a data property became an accessor"
    LITERAL_ACCESSOR = "the literal has a getter or setter"
    ACCESSOR_REPLACED = "a getter or setter was replaced"
    ACCESSOR_DIFFERS = "objects of this shape already have another getter or setter for the key"
    UNSHARED_RECONFIGURED = "a property was reconfigured on a map outside any transition tree"
    NULL_PROTOTYPE = "the object was created without a prototype"
    BORN_LARGE = "the object was created with 128 or more properties"
    PROTOTYPE = "the object became a prototype"

    INDEX_GAP = "an index was 1024 or more past the capacity"
    SPARSE_GROWTH = "the grown store would have been mostly holes"
    SPARSE_LITERAL = "the literal's indices are sparse"
    SPARSE_DELETION = "deletions left the store nearly empty"
    ELEMENT_ATTRIBUTES = "an element got an accessor or unusual attributes"
    HUGE_LENGTH = "the length was set above 2**25"
    NOT_EXTENSIBLE = "the object can take no more elements"

    @property
    def concerns_elements(self) -> bool:
        return self in _ELEMENT_RULES


_ELEMENT_RULES = frozenset(list(Rule)[list(Rule).index(Rule.INDEX_GAP) :])


class Observer:
    """Subclasses override what they want to hear of. They must not run script code."""

    def map_created(self, map: Map) -> None:
        """The map is complete, and no object has it yet."""

    def normalized(self, holder: JSObject, rule: Rule, key: Key | None) -> None:
        """`holder` is going to a dictionary, or was born with one. `key` is the cause, if any."""
