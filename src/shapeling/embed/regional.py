"""A context's own locale and time zone. Both are checked, and kept as text that can be pickled."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .arguments import check_text

if TYPE_CHECKING:
    from shapeling.runtime.agent import Agent

__stops__ = "anywhere"


def check_locale(locale: object) -> str | None:
    """Its canonical form."""
    if locale is None:
        return None
    from shapeling.cldr.canonical import canonical_tag

    tag = canonical_tag(check_text("locale", locale))
    if tag is None:
        raise ValueError(f"locale must be a language tag such as 'de-DE', not {locale!r}")
    return str(tag)


def check_time_zone(time_zone: object) -> str | None:
    """Its name, from that or from a `ZoneInfo`."""
    if time_zone is None:
        return None
    from shapeling.chronology.zones.identifiers import find_zone

    zone = find_zone(check_text("time_zone", getattr(time_zone, "key", time_zone)))
    if zone is None:
        examples = "'Europe/Berlin' or '+05:30'"
        raise ValueError(f"time_zone must name a zone, such as {examples}, not {time_zone!r}")
    return zone.key


def set_region(agent: Agent, locale: object, time_zone: object) -> None:
    agent.locale = check_locale(locale) or agent.locale
    if key := check_time_zone(time_zone):
        from shapeling.chronology.zones.identifiers import find_zone

        agent.time_zone = find_zone(key)
