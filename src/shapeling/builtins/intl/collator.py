"""https://tc39.es/ecma402/#collator-objects"""

from typing import Any, Final

from shapeling.intl.collation.collator import Collation
from shapeling.intl.collation.tables import collation_types, load_table, named_collations
from shapeling.objects.function import CallBehavior
from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.realm import Realm

from ..options import Options
from .negotiation import Negotiation, canonicalize_locale_list, read_type
from .reuse import reuse
from .services import Service, ServiceClass

__stops__ = "anywhere"

_CASE_ORDERS: Final = ("upper", "lower", "false")


class Collator(Service):
    constructor = "Intl.Collator"

    def __init__(
        self, realm: Realm, locales: Value, given: Value, owner: str = constructor
    ) -> None:
        requested = canonicalize_locale_list(realm, locales)
        options = Options.coerce(realm, given, owner)
        self.usage = options.choice("usage", ("sort", "search"), "sort")
        negotiation = Negotiation(realm, requested, options)
        kind, numeric = read_type(options, "collation"), options.boolean("numeric")
        case_first = options.choice("caseFirst", _CASE_ORDERS, None)
        named = named_collations(negotiation.data) if self.usage == "sort" else []
        self.type = negotiation.choose("co", kind, named) or "default"
        table = collation_types(negotiation.data)[self.type if self.usage == "sort" else "search"]
        spelled = None if numeric is None else to_string(numeric)
        is_numeric = negotiation.choose("kn", spelled, ("true", "false")) == "true"
        case_first = negotiation.choose("kf", case_first, _CASE_ORDERS)
        sensitivity = options.choice(
            "sensitivity", ("base", "accent", "case", "variant"), "variant"
        )
        ignores = options.boolean("ignorePunctuation")
        usual = load_table(table)
        self.locale = negotiation.resolved
        self.collation = Collation(
            table,
            sensitivity,
            is_numeric,
            case_first or usual.case_first,
            usual.is_shifted if ignores is None else ignores,
        )

    def resolved_options(self) -> dict[str, Any]:
        return {
            "locale": self.locale.name,
            "usage": self.usage,
            "sensitivity": self.collation.sensitivity,
            "ignorePunctuation": self.collation.ignore_punctuation,
            "collation": self.type,
            "numeric": self.collation.numeric,
            "caseFirst": self.collation.case_first,
        }


def collation_for(realm: Realm, locales: Value, options: Value) -> Collation:
    return reuse(realm, Collator, locales, options, "String.prototype.localeCompare").collation


def _bind_compare(collator: Collator) -> CallBehavior:
    collation = collator.collation

    def compare(
        callee: Builtin, this: Value, x: Value = undefined, y: Value = undefined, *_: Value
    ) -> Value:
        return collation.compare(to_string(x), to_string(y))

    compare.sort_key = collation.sort_key  # type: ignore[attr-defined]  # For `Array.prototype.sort`.
    return compare


collator_class = ServiceClass(Collator)
collator_class.callable_without_new()
collator_class.bound_getter("compare", 2, _bind_compare)
