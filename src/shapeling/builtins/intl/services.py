"""What the constructors that take locales have in common."""

from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar

from shapeling.cldr.locales import best_available
from shapeling.intl.parts import merged
from shapeling.objects.function import CallBehavior, JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import CONSTANT, PropertyDescriptor
from shapeling.objects.values import Symbol, Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.objects import define_property_or_throw
from shapeling.runtime.operations.operators import ordinary_has_instance
from shapeling.runtime.realm import Realm

from ..classes import BuiltinClass, JSInstance, Slots, slots_of, to_value
from ..options import Options
from .negotiation import canonicalize_locale_list, read_matcher

__stops__ = "anywhere"

WIDTHS: Final = ("long", "short", "narrow")

_FALLBACK_SYMBOL: Final = "IntlLegacyConstructedSymbol"


class Service(Slots):
    """The slots of an instance, which its constructor fills from `locales` and `options`."""

    bound: Builtin | None = None  # Its `format` or `compare`, once that has been asked for.

    def __init__(self, realm: Realm, locales: Value, options: Value) -> None:
        raise NotImplementedError

    def resolved_options(self) -> dict[str, Any]:
        raise NotImplementedError


S = TypeVar("S", bound=Service)


class ServiceClass(BuiltinClass[S]):
    def __init__(self, kind: type[S], length: int = 0, is_legacy: bool = False) -> None:
        """A legacy one can be called on an object, which then stands in for the new instance."""
        super().__init__(kind, length)
        self._is_legacy = is_legacy
        self.constructor.construct(self._construct)
        if is_legacy:
            self.constructor.call(self._chain)

        @self.static("supportedLocalesOf", length=1)
        def supported_locales_of(realm: Realm, locales: Value, options: Value) -> list[str]:
            requested = canonicalize_locale_list(realm, locales)
            read_matcher(Options.coerce(realm, options, f"{kind.constructor}.supportedLocalesOf"))
            return [str(tag) for tag in requested if best_available(tag)]

        @self.prototype.method("resolvedOptions", length=0)
        def resolved_options(callee: Builtin, this: Value, *_: Value) -> Value:
            return to_value(
                callee.realm, self._unwrap(callee, "resolvedOptions", this).resolved_options()
            )

    def callable_without_new(self) -> None:
        self.constructor.call(lambda callee, this, *rest: self._construct(callee, callee, *rest))

    def bound_getter(self, name: str, length: int, bind: Callable[[S], CallBehavior]) -> None:
        """For a function that keeps its receiver, so that it can be passed to `map` or `sort`."""

        @self.prototype.getter(name)
        def get(callee: Builtin, this: Value, *_: Value) -> Value:
            service = self._unwrap(callee, name, this)
            if service.bound is None:
                service.bound = callee.realm.create_function(bind(service), "", length)
            return service.bound

    def _construct(
        self,
        callee: Builtin,
        new_target: JSCallable,
        locales: Value = undefined,
        options: Value = undefined,
        *_: Value,
    ) -> JSInstance:
        created = self.allocate(new_target)
        created.slots = self.kind(callee.realm, locales, options)
        return created

    def _chain(self, callee: Builtin, this: Value, *arguments: Value) -> Value:
        """https://tc39.es/ecma402/#sec-chainnumberformat"""
        created = self._construct(callee, callee, *arguments)
        if not isinstance(this, JSObject) or not ordinary_has_instance(callee.realm, callee, this):
            return created
        descriptor = PropertyDescriptor.data(created, CONSTANT)
        define_property_or_throw(this, _fallback_symbol(callee.realm), descriptor)
        return this

    def _unwrap(self, callee: Builtin, name: str, this: Value) -> S:
        """https://tc39.es/ecma402/#sec-unwrapnumberformat"""
        if (
            self._is_legacy
            and isinstance(this, JSObject)
            and not isinstance(slots_of(this), self.kind)
        ):
            realm = callee.realm
            if ordinary_has_instance(realm, realm.intrinsics[self.constructor.name], this):
                this = this.get(_fallback_symbol(realm))
        return self.this_slots(name, this)


def _fallback_symbol(realm: Realm) -> Symbol:
    return realm.data.setdefault(_FALLBACK_SYMBOL, Symbol(_FALLBACK_SYMBOL))  # type: ignore[no-any-return]


def to_parts(parts: Iterable[tuple[str, ...]], extra: str = "") -> list[dict[str, str]]:
    """As `formatToParts` gives them. Any third item of a part is named `extra`."""
    return [dict(zip(("type", "value", extra), part, strict=False)) for part in merged(parts)]
