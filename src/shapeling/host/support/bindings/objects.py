"""What the library can do to objects, and scripts cannot."""

from __future__ import annotations

from functools import partial

from shapeling.objects.function import JSCallable
from shapeling.objects.modes import normalize_properties
from shapeling.objects.named import add_named, lazy_property
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE
from shapeling.objects.values import undefined
from shapeling.runtime.operations.objects import call

from ...bindings import Binding, Units

__stops__ = "anywhere"

binding = Binding()


@binding.function
def define_lazy(holder: JSObject, name: Units, make: JSCallable) -> None:
    """Add a plain property whose value is made when it is first read."""
    normalize_properties(holder)
    add_named(holder, name, lazy_property(name, partial(call, make, undefined)), NONE)
