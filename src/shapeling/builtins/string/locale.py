"""String.prototype's locale-sensitive methods. Every locale resolves to en-US."""

from __future__ import annotations

from typing import Final

from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string

from .constructor import string_prototype, this_string
from .prototype import to_lower_case, to_upper_case

__stops__ = "anywhere"

_CHOICES: Final = {
    "usage": ("sort", "search"),
    "caseFirst": ("upper", "lower", "false"),
    "sensitivity": ("base", "accent", "case", "variant"),
}


@string_prototype.method("localeCompare", length=1)
def locale_compare(
    callee: Builtin,
    this: Value,
    that: Value = undefined,
    locales: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma402/#sup-String.prototype.localeCompare"""
    from shapeling.unicode.collation import DEFAULT_COLLATION, Collation, compare

    left, right = this_string(callee, this), to_string(that)
    if locales is undefined and options is undefined:
        return compare(left, right, DEFAULT_COLLATION)
    from ..locale_options import LocaleOptions

    given = LocaleOptions(callee.realm, "Intl.Collator", locales, options)
    choices = given.choices(_CHOICES)
    collation = Collation(
        sensitivity=choices.get("sensitivity", "variant"),
        numeric=bool(given.boolean("numeric")),
        upper_first=choices.get("caseFirst") == "upper",
        ignore_punctuation=bool(given.boolean("ignorePunctuation")),
    )
    return compare(left, right, collation)


@string_prototype.method("toLocaleLowerCase", length=0)
def to_locale_lower_case(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.tolocalelowercase"""
    return to_lower_case(callee, this)


@string_prototype.method("toLocaleUpperCase", length=0)
def to_locale_upper_case(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.tolocaleuppercase"""
    return to_upper_case(callee, this)
