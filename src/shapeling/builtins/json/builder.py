"""Makes the objects that JSON text describes, each straight into its final map."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Final

from shapeling.limits.quota import reserve_list
from shapeling.objects.elements import is_sparse, normalize_elements
from shapeling.objects.layouts import slots_filler
from shapeling.objects.named import normalize_properties
from shapeling.objects.object import JSObject
from shapeling.objects.observer import Rule
from shapeling.objects.properties import NONE
from shapeling.objects.prototypes import TRANSITIONS
from shapeling.objects.values import Value, string_key
from shapeling.runtime.realm import MAX_FAST_LITERAL_PROPERTIES

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

# A class for each object is too dear if keys never repeat. Past this, one text gets dictionaries.
MAX_SHAPES: Final = 4096

ObjectMaker = Callable[[Sequence[Value]], JSObject]


class ObjectMakers(dict[tuple[str, ...], ObjectMaker]):
    """For distinct keys, a function from their values to an object."""

    def __init__(self, realm: Realm) -> None:
        self._realm = realm
        self._shapes = 0  # That the latest text has added.

    @classmethod
    def of(cls, realm: Realm) -> ObjectMakers:
        """Call it once for each text."""
        if cls not in realm.data:
            realm.data[cls] = cls(realm)
        makers: ObjectMakers = realm.data[cls]
        makers._shapes = 0
        return makers

    def __missing__(self, keys: tuple[str, ...]) -> ObjectMaker:
        names = tuple(key for key in keys if isinstance(string_key(key), str))
        if len(names) < len(keys):
            return partial(self._make_with_elements, keys, self[names])
        if len(keys) > MAX_FAST_LITERAL_PROPERTIES or self._realm.heap.is_tracking:
            return partial(self._realm.create_literal, keys)
        if self._shapes >= MAX_SHAPES:
            return partial(self._make_dictionary, keys)
        instance_class = self._realm.literal_map(names).instance_class()
        fill = slots_filler(len(names))

        def make(values: Sequence[Value]) -> JSObject:
            created = instance_class()
            created.elements = ()
            fill(created, values)
            return created

        if not self:
            instance_class.map.prototype_info.watch(TRANSITIONS, self.clear)
        self[keys] = make
        self._shapes += 1
        return make

    def _make_with_elements(
        self, keys: tuple[str, ...], make_named: ObjectMaker, values: Sequence[Value]
    ) -> JSObject:
        entries = list(zip(map(string_key, keys), values, strict=True))
        created = make_named([value for key, value in entries if isinstance(key, str)])
        elements = {key: value for key, value in entries if isinstance(key, int)}
        if is_sparse(len(elements), max(elements) + 1):
            dictionary = normalize_elements(created, Rule.SPARSE_LITERAL)
            for index, value in elements.items():
                dictionary.add(index, value, NONE)
        else:
            reserve_list(max(elements) + 1)
            created.elements = list(map(elements.get, range(max(elements) + 1)))
        return created

    def _make_dictionary(self, keys: tuple[str, ...], values: Sequence[Value]) -> JSObject:
        created = self._realm.create_object()
        dictionary = normalize_properties(created)
        for key, value in zip(keys, values, strict=True):
            dictionary.add(key, value, NONE)
        return created
