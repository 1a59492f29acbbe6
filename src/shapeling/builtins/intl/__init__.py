"""https://tc39.es/ecma402/#intl-object

Each constructor has a module, which is imported when a script first needs it.
"""

from shapeling.objects.values import Value
from shapeling.runtime.intrinsics import Namespace
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.realm import Realm

from ..classes import declare_function

__stops__ = "anywhere"

intl_object = Namespace("Intl")


@declare_function(intl_object, "getCanonicalLocales", length=1)
def get_canonical_locales(realm: Realm, locales: Value) -> list[str]:
    """https://tc39.es/ecma402/#sec-intl.getcanonicallocales"""
    from .negotiation import canonicalize_locale_list

    return [str(tag) for tag in canonicalize_locale_list(realm, locales)]


@declare_function(intl_object, "supportedValuesOf", length=1)
def supported_values_of(realm: Realm, key: Value) -> list[str]:
    """https://tc39.es/ecma402/#sec-intl.supportedvaluesof"""
    from .supported_values import supported_values

    return supported_values(to_string(key))


intl_object.to_string_tag("Intl")
intl_object.has_members(
    "DateTimeFormat NumberFormat Collator PluralRules RelativeTimeFormat ListFormat "
    "Locale DisplayNames Segmenter DurationFormat"
)
