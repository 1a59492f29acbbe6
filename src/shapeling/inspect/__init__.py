"""V8's object model, made visible.

>>> from shapeling import inspect
>>> context = inspect.Context()
>>> inspect.describe(context.eval("[1.5, 2]")).elements.kind.name
'PACKED_DOUBLE_ELEMENTS'
"""

from shapeling.objects.kinds import ElementsKind, Representation

from .context import Context
from .feedback import CacheEntry, FeedbackSlot
from .profiling.cpu import cpu_profile
from .profiling.heap import heap_snapshot
from .queries import Protectors, describe, have_same_map, protectors
from .v8_model.inline_caches import InlineCacheState
from .views import ElementsInfo, MapInfo, ObjectInfo, PropertyInfo

__stops__ = "anywhere"
__holds__ = "support"

__all__ = [
    "CacheEntry",
    "Context",
    "ElementsInfo",
    "ElementsKind",
    "FeedbackSlot",
    "InlineCacheState",
    "MapInfo",
    "ObjectInfo",
    "PropertyInfo",
    "Protectors",
    "Representation",
    "cpu_profile",
    "describe",
    "have_same_map",
    "heap_snapshot",
    "protectors",
]
