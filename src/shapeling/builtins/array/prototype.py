"""https://tc39.es/ecma262/#sec-properties-of-the-array-prototype-object

The modules beside this one add the methods.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects import symbols
from shapeling.objects.properties import DONT_ENUM, NONE, READ_ONLY
from shapeling.objects.prototypes import ELEMENTS
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.intrinsics import Intrinsic

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_UNSCOPABLE = (
    "at copyWithin entries fill find findIndex findLast findLastIndex flat flatMap includes keys "
    "toReversed toSorted toSpliced values"
)

array_prototype = Intrinsic("Array.prototype", instance_type=JSArray)
array_prototype.reference("constructor", "Array")
array_prototype.reference(symbols.iterator, "Array.prototype.values")
array_prototype.reference(symbols.unscopables, "Array.unscopables", READ_ONLY | DONT_ENUM)
array_prototype.protect("no_elements", ELEMENTS)
array_prototype.protect("array_species", "constructor")
array_prototype.protect("array_iterator", symbols.iterator)

unscopables = Intrinsic("Array.unscopables", None)
for _name in _UNSCOPABLE.split():
    unscopables.value(_name, True, NONE)


@array_prototype.setup
def _start_empty(realm: Realm, prototype: JSArray) -> None:
    prototype.length = 0
