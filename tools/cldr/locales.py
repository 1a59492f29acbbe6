"""Each locale's own values, as a tree. What it inherits is left for the engine to look up.

An element's key is its identifying attributes, or its tag if it has none. So
`<unit type="length-meter"><unitPattern count="one">` is at `meter`, `one`.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final
from xml.etree.ElementTree import Element, parse

from shapeling.cldr.tables import ALIAS
from shapeling.intl.units import is_well_formed_unit

Tree = dict[str, Any]
KeyPath = tuple[str, ...]

_INHERITED: Final = "↑↑↑"
_IDENTIFYING: Final = ("type", "id", "request", "count", "yeartype")
# Their children are sections.
_CONTAINERS: Final = ("ldml", "dates", "calendars")
_KEPT_ALTERNATIVES: Final = {
    ("symbol", "narrow"), ("language", "short"), ("territory", "short"), ("script", "short"),
    ("script", "stand-alone"),
}  # fmt: skip
_UNUSED: Final = {
    "identity", "layout", "contextTransforms", "characters", "delimiters", "posix", "personNames",
    "characterLabels", "typographicNames", "codePatterns", "keys", "measurementSystemNames",
    "subdivisions", "quarters", "datetimeSkeleton", "relativePeriod", "minimalPairs", "gender",
    "otherNumberingSystems", "rationalFormats", "scientificFormats", "currencySpacing",
    "currencyPatternAppendISO", "coordinateUnit", "durationUnit",
}  # fmt: skip
_WEEKDAY_FIELD: Final = re.compile("(sun|mon|tue|wed|thu|fri|sat)(-|$)")


def is_confirmed(element: Element) -> bool:
    """The line that ICU draws."""
    return element.get("draft", "approved") in ("approved", "contributed")


def to_tag(name: str) -> str:
    return re.sub("[A-Z]{5,}", lambda variant: variant[0].lower(), name.replace("_", "-"))


def _is_used(element: Element, parent: Element) -> bool:
    tag, kind, alternative = element.tag, element.get("type", ""), element.get("alt")
    if tag in _UNUSED or not is_confirmed(element) or {"case", "menu", "scope"} & {*element.attrib}:
        return False
    if alternative and (tag, alternative) not in _KEPT_ALTERNATIVES:
        return False
    match tag:
        case "unit":
            return is_well_formed_unit(kind.partition("-")[2])
        case "displayName":
            return parent.tag != "unit"
        case "compoundUnit":
            return kind == "per"
        case "type":
            return element.get("key") == "calendar"
        case "field":
            return not _WEEKDAY_FIELD.match(kind)
        case "cyclicNameSet":
            return kind == "years"
        case "dateFormatItem":
            return "count" not in element.attrib
        case "dateTimeFormat":
            return kind != "relative"
    return True


def _step(path: KeyPath, tag: str, attributes: dict[str, str]) -> KeyPath:
    if tag in _CONTAINERS:
        return path
    if tag == "currencies":  # As large as the rest of `numbers`, and less often needed.
        return (tag,)
    names = [attributes[name] for name in _IDENTIFYING if name in attributes]
    if tag == "unit":
        names = [names[0].partition("-")[2]]
    if "numberSystem" in attributes:
        names = [tag, attributes["numberSystem"]]
    if names == ["standard"] and tag == "dateTimeFormat":
        names = []  # The default.
    key = "-".join([*(names or [tag]), *attributes.get("alt", "").split()])
    return (*path, to_tag(key) if tag == "language" else key)


def _alias_target(alias: Element, ancestors: list[KeyPath]) -> KeyPath:
    trail = ancestors[:]
    for step in alias.attrib["path"].split("/"):
        if step == "..":
            trail.pop()
        else:
            attributes = dict(re.findall(r"\[@(\w+)='(.*?)'\]", step))
            trail.append(_step(trail[-1], step.partition("[")[0], attributes))
    return trail[-1]


def _leaves(element: Element, ancestors: list[KeyPath]) -> Iterator[tuple[KeyPath, Any]]:
    path = ancestors[-1]
    for child in element:
        if child.tag == "alias":
            yield (*path, ALIAS), _alias_target(child, ancestors)
        elif _is_used(child, element):
            child_path = _step(path, child.tag, child.attrib)
            if len(child):
                yield from _leaves(child, [*ancestors, child_path])
            elif child.text not in (None, _INHERITED):
                # A date pattern may spell its numbers in its own way.
                numbers = child.get("numbers")
                yield child_path, f"{child.text}\t{numbers}" if numbers else child.text


def _read_tree(file: Path) -> Tree:
    tree: Tree = {}
    for (*branch, last), value in _leaves(parse(file).getroot(), [()]):
        node = tree
        for key in branch:
            node = node.setdefault(key, {})
        node[last] = value
    _name_japanese_eras_only_since_meiji(tree)
    return tree


def _name_japanese_eras_only_since_meiji(tree: Tree) -> None:
    for names in tree.get("japanese", {}).get("eras", {}).values():
        for key in [key for key in names if key.isdigit() and int(key) < 232]:
            del names[key]


def read_parents(common: Path, component: str | None = None) -> dict[str, str]:
    """The locales whose parent is not their own name, shortened."""
    groups = parse(common / "supplemental/supplementalData.xml").iterfind("parentLocales")
    return {
        to_tag(child): to_tag(entry.attrib["parent"])
        for group in groups
        if group.get("component") == component
        for entry in group
        for child in entry.attrib["locales"].split()
    }


def read_locales(common: Path) -> tuple[dict[str, Tree], dict[str, str]]:
    """The locales that have their own names for the months, and each one's parent."""
    trees = {to_tag(file.stem): _read_tree(file) for file in sorted(common.glob("main/*.xml"))}
    del trees["en-US-posix"]  # A tag names it by a keyword, which ECMA-402 does not read.
    exceptions = read_parents(common)
    parents = {name: exceptions.get(name) or name.rpartition("-")[0] or "root" for name in trees}

    def has_months(name: str) -> bool:
        own = trees[name].get("gregorian", {}).get("months")
        return name != "root" and bool(own or has_months(parents[name]))

    kept = {name for name in trees if has_months(name)}
    while missing := {parents[name] for name in kept} - kept:
        kept |= missing
    return {name: trees[name] for name in sorted(kept)}, parents
