"""Which collations each locale has, and their tables as `shapeling.intl.collation` reads them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final
from xml.etree.ElementTree import parse

from shapeling.intl.collation.tables import entry_key

from .locales import is_confirmed, read_parents, to_tag
from .root_collation import Element, RootCollation
from .tailoring import Node, Tailoring

_SHORT_TYPES: Final = {"dictionary": "dict", "phonebook": "phonebk", "traditional": "trad"}
_SPECIAL_GROUPS: Final = 5  # Spaces, punctuation, symbols, currency signs and digits.


class Collations:
    def __init__(self, common: Path) -> None:
        self._root = RootCollation(common)
        parents = {key: each for key, each in read_parents(common).items() if each != "root"}
        self._parents = parents | read_parents(common, "collations")
        self._defaults: dict[str, str] = {}
        self._rules: dict[str, dict[str, str]] = {}
        self._used: dict[str, str] = {}
        for file in common.glob("collation/*.xml"):
            tree, name = parse(file), to_tag(file.stem)
            if default := tree.findtext("collations/defaultCollation"):
                self._defaults[name] = default
            self._rules[name] = {
                _SHORT_TYPES.get(each.attrib["type"], each.attrib["type"]): each.findtext("cr", "")
                for each in tree.iter("collation")
                if is_confirmed(each) and "alt" not in each.attrib
            }

    def _chain(self, locale: str) -> Iterator[str]:
        while locale:
            yield locale
            locale = self._parents.get(locale) or locale.rpartition("-")[0]
        yield "root"

    def _find(self, locale: str, kind: str) -> tuple[str, str]:
        """The name of the table, and its rules."""
        home = next(each for each in self._chain(locale) if kind in self._rules.get(each, ()))
        rules = self._rules[home][kind]
        return f"{home}-{kind}" if rules.strip() else "root-standard", rules

    def types_of(self, locale: str) -> dict[str, str]:
        """The table for each type, and for "default"."""
        chain = list(self._chain(locale))
        kinds = {kind for each in chain for kind in self._rules.get(each, ())}
        found = {kind: self._find(locale, kind) for kind in sorted(kinds) if "private" not in kind}
        found["default"] = found[
            next(self._defaults[each] for each in chain if each in self._defaults)
        ]
        del found["standard"]
        self._used |= dict(found.values())
        return {kind: name for kind, (name, _) in found.items()}

    def _imported(self, tag: str) -> str:
        locale, _, kind = tag.partition("-u-co-")
        return self._find(locale, kind or "standard")[1]

    def tables(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """The root's, and then those that `types_of` has named."""
        root = self._root
        weights = {
            "common": root.common[1:3],
            "variables": [root.group_starts[0], root.group_starts[2]],
            "numeric": root.numeric,
            "firstHan": root.first_han,
            "unassigned": root.unassigned,
        }
        yield "root", {"weights": weights, "entries": _lines(root.entries)}
        yield "han", {"han": root.han}
        for name, rules in sorted(self._used.items()):
            tailoring = Tailoring(root, self._imported)
            tailoring.apply(rules)
            inherited = [key for key in root.entries if key[0] not in tailoring.suppressed]
            settings = {
                "contractions": sorted(
                    {key for key in (*inherited, *tailoring.entries) if key[1:]}
                ),
                "shifts": self._reordering(tailoring.settings.get("reorder", "").split()),
                "isBackwards": "backwards" in tailoring.settings,
                "isShifted": tailoring.settings.get("alternate") == "shifted",
                "caseFirst": tailoring.settings.get("caseFirst", "off").replace("off", "false"),
            }
            yield name, {"settings": settings, "entries": _lines(tailoring.entries)}

    def _reordering(self, scripts: list[str]) -> list[tuple[int, int]]:
        """Where each run of primary weights starts, and how far it moves."""
        *starts, end = self._root.group_starts
        lengths = {
            start: stop - start for start, stop in zip(starts, [*starts[1:], end], strict=True)
        }
        cut = scripts.index("others") if "others" in scripts else len(scripts)
        first, last = (
            [self._root.groups[each] for each in part]
            for part in (scripts[:cut], scripts[cut + 1 :])
        )
        special = [each for each in starts[:_SPECIAL_GROUPS] if each not in first + last]
        rest = [each for each in starts if each not in special + first + last]
        moves, position = {0: 0, end: 0}, starts[0]
        for start in dict.fromkeys(special + first + rest + last):
            assert start
            moves[start] = position - start
            position += lengths[start]
        runs = sorted(moves.items())
        return [run for index, run in enumerate(runs) if not index or run[1] != runs[index - 1][1]]


def _lines(entries: dict[str, list[Element]]) -> str:
    def weight(value: Any) -> str:
        if isinstance(value, Node):
            return f"{value.root:x}+{value.suffix:x}"
        return f"{value:x}" if value else ""

    lines = [
        entry_key(text) + " ".join(".".join(map(weight, each)) for each in elements if any(each))
        for text, elements in entries.items()
    ]
    return ";".join(sorted(lines))
