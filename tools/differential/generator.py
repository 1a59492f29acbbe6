"""From a seed to a program, which reports what it computes by calling `print`."""

from __future__ import annotations

import random
import re
from typing import Final, NamedTuple

from .grammar import ASYNC, CALLING_THEMES, CORE, GENERATOR, LEAVES, THEMES, Rules

_RULE: Final = re.compile(r"@([a-z]+|[IL])")
_SUSPENDING: Final = {"function": {}, "generator": GENERATOR, "async": ASYNC}
_EXPRESSION_DEPTH: Final = 2
_STATEMENT_DEPTH: Final = 3
_MAX_LOOP_DEPTH: Final = 2


class _Place(NamedTuple):
    """What may be written at some point of a program."""

    rules: Rules
    plain_rules: Rules  # The same without `yield` and `await`, for a function inside this one.
    statements: int = _STATEMENT_DEPTH
    expressions: int = _EXPRESSION_DEPTH
    counters: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ("return @any;",)


def _combine(*parts: Rules) -> Rules:
    combined: Rules = {}
    for part in parts:
        for name, productions in part.items():
            combined[name] = combined.get(name, []) + productions
    return combined


class _Generator:
    def __init__(self, seed: int) -> None:
        self.random = rng = random.Random(seed)
        self.strict = rng.random() < 0.3
        self.names = 0
        themes = [THEMES[name] for name in rng.sample(sorted(THEMES), rng.randint(1, 2))]
        self.inner_rules = _combine(CORE, *themes)
        if rng.random() < 0.3:
            calling = CALLING_THEMES[rng.choice(sorted(CALLING_THEMES))]
            themes += (calling, calling)
        self.rules = _combine(CORE, *themes)

    def program(self) -> str:
        place = _Place(self.rules, self.rules)
        body = self._function(place, self.random.randint(2, 3))
        declarations = self._declarations(body, place)
        if self.random.random() < 0.4:
            declarations, body = "", f"{{\n{declarations}{body[2:]}"
        calls = self.expand("@arguments, @arguments, @arguments", place)
        directive = "'use strict';\n" * self.strict
        return (
            f"{directive}var c = 0;\n{declarations}function f(p, q, k) {body}\n"
            f"for (var v of [{calls}])\n"
            f"  try {{ print(f(...v)); }} catch (e) {{ {self.expand('@caught', place)} }}\n"
        )

    def _declarations(self, text: str, place: _Place) -> str:
        """Later ones may mention earlier ones, so they are looked for from the last."""
        declarations = ""
        for rule in reversed([name for name in self.rules if name.startswith("declare_")]):
            productions = self.rules[rule]
            names = {rule.removeprefix("declare_"), *re.findall(r", (\w) = ", productions[0])}
            if re.search(rf"(?<!['\w])(?<![^.]\.)({'|'.join(names)})\b", text + declarations):
                declaration = self.expand(self.random.choice(productions), place)
                declarations = f"{declaration}\n{declarations}"
        return declarations

    def _function(self, place: _Place, count: int) -> str:
        lines = ["@locals", *["@statement"] * count, "print(x, y, n, m); return @any;"]
        if count > 1 and self.random.random() < 0.5:
            lines[2] = "@loop"
        return self.expand("{\n  " + "\n  ".join(lines) + "\n}", place)

    def expand(self, production: str, place: _Place) -> str:
        if "@" not in production:
            return production
        self.names += 1
        counter, label = f"i{self.names}", f"L{self.names}"

        def substitute(found: re.Match[str]) -> str:
            rule = found[1]
            if rule in ("I", "L"):
                return counter if rule == "I" else label
            if rule != "body":
                return self._rule(rule, place)
            jumps = ["break;", "continue;"]
            jumps += [f"break {label};", f"continue {label};"] * ("@L" in production)
            inside = place._replace(
                counters=(*place.counters, counter), jumps=(*place.jumps, *jumps)
            )
            return self.expand("{ @statement @statement }", inside)

        return _RULE.sub(substitute, production)

    def _rule(self, rule: str, place: _Place) -> str:
        choice = self.random.choice
        if rule == "counter":
            return choice(place.counters or ("c",))
        if rule == "jump":
            return self.expand(choice(place.jumps), place)
        if rule == "nested":
            inner = place._replace(rules=place.plain_rules, jumps=("return;",))
            return self._rule("statement", inner)
        if rule == "inner":
            return self._rule("statement", _Place(self.inner_rules, self.inner_rules))
        if rule in _SUSPENDING:
            extra = _SUSPENDING[rule]
            rules = _combine(self.inner_rules, *[extra] * 4)
            return self._function(_Place(rules, self.inner_rules, _STATEMENT_DEPTH - 1), 2)
        if (rule == "loop" and len(place.counters) >= _MAX_LOOP_DEPTH) or (
            rule == "sloppy" and self.strict
        ):
            rule = "statement"
        productions = place.rules[rule]
        if rule == "statement":
            productions = productions if place.statements > 0 else LEAVES[rule]
            place = place._replace(statements=place.statements - 1)
        elif rule in LEAVES:
            if place.expressions <= 0 or self.random.random() < 0.3:
                productions = LEAVES[rule]
            place = place._replace(expressions=place.expressions - 1)
        production = choice(productions)
        if "=>" in production or "function" in production:
            place = place._replace(rules=place.plain_rules)
        return self.expand(production, place)


def generate(seed: int) -> str:
    return _Generator(seed).program()
