"""The bytes that a realm reaches, without what the process shares and what is the host's."""

from __future__ import annotations

import gc
import sys
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from types import CellType, CodeType, FrameType, FunctionType, GeneratorType, MethodType
from typing import Any, Final

from .limits import Limits
from .safepoints import ENGINE_PATH, SCRIPT_PATH

_BATCH_SIZE: Final = 4096
_ROUNDS_PER_CHECK: Final = 16

# What is done with an instance of a type.
_SKIP, _LEAF, _FOLLOW, _SEQUENCE, _MAPPING, _FUNCTION, _CODE = range(7)
_PYTHON_TYPES: Final[dict[type, int]] = {
    **dict.fromkeys((str, int, float, bytes, bytearray), _LEAF),
    **dict.fromkeys((list, tuple, set, frozenset, deque), _SEQUENCE),
    **dict.fromkeys((dict, defaultdict, OrderedDict), _MAPPING),
    **dict.fromkeys((type, CellType, GeneratorType, MethodType, partial, property), _FOLLOW),
    **dict.fromkeys((type(iter([])), type(iter(())), type(iter("")), memoryview), _FOLLOW),
    FunctionType: _FUNCTION,
    CodeType: _CODE,
}


class _Treatments(dict[type, int]):
    def __missing__(self, kind: type) -> int:
        is_ours = any(str(each.__module__).startswith("shapeling.") for each in kind.__mro__)
        self[kind] = found = _FOLLOW if is_ours else _SKIP
        return found


def stack_roots(limits: Limits) -> Iterator[object]:
    """The locals of the call that is running."""
    entries = limits.entries[:1]
    frame: FrameType | None = sys._current_frames().get(limits.thread_id)
    while entries and frame is not None and frame is not entries[0].frame:
        code = frame.f_code
        if code.co_filename.startswith((SCRIPT_PATH, ENGINE_PATH)) and _is_script_data(frame):
            variables = frame.f_locals
            yield from list(variables.values())
            # Before 3.13 this is a copy that stays with the frame, and would keep garbage alive.
            if type(variables) is dict and "locals" not in code.co_names:
                variables.clear()
        frame = frame.f_back


def _is_script_data(frame: FrameType) -> bool:
    name = frame.f_globals.get("__name__", "")
    return bool(frame.f_code.co_flags & 1) and not str(name).startswith(  # CO_OPTIMIZED
        ("shapeling.embed", "shapeling.runtime.limits", "shapeling.runtime.entry", __name__)
    )


def _shared_objects() -> set[int]:
    """Modules, and whatever has a name in one of the engine's."""
    shared = set()
    for name, module in list(sys.modules.items()):
        namespace = getattr(module, "__dict__", None) if type(module) is type(sys) else None
        if namespace is not None:
            shared.add(id(namespace))
            if name.startswith("shapeling") or name == "builtins":
                shared.update(map(id, list(namespace.values())))
    return shared


def heap_size(roots: list[Any], enough: int, must_end: Callable[[], bool]) -> int | None:
    """Counts no further than `enough`. Returns None if `must_end` cut it short."""
    seen, treatments = _shared_objects(), _Treatments(_PYTHON_TYPES)
    sources: list[Iterator[Any]] = [iter(roots)]
    getsizeof, getrefcount, get_referents = sys.getsizeof, sys.getrefcount, gc.get_referents
    total = rounds = 0
    while sources and total <= enough:
        rounds += 1
        if not rounds % _ROUNDS_PER_CHECK and must_end():
            return None
        batch = list(islice(sources[-1], _BATCH_SIZE))
        if len(batch) < _BATCH_SIZE:
            sources.pop()
        followed, items = [], []
        for each in batch:
            treatment = treatments[type(each)]
            if not treatment:
                continue
            # Most objects have one owner besides this loop, and need not be remembered.
            if getrefcount(each) > 4:
                if id(each) in seen:
                    continue
                seen.add(id(each))
            if treatment == _FOLLOW:
                followed.append(each)
            elif treatment == _SEQUENCE:
                if len(each) > _BATCH_SIZE and type(each) is list:
                    sources.append(islice(each, len(each)))
                else:
                    followed.append(each)
            elif treatment == _MAPPING:
                followed.append(each)
            elif treatment == _FUNCTION:
                if not each.__code__.co_filename.startswith((SCRIPT_PATH, ENGINE_PATH)):
                    continue
                followed.append(each)
            elif treatment == _CODE:
                items += each.co_consts
            total += getsizeof(each) + 15 & -16
        if followed or items:
            items += get_referents(*followed)
            sources.append(iter(items))
    return total
