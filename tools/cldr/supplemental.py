"""The tables that belong to no one locale."""

import json
import re
import subprocess
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Final
from xml.etree.ElementTree import Element, parse

from .locales import Tree, to_tag
from .numerals import spell_numerals

_WEEKDAYS: Final = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
# CLDR does not have these months. ICU has them from the King Abdulaziz City for Science and
# Technology, and this asks Node for each one's length.
_UMM_AL_QURA: Final = """
const options = { calendar: "islamic-umalqura", day: "numeric", timeZone: "UTC" };
const format = new Intl.DateTimeFormat("en", options);
let longMonths = "";
for (let time = Date.UTC(1882, 10, 12); longMonths.length < 301 * 12; ) {
  const isLong = format.format(time + 29 * 864e5) === "30";
  longMonths += +isLong;
  time += (29 + isLong) * 864e5;
}
console.log(JSON.stringify({ firstYear: 1300, longMonths }));
"""


def read_supplemental(
    common: Path, core: Path, locales: dict[str, Tree], parents: dict[str, str]
) -> dict[str, Any]:
    root = Element("all")
    for file in sorted([*common.glob("supplemental/*.xml"), *common.glob("bcp47/*.xml")]):
        root.extend(parse(file).getroot())
    likely = {
        to_tag(each.attrib["from"]): to_tag(each.attrib["to"]) for each in root.iter("likelySubtag")
    }
    return {
        "locales": {name: [parents[name], bool(locales[name])] for name in locales},
        "shortLocales": _short_locales(locales, likely),
        "likelySubtags": likely,
        "aliases": _aliases(root),
        "regions": _regions(root),
        "rightToLeft": _script_directions(common),
        "digits": {
            each.attrib["id"]: each.attrib["digits"]
            for each in root.iter("numberingSystem")
            if "digits" in each.attrib
        },
        "numerals": spell_numerals(common, root),
        "currencyDigits": {
            code: int(each["_digits"])
            for code, each in _read_json(core, "currencyData")["fractions"].items()
        },
        "plurals": _plurals(root),
        "dayPeriods": _day_periods(root),
        "eras": {
            calendar.attrib["type"]: {
                era.attrib["code"]: era.attrib["type"]
                for era in calendar.iterfind("eras/era[@code]")
            }
            for calendar in root.iterfind("calendarData/calendar")
        },
        "zones": _zones(root),
        "metazones": _metazones(root, _read_json(core, "metaZones")),
        "ummAlQura": json.loads(subprocess.check_output(["node", "-e", _UMM_AL_QURA])),
    }


def _short_locales(locales: dict[str, Tree], likely: dict[str, str]) -> dict[str, str]:
    """What each of the tags that leave out a script, such as zh-TW, stands for."""
    found = {}
    for name in locales:
        if match := re.fullmatch("([a-z]+)-[A-Z][a-z]{3}-([A-Z0-9]+)", name):
            language, region = match.groups()
            short = f"{language}-{region}"
            usual = likely.get(short) or f"{likely[language].rpartition('-')[0]}-{region}"
            if short not in locales:
                found[short] = usual if usual in locales else name
    return found


def _aliases(root: Element) -> dict[str, Any]:
    tables: dict[str, Any] = {
        kind: {
            to_tag(each.attrib["type"]): to_tag(each.attrib["replacement"])
            for each in root.iter(f"{kind}Alias")
        }
        for kind in ("language", "script", "territory", "variant", "subdivision")
    }
    keywords: dict[str, dict[str, str]] = {}
    for key in root.iterfind("keyword/key"):
        for each in key.iterfind("type"):
            name = each.attrib["name"]
            preferred = each.get("preferred", name)
            for alias in (name, *each.get("alias", "").lower().split()):
                if alias != preferred and re.fullmatch("[a-z0-9]{3,8}(-[a-z0-9]{3,8})*", alias):
                    keywords.setdefault(key.attrib["name"], {})[alias] = preferred
    return tables | {"keywords": keywords}


