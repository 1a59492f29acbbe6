"""String.prototype's locale-sensitive methods. Intl is imported when one is first called."""

from __future__ import annotations

from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string

from .constructor import string_prototype, this_string

__stops__ = "anywhere"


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
    realm, left, right = callee.realm, this_string(callee, this), to_string(that)
    is_default = locales is undefined and options is undefined
    collation = realm.data.get(locale_compare) if is_default else None
    if collation is None:
        from ..intl.collator import collation_for

        collation = collation_for(realm, locales, options)
        if is_default:
            realm.data[locale_compare] = collation
    return collation.compare(left, right)


@string_prototype.method("toLocaleLowerCase", length=0)
def to_locale_lower_case(
    callee: Builtin, this: Value, locales: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma402/#sup-string.prototype.tolocalelowercase"""
    from shapeling.unicode.locale_case import to_locale_lower

    text = this_string(callee, this)
    return to_locale_lower(_language(callee, locales), text)


@string_prototype.method("toLocaleUpperCase", length=0)
def to_locale_upper_case(
    callee: Builtin, this: Value, locales: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma402/#sup-string.prototype.tolocaleuppercase"""
    from shapeling.unicode.locale_case import to_locale_upper

    text = this_string(callee, this)
    return to_locale_upper(_language(callee, locales), text)


def _language(callee: Builtin, locales: Value) -> str:
    if locales is not undefined:
        from ..intl.negotiation import canonicalize_locale_list

        if requested := canonicalize_locale_list(callee.realm, locales):
            return requested[0].language
    return callee.realm.agent.locale.partition("-")[0]
