"""The numerals that date patterns ask for, spelled out from their rules.

https://unicode.org/reports/tr35/tr35-numbers.html#Rule-Based_Number_Formatting
"""

import re
from pathlib import Path
from typing import Final
from xml.etree.ElementTree import Element, parse

RuleSets = dict[str, dict[int, str]]

# How many of each a date can need.
_COUNTS: Final = {"hanidays": 32, "hebr": 1000, "jpanyear": 2, "romanlow": 14}


def spell_numerals(common: Path, supplemental: Element) -> dict[str, list[str]]:
    numerals = {}
    for system, count in _COUNTS.items():
        entry = supplemental.find(f"numberingSystems/*[@id='{system}']")
        assert entry is not None
        *place, name = entry.attrib["rules"].split("/")
        rule_sets = _read_rule_sets(common / "rbnf" / f"{place[0] if place else 'root'}.xml")
        numerals[system] = [_spell(rule_sets, name, number) for number in range(count)]
    return numerals


def _read_rule_sets(file: Path) -> RuleSets:
    text = "\n".join(each.text or "" for each in parse(file).iter("rbnfRules"))
    _, *parts = re.split(r"(?m)^%+([\w-]+):$", text)
    return {
        name: {int(base): rule for base, rule in re.findall(r"(?m)^(\d+): (.*);$", rules)}
        for name, rules in zip(parts[::2], parts[1::2], strict=True)
    }


def _spell(rule_sets: RuleSets, name: str, number: int) -> str:
    if name not in rule_sets:
        return str(number)
    base = max(each for each in rule_sets[name] if each <= number)
    quotient, remainder = divmod(number, 10 ** (len(str(base)) - 1))
    operands = {"<": quotient, ">": remainder, "=": number}
    rule = re.sub(r"\[(.*?)\]", r"\1" if remainder else "", rule_sets[name][base])
    return re.sub(
        r"([<>=])%*(.*?)\1",
        lambda each: _spell(rule_sets, each[2] or name, operands[each[1]]),
        rule,
    )
