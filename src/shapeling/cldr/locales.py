"""Which locales have data, and what their regions prefer."""

from typing import Any, Final

from .canonical import canonicalize
from .likely import maximize
from .tables import supplemental
from .tags import Tag

__stops__ = "anywhere"

DEFAULT_LOCALE: Final = "en-US"
HOUR_CYCLES: Final = {"K": "h11", "h": "h12", "H": "h23", "k": "h24"}


def best_available(tag: Tag) -> str | None:
    """The longest start of a tag that has data: https://tc39.es/ecma402/#sec-lookupmatchinglocalebyprefix"""
    name = tag.base_name
    while name and name not in supplemental("locales") and name not in supplemental("shortLocales"):
        name = name.rpartition("-")[0]
    return name or None


def data_locale(available: str) -> str:
    """zh-TW has its data under zh-Hant-TW."""
    if available in supplemental("locales"):
        return available
    return supplemental("shortLocales")[available]  # type: ignore[no-any-return]


def region_of(tag: Tag) -> str:
    """https://tc39.es/ecma402/#sec-regionpreference"""
    return tag.region or _subdivision_region(tag, "sd") or maximize(tag).region or "001"


def _subdivision_region(tag: Tag, key: str) -> str:
    value = tag.keyword(key) or ""
    length = 3 if value[:3].isdigit() else 2
    if not length < len(value) <= length + 4 or not (length == 3 or value[:2].isalpha()):
        return ""
    return canonicalize(Tag("und", region=value[:length].upper())).region


def preference(tag: Tag, name: str) -> Any:
    """What is usual in the tag's region, or in the one that its `rg` keyword names."""
    entries = supplemental("regions")[name]
    region = _subdivision_region(tag, "rg") or region_of(tag)
    return entries.get(f"{tag.language}-{region}") or entries.get(region) or entries["001"]
