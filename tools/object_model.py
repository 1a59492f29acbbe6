"""Changes objects at random in Shapeling and in Node, and counts how often the two agree.

Values and key order must always agree. Modes and map sharing depend on the version of V8.
"""

from __future__ import annotations

import argparse
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import mode
from typing import Any, Final

import shapeling
from shapeling import inspect
from shapeling.compiler import Compiler
from shapeling.inspect.natives import install_natives
from shapeling.runtime.realm import Realm

from .differential.engines import Node

SEQUENCES: Final = 2000
STEPS: Final = 24
OBJECTS: Final = ("a", "b", "c")

# Each step prints the contents of the object that it changed, and then what the natives say.
_PRELUDE: Final = """\
function Point() { this.x = 1; this.y = 2; }
function Empty() {}
var p = { x: "inherited", w: 0 }, q = { 1: "one", z: 0 };
function get1() { return 1; }
function get2() { return 2; }
function set1(value) {}
function contents(o) {
  var keys = [];
  for (var key in o) keys.push(key + "=" + String(o[key]));
  var own = Reflect.ownKeys(o).map(function (key) {
    return key + JSON.stringify(Object.getOwnPropertyDescriptor(o, key), function (_, value) {
      return typeof value === "function" ? value.name : value;
    });
  });
  return keys + ";" + own;
}
"""
_NATIVES: Final = """\
function layout(o, first, second) {
  return [%HasFastProperties(o), %HaveSameMap(o, first), %HaveSameMap(o, second)].join();
}
"""

_ORIGINS: Final = (
    *("{}", "{}", "{ x: 1 }", "{ x: 1, y: 2 }", "{ y: 1, x: 2 }"),
    *("new Point", "new Empty", "Object.create(p)", "Object.create(null)"),
)
_NAMES: Final = "xyzuvw"
_VALUES: Final = ("1", "2", "3", "1.5", "'s'", "null", "true")
_ACCESSORS: Final = ("get: get1", "get: get2", "set: set1", "get: get1, set: set1")


def _change(random: Random) -> str:
    """A statement in which `@` is the object."""
    name, value = random.choice(_NAMES), random.choice(_VALUES)
    index = random.choice((0, 1, 2, 7, 2000))
    flags = "".join(
        f", {flag}: {str(random.random() < 0.7).lower()}" for flag in ("enumerable", "configurable")
    )
    writable = random.choice(("true", "false"))
    define = f"Reflect.defineProperty(@, '{name}', "
    choices = {
        f"@.{name} = {value}": 30,
        f"@[['{name}'][0]] = {value}": 6,
        f"@[{index}] = {value}": 6,
        f"for (var i = 0; i < {random.randrange(4, 24)}; i++) @['k' + i] = i": 2,
        f"delete @.{name}": 6,
        f"delete @[{index}]": 2,
        f"{define}{{ value: {value}, writable: {writable}{flags} }})": 8,
        f"{define}{{ {random.choice(_ACCESSORS)}{flags} }})": 4,
        f"Reflect.setPrototypeOf(@, {random.choice(('p', 'q', 'null', 'Object.prototype'))})": 5,
        f"Object.{random.choice(('preventExtensions', 'seal', 'freeze'))}(@)": 1,
        f"@ = {random.choice(_ORIGINS)}": 5,
    }
    return random.choices(list(choices), list(choices.values()))[0]


def generate(seed: int) -> list[str]:
    """The statements. A change often goes to several objects, so that they come to share maps."""
    random = Random(seed)
    origin = random.choice(_ORIGINS)
    steps = [(name, f"@ = {origin}") for name in OBJECTS]
    while len(steps) < STEPS:
        change = _change(random)
        steps += [(name, change) for name in random.sample(OBJECTS, random.choice((1, 2, 3, 3)))]
    statements = ["var a = {}, b = {}, c = {};"]
    for name, change in steps[:STEPS]:
        others = ", ".join(each for each in OBJECTS if each != name)
        report = f"print(layout({name}, {others}) + '|' + contents({name}));"
        statements.append(f"{change.replace('@', name)}; {report}")
    return statements


class OrdinaryContext(shapeling.Context):
    """It has the natives, but runs and stores everything as any context does."""

    def _create_compiler(self, **options: Any) -> Compiler:
        return Compiler(natives=True, **options)

    def _prepare_realm(self, realm: Realm) -> None:
        install_natives(realm)


def _run(context: shapeling.Context, prelude: str, body: str) -> list[str]:
    lines: list[str] = []
    with context:
        context.globals["print"] = lines.append
        context.eval(prelude)  # On its own, it is compiled once for all contexts.
        context.eval(body)
    return lines


@dataclass
class Agreement:
    """How many steps there were, and in how many the engines agreed."""

    steps: int = 0
    contents: int = 0
    modes: int = 0
    sharing: int = 0
    ordinary_modes: int = 0
    ordinary_sharing: int = 0
    first_differences: list[tuple[int, int]] = field(default_factory=list)  # A seed and a step.

    def __str__(self) -> str:
        counts = {
            "values and key order": self.contents,
            "fast or dictionary mode": self.modes,
            "map sharing": self.sharing,
            "mode, not inspected": self.ordinary_modes,
            "sharing, not inspected": self.ordinary_sharing,
        }
        return "\n".join(
            f"{name:24} {count:,} of {self.steps:,} steps ({count / self.steps:.2%})"
            for name, count in counts.items()
        )


def _compare_steps(statements: list[str], node: Node) -> Iterator[list[bool]]:
    body = "\n".join(statements)
    # Now and then one of V8's collections lands in a run, and changes which maps are shared.
    theirs = mode(map(tuple, node.run([_NATIVES + _PRELUDE + body] * 3)))
    inspected = _run(inspect.Context(), _NATIVES + _PRELUDE, body)
    ordinary = _run(OrdinaryContext(), _NATIVES + _PRELUDE, body)
    for line, *ours in zip(theirs, inspected, ordinary, strict=True):
        layout, contents = line.removeprefix("string ").split("|")
        expected, results = layout.split(","), [all(x.split("|")[1] == contents for x in ours)]
        for found in (each.split("|")[0].split(",") for each in ours):
            results += expected[0] == found[0], expected[1:] == found[1:]
        yield results


def compare(seeds: Sequence[int]) -> Agreement:
    agreement = Agreement()
    with Node("--allow-natives-syntax") as node:
        for seed in seeds:
            results = list(_compare_steps(generate(seed), node))
            agreement.steps += len(results)
            agreement.contents += sum(result[0] for result in results)
            agreement.modes += sum(result[1] for result in results)
            agreement.sharing += sum(result[2] for result in results)
            agreement.ordinary_modes += sum(result[3] for result in results)
            agreement.ordinary_sharing += sum(result[4] for result in results)
            wrong = [step for step, result in enumerate(results, 1) if not all(result)]
            agreement.first_differences += [(seed, step) for step in wrong[:1]]
    return agreement


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.object_model", description=__doc__)
    parser.add_argument(
        "--count", type=int, default=SEQUENCES, help="sequences (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, help="the first one's; the others follow it")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N that differ")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be positive")
    if not shutil.which("node"):
        parser.error("node is not on the PATH")
    agreement = compare(range(options.seed, options.seed + options.count))
    for seed, step in sorted(agreement.first_differences, key=lambda each: each[1])[: options.show]:
        changes = [each.split(" print(")[0] for each in generate(seed)[1 : step + 1]]
        print(f"// Seed {seed} differs after the last of these.", *changes, "", sep="\n")
    print(agreement)
    return int(agreement.contents < agreement.steps)


if __name__ == "__main__":
    sys.exit(main())
