"""The bytes that a realm reaches, without what the process shares and what is the host's."""

from __future__ import annotations

import gc
import re
import sys
import weakref
from array import array
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from types import CellType, CodeType, FrameType, FunctionType, GeneratorType, MethodType
from typing import Any, Final

from ..declarations import holding, is_the_engines
from ..limits import Limits
from .frames import drop_copy_of_locals, frames_from, innermost_frames, locals_of

__stops__ = "never"
__holds__ = "nothing"

_ALIGNMENT: Final = 16
_BATCH_SIZE: Final = 4096
_ROUNDS_PER_CHECK: Final = 4
_CO_OPTIMIZED: Final = 1
# Visits are marked by address, as a set of them would be as large as the heap. There is a byte
# for every four pointers, since no two objects that count are closer than that.
_GRAIN_BITS: Final = 5 if sys.maxsize > 1 << 32 else 4
_PAGE_BITS: Final = 10

# What is done with an instance of a type. Any that is not the engine's or listed is the host's.
_SKIP, _LEAF, _FOLLOW, _LIST, _MAPPING, _FUNCTION, _CODE = range(7)
_ITERABLES: Final[tuple[Any, ...]] = ([], (), "", "\xff", {}, {}.values(), {}.items())
_HOLDERS: Final = (
    *(tuple, set, frozenset, deque, memoryview, type, property, partial, re.Match, re.Pattern),
    *(CellType, GeneratorType, MethodType, weakref.ref),
    *(type(iter(each)) for each in _ITERABLES),
    type(gc.get_referents(memoryview(b""))[0]),
)
_PYTHON_TYPES: Final[dict[type, int]] = {
    **dict.fromkeys((str, int, float, bytes, bytearray, array), _LEAF),
    **dict.fromkeys(_HOLDERS, _FOLLOW),
    **dict.fromkeys((dict, defaultdict, OrderedDict), _MAPPING),
    list: _LIST,
    FunctionType: _FUNCTION,
    CodeType: _CODE,
}


class _Treatments(dict[type, int]):
    def __missing__(self, kind: type) -> int:
        if holding(kind.__module__) == "nothing":
            return self.setdefault(kind, _SKIP)
        return self.setdefault(kind, _MAPPING if issubclass(kind, dict) else _FOLLOW)


def stack_roots(limits: Limits) -> Iterator[object]:
    """The locals of the call that is running."""
    for frame in _own_frames(limits):
        if _holds_script_data(frame):
            yield from list(locals_of(frame).values())
            # After each call of a trace function, CPython writes the copy back to the frame.
            if "locals" not in frame.f_code.co_names and not limits.is_traced:
                drop_copy_of_locals(frame)


def _own_frames(limits: Limits) -> Iterator[FrameType]:
    """From each entry up to a callback, in which another context may be running."""
    entries = set(limits.entries)
    frames: list[FrameType] = []
    # A callback may have switched to another greenlet, whose frames are then the thread's.
    for frame in frames_from(limits.host_frame or innermost_frames().get(limits.thread_id)):
        if frame in entries:
            yield from frames
        if frame in entries or frame.f_code is Limits.call_host.__code__:
            frames.clear()
        else:
            frames.append(frame)


def _holds_script_data(frame: FrameType) -> bool:
    names, is_function = frame.f_globals, frame.f_code.co_flags & _CO_OPTIMIZED
    if not is_function or not is_the_engines(names):
        return False
    is_generated = "__name__" not in names
    return is_generated or holding(names["__name__"]) in ("values", "support")


def _shared_objects() -> set[int]:
    """Modules, and whatever has a name in one of the engine's."""
    shared = set()
    for name, module in sys.modules.copy().items():
        namespace = getattr(module, "__dict__", None) if type(module) is type(sys) else None
        if namespace is not None:
            shared.add(id(namespace))
            if is_the_engines(namespace) or name == "builtins":
                shared.update(map(id, list(namespace.values())))
    return shared


def _count_with_one_owner() -> int:
    """What `heap_size` reads as the reference count of an object that has a single owner."""
    owner = [object()]
    for each in owner[:]:
        count = sys.getrefcount(each)
    return count


def heap_size(roots: list[Any], enough: int, must_end: Callable[[], bool]) -> int | None:
    """The bytes of script data that the roots reach.

    Counts no further than `enough`. Returns None if `must_end` cut it short.
    """
    shared, treatments = _shared_objects(), _Treatments(_PYTHON_TYPES)
    getsizeof, getrefcount, unshared = sys.getsizeof, sys.getrefcount, _count_with_one_owner()
    pages: dict[int, bytearray] = defaultdict(partial(bytearray, 1 << _PAGE_BITS))
    in_page = (1 << _PAGE_BITS) - 1
    pending = roots[:]
    long_lists: list[Iterator[Any]] = []  # They are read a batch at a time, and not copied.
    total = rounds = 0
    while (pending or long_lists) and total <= enough:
        rounds += 1
        if not rounds % _ROUNDS_PER_CHECK and must_end():
            return None
        if pending:
            batch = pending[-_BATCH_SIZE:]
            del pending[-_BATCH_SIZE:]
        elif not (batch := list(islice(long_lists[-1], _BATCH_SIZE))):
            long_lists.pop()
        followed = []
        for each in batch:
            treatment = treatments[type(each)]
            if not treatment:
                continue
            # Only a leaf is sure to come up once for having one owner. Anything else may be in
            # a cycle that the running script has just dropped.
            if treatment != _LEAF or getrefcount(each) > unshared:
                address = id(each)
                grain = address >> _GRAIN_BITS
                marks, mark = pages[grain >> _PAGE_BITS], grain & in_page
                if marks[mark] or address in shared:
                    continue
                marks[mark] = 1
            if treatment == _FOLLOW:
                followed.append(each)
            elif treatment == _LIST:
                if len(each) > _BATCH_SIZE:
                    long_lists.append(islice(each, len(each)))
                else:
                    pending += each
            elif treatment == _MAPPING:
                pending += dict.keys(each)  # The collector skips those that are strings.
                followed.append(each)
            elif treatment == _FUNCTION:
                if not is_the_engines(each.__globals__):
                    continue
                followed.append(each)
            elif treatment == _CODE:
                pending += each.co_consts
            total += getsizeof(each) + _ALIGNMENT - 1 & -_ALIGNMENT
        pending += gc.get_referents(*followed)
    return total
