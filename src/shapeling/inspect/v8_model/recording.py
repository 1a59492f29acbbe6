"""The recording compile: no fast paths, and V8's feedback in every load, store and call slot."""

from __future__ import annotations

from collections.abc import Callable
from types import CodeType
from typing import Any, Final

from shapeling.compiler import Compiler
from shapeling.compiler.output import Tier
from shapeling.objects.feedback import Site, site_offset
from shapeling.runtime.functions.closures import Entry, SharedFunctionInfo
from shapeling.runtime.operations.operators import add
from shapeling.runtime.sites import properties
from shapeling.runtime.sites.calls import CalleeSite
from shapeling.runtime.sites.operators import BinarySite

from . import allocations, operations, recorders
from .calls import CallRecorder
from .strings import StringMaps

__stops__ = "anywhere"

# What takes the place of each site that every compile has.
_FOR_SITES: Final[dict[type[Site], Callable[..., Site]]] = {
    properties.LoadSite: recorders.LoadRecorder,
    properties.StoreSite: recorders.StoreRecorder,
    properties.DefineSite: recorders.DefineRecorder,
    properties.KeyedLoadSite: recorders.KeyedLoadRecorder,
    properties.KeyedStoreSite: recorders.KeyedStoreRecorder,
    CalleeSite: CallRecorder,
}
# What stands for each helper that `Lowering.recorded` names.
_FOR_HELPERS: Final[dict[str, Callable[..., object]]] = {
    "add": allocations.AddSlot,
    "concat_all": allocations.TemplateSlot,
    "realm.create_array_literal": allocations.ArrayLiteralSlot,
    "has_in": operations.HasRecorder,
    "get_v": operations.PatternKeyRecorder,
    "load_super_named": operations.SuperRecorder,
    "load_private": operations.PrivateLoadRecorder,
    "has_private": operations.PrivateHasRecorder,
    "store_private": operations.PrivateStoreRecorder,
    "define_private_field": operations.PrivateDefineRecorder,
    "get_iterator": operations.IterableRecorder,
    "iterate": operations.IterableRecorder,
    "iterable_to_list": operations.SpreadRecorder,
    "get_async_iterator": operations.AsyncIterableRecorder,
    "enumerate_keys": operations.ForInRecorder,
}


class RecordingCompiler(Compiler):
    """A compiler whose code records every access.

    Baseline code sends each access through its slot, so only the slots need replacing.
    """

    def __init__(self, tier: Tier = "recording", **options: Any) -> None:
        super().__init__(tier, **options)

    def create_recorder(self, shared: SharedFunctionInfo, helper: str, *details: Any) -> object:
        return _FOR_HELPERS[helper](shared, *details)

    def compile(self, shared: SharedFunctionInfo, entry: Entry) -> None:
        super().compile(shared, entry)
        _note_literals(shared, entry)
        if shared.is_library:
            return
        vector = shared.feedback
        vector.on_hot = lambda: None
        for name, site in vector.slots.items():
            if type(site) in _FOR_SITES:
                recorder = _FOR_SITES[type(site)](shared, site_offset(name), site)
                vector.slots[name] = shared.namespace[name] = recorder
            elif type(site) is BinarySite and site.operation is add:
                site.operation = allocations.AddSlot(shared).run


def _note_literals(shared: SharedFunctionInfo, entry: Entry) -> None:
    """The strings in the source are internalized. A long table of them is among the globals."""
    strings = StringMaps.of(shared.realm)
    pending: list[Any] = [shared.entries[entry].__code__]
    pending += [each for each in shared.namespace.values() if type(each) is tuple]
    while pending:
        constant = pending.pop()
        if type(constant) is str:
            strings.note(constant, "internalized")
        elif type(constant) in (tuple, CodeType):
            pending += getattr(constant, "co_consts", constant)
