"""https://tc39.es/ecma402/#pluralrules-objects"""

from typing import Any

from shapeling.intl.numbers.decimals import Decimal, Shown
from shapeling.intl.numbers.notations import compact_patterns, exponent_rule, show_scaled
from shapeling.intl.numbers.plurals import plural_rules
from shapeling.objects.values import Value
from shapeling.runtime.realm import Realm

from .digit_options import (
    NOTATIONS,
    read_digit_options,
    resolved_digits,
    resolved_rounding,
    to_decimal,
    to_decimal_range,
)
from .negotiation import negotiate
from .services import Service, ServiceClass

__stops__ = "anywhere"


class PluralRules(Service):
    constructor = "Intl.PluralRules"

    def __init__(self, realm: Realm, locales: Value, given: Value) -> None:
        negotiation, options = negotiate(realm, locales, given, self.constructor, coerces=True)
        self.locale = negotiation.resolved
        self.type = options.choice("type", ("cardinal", "ordinal"), "cardinal")
        self.notation = options.choice("notation", NOTATIONS, "standard")
        display = options.choice("compactDisplay", ("short", "long"), "short")
        self.compact_display = display if self.notation == "compact" else None
        self.digits = read_digit_options(options, (0, 3), self.notation)
        self.rules = plural_rules(self.locale.data, self.type)
        compact = (
            compact_patterns(self.locale.data, "latn", display) if self.compact_display else None
        )
        self._exponent_for = exponent_rule(self.notation, compact)

    def show(self, number: Decimal) -> tuple[Shown, int]:
        return show_scaled(number, self.digits, self._exponent_for)

    def resolved_options(self) -> dict[str, Any]:
        return {
            "locale": self.locale.name,
            "type": self.type,
            "notation": self.notation,
            "compactDisplay": self.compact_display,
            **resolved_digits(self.digits),
            "pluralCategories": list(self.rules.categories),
            **resolved_rounding(self.digits),
        }


plural_rules_class = ServiceClass(PluralRules)


@plural_rules_class.method("select", length=1)
def select(realm: Realm, this: PluralRules, value: Value) -> str:
    return this.rules.select(*this.show(to_decimal(value)))


@plural_rules_class.method("selectRange", length=2)
def select_range(realm: Realm, this: PluralRules, start: Value, end: Value) -> str:
    first, second = map(this.show, to_decimal_range(start, end))
    if first == second:
        return this.rules.select(*first)
    return this.rules.select_range(this.rules.select(*first), this.rules.select(*second))
