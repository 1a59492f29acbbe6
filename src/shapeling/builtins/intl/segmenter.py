"""https://tc39.es/ecma402/#segmenter-objects"""

from __future__ import annotations

from typing import Any, Final

from shapeling.objects import symbols
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_integer_or_infinity, to_string
from shapeling.runtime.operations.iteration import NativeIterator, native_next
from shapeling.runtime.realm import Realm
from shapeling.unicode.segmentation import Boundaries, Boundary

from .negotiation import negotiate
from .services import Service, ServiceClass

__stops__ = "anywhere"

_NAMES: Final = ("segment", "index", "input")


class Segmenter(Service):
    constructor = "Intl.Segmenter"

    def __init__(self, realm: Realm, locales: Value, given: Value) -> None:
        negotiation, options = negotiate(realm, locales, given, self.constructor)
        self.locale = negotiation.resolved
        self.granularity = options.choice(
            "granularity", ("grapheme", "word", "sentence"), "grapheme"
        )

    def resolved_options(self) -> dict[str, Any]:
        return {"locale": self.locale.name, "granularity": self.granularity}


class JSSegments(JSObject):
    __slots__ = ("boundaries",)
    boundaries: Boundaries


class JSSegmentIterator(NativeIterator):
    __slots__ = ("boundaries", "position", "realm")
    next_name = "SegmentIteratorPrototype.next"

    boundaries: Boundaries
    position: Boundary
    realm: Realm

    def step(self) -> Value | None:
        if self.position.unit == len(self.boundaries.units):
            return None
        start, end = self.position, self.boundaries.after(self.position)
        self.position = end
        return _segment_data(self.realm, self.boundaries, start, end)


def _segment_data(realm: Realm, boundaries: Boundaries, start: Boundary, end: Boundary) -> JSObject:
    """https://tc39.es/ecma402/#sec-createsegmentdataobject"""
    values = boundaries.units[start.unit : end.unit], start.unit, boundaries.units
    if boundaries.granularity != "word":
        return realm.create_literal(_NAMES, values)
    return realm.create_literal((*_NAMES, "isWordLike"), (*values, boundaries.is_word(start, end)))


segmenter = ServiceClass(Segmenter)
segments_prototype = Intrinsic("SegmentsPrototype")
iterator_prototype = Intrinsic("SegmentIteratorPrototype", "Iterator.prototype")
iterator_prototype.to_string_tag("Segmenter String Iterator")


@segmenter.method("segment", length=1)
def segment(realm: Realm, this: Segmenter, string: Value) -> JSSegments:
    boundaries = Boundaries(this.granularity, to_string(string))
    segments = allocate(JSSegments, realm.intrinsics[segments_prototype.name])
    segments.boundaries = boundaries
    return segments


def _this_boundaries(callee: Builtin, this: Value) -> Boundaries:
    if not isinstance(this, JSSegments):
        raise incompatible_receiver(f"%Segments.prototype%.{callee.name}", this)
    return this.boundaries


@segments_prototype.method("containing", length=1)
def containing(callee: Builtin, this: Value, index: Value = undefined, *_: Value) -> Value:
    boundaries = _this_boundaries(callee, this)
    position = to_integer_or_infinity(index)
    if not 0 <= position < len(boundaries.units):
        return undefined
    return _segment_data(callee.realm, boundaries, *boundaries.around(int(position)))


@segments_prototype.method(symbols.iterator, length=0)
def iterate(callee: Builtin, this: Value, *_: Value) -> Value:
    boundaries = _this_boundaries(callee, this)
    iterator = allocate(JSSegmentIterator, callee.realm.intrinsics[iterator_prototype.name])
    iterator.boundaries, iterator.position, iterator.realm = boundaries, Boundary(), callee.realm
    return iterator


@iterator_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    if not isinstance(this, JSSegmentIterator):
        raise incompatible_receiver("%SegmentIterator%.prototype.next", this)
    return native_next(callee, this)
