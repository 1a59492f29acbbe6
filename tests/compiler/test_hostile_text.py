"""No name or string of a script's choosing becomes Python code, or reaches a Python object."""

import ast
import builtins
import json
import keyword
import random
import re

import pytest

import shapeling
from shapeling.compiler import tiers, translating
from shapeling.runtime.functions.function_objects import JSFunctionWithPrototype
from shapeling.runtime.helpers import HELPER_MODULES
from shapeling.syntax.tokens import CONTEXTUAL, KEYWORDS

PYTHON_NAMES = sorted(
    {*dir(builtins), *keyword.kwlist, *HELPER_MODULES, *dir(JSFunctionWithPrototype), *dir(type)}
    | {"__globals__", "__code__", "__builtins__", "__shared__", "gi_frame", "f0", "p_x", "w_x"}
    | {"callee", "realm", "t1", "c0", "v_a", "completion", "jump", "fuel", "frame", "part1"}
)
# Python folds each of these pairs into one identifier.
LOOK_ALIKES = ["\u00b5", "\u03bc", "\ufb01", "fi", "\u212a", "K", "_24_", "$", "_", "__"]
FRAGMENTS = [
    *["'", '"', "'''", '"""', "\\", "\n", "\r", "\0", "#", "{", "}", "{0}", "%s", ")", ";", " "],
    *["\u2028", "\x0c", "\ud800", "\U0001f600", "\\N{DASH}", "\\x", "CANARY", "CANARY()", "="],
]
RESERVED = KEYWORDS | CONTEXTUAL | {"__proto__", "undefined", "NaN"}

PROGRAM = """(function () {
  const results = [];
  for (let round = 0; round < 2; round++) {
    var NAME = 1; let OTHER = 2;
    const object = { NAME: 3, TEXT: 4, [TEXT + "!"]: 5, get OTHER() { return 6 } };
    object.NAME += NAME; object[TEXT] += OTHER;
    class Holder { #NAME = 7; static TEXT() { return 8 } read() { return this.#NAME } }
    const { TEXT: picked, ...rest } = object;
    let chosen;
    switch (TEXT) { case "1": case "2": case "3": case "4": case "5": case "6": break;
                    case TEXT: chosen = 9 }
    NAME: for (;;) break NAME;
    const named = { TEXT: () => { throw new Error(TEXT) } }[TEXT];
    let message; try { named() } catch (error) { message = error.message; error.stack }
    with ({ NAME: 10 }) results.push(NAME);
    results.push(object.NAME, picked, rest[TEXT + "!"], object.OTHER, new Holder().read(),
      Holder[TEXT](), chosen, (function OTHER(NAME) { return NAME })(11), (() => NAME + OTHER)(),
      message === TEXT && named.name === TEXT && `${TEXT}` === TEXT, typeof globalThis.NAME);
  }
  return results.slice(12);
})()"""


def hostile_cases(count):
    rng = random.Random(6)
    names = [name for name in PYTHON_NAMES if name not in RESERVED and name not in PROGRAM]
    pairs = list(zip(LOOK_ALIKES[::2], LOOK_ALIKES[1::2], strict=True))
    pairs += [rng.sample(names, 2) for _ in range(count)]
    for name, other in pairs:
        yield name, other, "".join(rng.choices(FRAGMENTS, k=rng.randint(2, 8)))


@pytest.fixture
def generated(monkeypatch):
    texts = []
    compile_it = translating.compile_function
    monkeypatch.setattr(translating, "compile_function", lambda a: texts.append(a) or compile_it(a))
    return texts


@pytest.mark.parametrize("tier", ["auto", "baseline", "optimized"])
def test_names_and_strings_stay_text(generated, monkeypatch, tier):
    monkeypatch.setattr(tiers.Compiler.__init__, "__defaults__", (tier,))
    for name, other, text in hostile_cases(40):
        parts = {"NAME": name, "OTHER": other, "TEXT": json.dumps(text)}
        source = re.sub("NAME|OTHER|TEXT", lambda found, parts=parts: parts[found[0]], PROGRAM)
        context = shapeling.Context(cache=False)
        kind = context.eval(f"typeof globalThis.{name}")
        result = context.eval(source, filename=text).to_python()
        assert result == [10, 4, 6, 5, 6, 7, 8, 9, 11, 3, True, kind], (name, other, text)
    assert len(generated) > 100 or tier == "auto"
    for text in generated:
        for node in ast.walk(ast.parse(text)):
            assert "CANARY" not in (getattr(node, "id", ""), getattr(node, "attr", ""))


def test_python_attributes_are_not_properties():
    context = shapeling.Context()
    context.globals["callback"] = lambda: 1
    context.globals["fail"] = lambda: 1 / 0
    context.globals["names"] = [name for name in PYTHON_NAMES if re.fullmatch(r"\w+", name)]
    found = context.eval("""
        let failure; try { fail() } catch (error) { failure = error }
        Error.prepareStackTrace = (_, sites) => sites[0];
        const subjects = [{}, [], "", 1, 1n, true, Symbol(), () => {}, Math.max, callback, failure,
          new Error().stack, (function* () {})(), /a/, new Map(), Promise.resolve(), globalThis,
          new Proxy({}, {}), new Uint8Array(1), Object.create(null), console];
        const found = [];
        for (const name of names) {
          const load = new Function("o", `return o.${name}`);
          for (const subject of subjects) {
            if (name in Object(subject)) continue;
            if (load(subject) !== undefined || subject[name] !== undefined) found.push(name);
          }
          if (!(name in globalThis) && /^_|^[A-Z]|^(?:realm|callee|getattr)$/.test(name)
              && (0, eval)(`typeof ${name}`) !== "undefined") found.push(name);
        }
        [found, Object.getOwnPropertyNames(failure).sort(), failure.stack]
    """).to_python()
    assert found[:2] == [[], ["message", "stack"]]
    assert ".py" not in str(found[2])