def _regions(root: Element) -> dict[str, Any]:
    def by_region(tag: str, attribute: str) -> dict[str, str]:
        return {
            to_tag(region): each.attrib[attribute]
            for each in root.iter(tag)
            if "alt" not in each.attrib
            for region in (each.get("territories") or each.attrib["regions"]).split()
        }

    days = {
        tag: {region: _WEEKDAYS.index(day) + 1 for region, day in by_region(tag, "day").items()}
        for tag in ("firstDay", "weekendStart", "weekendEnd")
    }
    calendars = by_region("calendarPreference", "ordering")
    return days | {
        "hour": by_region("hours", "preferred"),
        "allowedHours": by_region("hours", "allowed"),
        "calendars": {key: each.replace("gregorian", "gregory") for key, each in calendars.items()},
    }


def script_metadata(common: Path) -> list[list[str]]:
    lines = (common / "properties/scriptMetadata.txt").read_text("utf-8").splitlines()
    return [line.split("; ") for line in lines if line[:1].isalpha()]


def _script_directions(common: Path) -> dict[str, bool]:
    return {row[0]: row[6] == "YES" for row in script_metadata(common) if row[6] != "UNKNOWN"}


def _plurals(root: Element) -> dict[str, Any]:
    tables: dict[str, Any] = {"cardinal": {}, "ordinal": {}, "ranges": {}}
    for group in root.iterfind("plurals"):
        for rules in group:
            if rules.tag == "pluralRanges":
                kind = "ranges"
                table = {
                    f"{each.get('start')} {each.get('end')}": each.get("result") for each in rules
                }
            else:
                kind = group.attrib["type"]
                table = {
                    each.attrib["count"]: (each.text or "").split("@")[0].strip() for each in rules
                }
            tables[kind] |= dict.fromkeys(to_tag(rules.attrib["locales"]).split(), table)
    return tables


def _day_periods(root: Element) -> dict[str, Any]:
    """The period that each hour is in, and whether noon has a name."""
    table: dict[str, Any] = {}
    for group in root.iterfind("dayPeriodRuleSet"):
        for rules in [] if group.get("type") else group:
            hours = [""] * 24
            for rule in rules.iterfind("*[@from]"):
                start, end = int(rule.attrib["from"][:2]), int(rule.attrib["before"][:2])
                for hour in range(start, end if start < end else end + 24):
                    hours[hour % 24] = rule.attrib["type"]
            entry = [" ".join(hours), rules.find("*[@type='noon']") is not None]
            table |= dict.fromkeys(to_tag(rules.attrib["locales"]).split(), entry)
    return table


def _zones(root: Element) -> list[Any]:
    """Each zone's primary identifier, its region, and all its names with CLDR's own first."""
    zones = []
    for each in root.iterfind("keyword/key[@name='tz']/type[@alias]"):
        short, names = each.attrib["name"], each.attrib["alias"].split()
        primary = "UTC" if short in ("utc", "gmt") else each.get("iana", names[0])
        region = "" if short.startswith(("utc", "gmt")) else each.get("region", short[:2].upper())
        if short != "unk":
            zones.append([primary, region, names])
    return zones


def _read_json(core: Path, name: str) -> Any:
    return json.loads((core / "supplemental" / f"{name}.json").read_bytes())["supplemental"][name]


def _periods(node: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[Any]]]:
    """For each zone: a metazone, its start and end, and any offset that counts as summer's."""
    if isinstance(node, dict):
        for key, child in node.items():
            yield from _periods(child, (*path, key))
        return
    periods = []
    for use in (each["usesMetazone"] for each in node):
        start, end = (
            int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 1000
            for text in (use.get("_from", "1970-01-01"), use.get("_to", "9999-12-31"))
        )
        summer = [int(use["_dstOffset"]) * 3_600_000] if "_dstOffset" in use else []
        periods.append([use["_mzone"], start, end, *summer])
    yield "/".join(path), periods


def _metazones(root: Element, corrected: Any) -> dict[str, Any]:
    return {
        "periods": dict(_periods(corrected["metazoneInfo"]["timezone"])),
        "golden": {
            f"{each.get('other')} {each.get('territory')}": each.get("type")
            for each in root.iterfind("metaZones/mapTimezones/mapZone")
        },
        "primary": [each.text for each in root.iter("primaryZone")],
    }
