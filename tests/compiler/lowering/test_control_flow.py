"""Jumps, evaluation order, and code that changes under an optimised function, in every mode."""

import json

import pytest

from tools.differential.engines import run_in_mode
from tools.differential.modes import MODES

# The body of a function, and what it returns.
CASES = {
    "the last parameter of one name wins": (
        "function f(a, b, a) { return [a, b]; } return [f(1, 2, 3), f(1, 2)];",
        [[3, 2], [None, 2]],
    ),
    "finally overrides a jump": (
        """var log = [];
        outer: for (var i = 0; i < 5; i++) {
          for (const j of [1, 2]) {
            try { if (i < 3) continue outer; return "lost"; }
            finally { log.push(i); if (i == 3) break outer; }
          }
        }
        return log;""",
        [0, 1, 2, 3],
    ),
    "a return survives one that an inner finally cancels": (
        "try { return 1; } finally { inner: try { return 2; } finally { break inner; } }",
        1,
    ),
    "iterators close from the inside out": (
        """var log = [];
        function* count(name) { try { for (var i = 0; ; ) yield i++; } finally { log.push(name); } }
        (() => { for (var a of count("a")) for (var b of count("b")) if (b == 9) return; })();
        return log;""",
        ["b", "a"],
    ),
    "continue inside a switch": (
        """var text = "";
        for (var i = 0; i < 6; i++) {
          switch (i) { case 0: continue; case 1: text += "a"; case 2: text += "b"; break;
                       default: text += "c"; case 5: text += "d"; }
          text += i;
        }
        return text;""",
        "ab1b2cd3cd4d5",
    ),
    "each iteration has its own let": (
        """var fs = [];
        for (let i = 0; i < 9; i++) { if (i % 2) continue; fs.push(() => i); }
        return fs.map((f) => f());""",
        [0, 2, 4, 6, 8],
    ),
    "an operand keeps the value that it had": (
        """var a = 1, o = [0, 0, 0], k = 0;
        o[k] = k = 2;
        return [a + (a = 5) * a++, [a, a--, a], o];""",
        [26, [6, 6, 5], [2, 0, 0]],
    ),
    "an assignment's value is not computed twice": (
        "switch (0) { case 0: let z; case 1: z = 1.5; return [z = -z, z]; }",
        [-1.5, -1.5],
    ),
    "a catch block sees the type that the try block left": (
        """var x = 1;
        try { x = "a"; null.b; x = 2; } catch { return x + 1; }""",
        "a1",
    ),
    "a pattern binds each name before it takes the next value": (
        """var seen = [];
        function* values() { yield 1; seen.push(a); yield 2; }
        const [a, b] = values();
        return [seen, b];""",
        [[1], 2],
    ),
    "a replaced loop keeps a variable that is assigned to itself": (
        "var x = 7; for (var i = 0; i < 400; i++) x = x; return x;",
        7,
    ),
    "a replaced loop meets new types": (
        """var x = 1, seen = [];
        for (var i = 0; i < 400; i++) {
          if (i == 350) { seen.push(x); x = 9007199254740990; }
          if (i == 360) { seen.push(x); x = 0.5; }
          if (i == 398) { seen.push(x); x = "a"; }
          x += 1;
        }
        return [...seen, x];""",
        [351, 2**53, 38.5, "a11"],
    ),
    "a replaced loop is left by each kind of jump": (
        """function run(how) {
          var i = 0, rounds = 0;
          block: {
            outer: while (rounds++ < 2) {
              do {
                if (++i < 400) continue;
                if (how == 0) break; if (how == 1) continue outer; if (how == 2) break outer;
                if (how == 3) break block; if (how == 4) return -i; throw i;
              } while (true);
              i += 1000;
            }
            i += 0.5;
          }
          return i;
        }
        var results = [0, 1, 2, 3, 4].map(run);
        try { run(5); } catch (thrown) { results.push(thrown); }
        return results;""",
        [2401.5, 401.5, 400.5, 400, -400, 400],
    ),
    "a replaced loop goes on with its iterator, this and arguments": (
        """function Sum(items) {
          this.total = 0;
          for (const item of items) this.total += item * arguments[1];
          for (const key in items) if (key == 399) return;
          this.total = -1;
        }
        return new Sum(Array(400).fill(1), 2).total;""",
        800,
    ),
    "a replaced loop gives eval its completion value": (
        "return eval('for (var i = 0; i < 400; i++) if (i % 2) i * 2; else continue;');",
        798,
    ),
    "a counter that starts high still rounds": (
        """var x = 0, y;
        for (var i = 0; i < 400; i++) {
          if (i == 398) x = 281474976710653;
          x += 16; y = x * 32 + 1;
        }
        return y % 2;""",
        0,
    ),
    "a hot load sees its prototype change": (
        """function P() {}
        P.prototype.a = 1;
        var o = new P(), totals = [];
        function sum() { for (var total = 0, i = 0; i < 100; i++) total += o.a; return total; }
        for (const change of [
          () => {},
          () => { P.prototype.a = 2; },
          () => Object.defineProperty(P.prototype, "a", { get: () => 3, configurable: true }),
          () => { delete P.prototype.a; Object.prototype.a = 4; },
          () => Object.setPrototypeOf(P.prototype, { a: 5 }),
          () => { o.a = 6; },
          () => { o.b = 0; delete o.a; },
        ]) { change(); totals.push(sum()); }
        return totals;""",
        [100, 200, 300, 400, 500, 600, 500],
    ),
    "a hot constructor meets a setter and a read-only property": (
        """function P(v) { this.a = v; this.b = v; this.c = v; }
        for (var i = 0; i < 200; i++) new P(i);
        var seen;
        Object.defineProperty(P.prototype, "b", { set() { seen = Object.keys(this); } });
        var second = new P(1);
        Object.defineProperty(P.prototype, "a", { value: 0 });
        return [Object.keys(second), new P(2), seen];""",
        [["a", "c"], {"c": 2}, []],
    ),
    "hot array code meets an element on the prototype": (
        """function fill(a) { a[0] = 1; a.push(2); return [a.length, a[3]]; }
        for (var i = 0; i < 200; i++) fill([]);
        var stored = [];
        Object.defineProperty(Array.prototype, 3, { get: () => "inherited" });
        Object.defineProperty(Array.prototype, 0, { set(v) { stored = [v, ...stored]; } });
        return [fill([]), stored];""",
        [[1, "inherited"], [2, 1]],
    ),
    "a hot call sees a built-in replaced": (
        """var total = 0;
        for (var i = 0; i < 400; i++) {
          if (i == 390) Math.abs = () => 1000;
          total += Math.abs(-1);
        }
        return total;""",
        10390,
    ),
    "a replaced loop keeps the locals whose stores change nothing": (
        """let a = 1, b = 2, c = 3.5;
        for (let i = 0; i < 400; i++) { a = +a; b = (0, +b); c = +(+c); }
        return [a, b, c];""",
        [1, 2, 3.5],
    ),
    "a handler sees what a replaced loop assigned before it threw": (
        """var total = 0, last, log = [];
        try {
          try { for (var i = 0; ; i++) { total += i; last = [i]; if (i == 900) null.x; } }
          finally { log.push(i); }
        } catch { log.push(total, last); }
        return log;""",
        [900, 405450, [900]],
    ),
    "a replaced loop leaves by each kind of jump": (
        """function f(way) {
          var log = [];
          outer: for (var round = 0; round < 2; round++) {
            block: { for (const i of Array(900).keys()) {
              if (i < 800) continue;
              if (way == 0) break;
              if (way == 1) break block;
              if (way == 2) continue outer;
              if (way == 3) break outer;
              return i;
            } log.push("loop"); }
            log.push("block");
          }
          return log.join();
        }
        return [0, 1, 2, 3, 4].map(f);""",
        ["loop,block,loop,block", "block,block", "", "", 800],
    ),
    "a field that moves into the object is still found": (
        """function wide(skip) {
          var o = {};
          for (var name of "abcdef".slice(skip)) o[name] = 0;
          return o;
        }
        function bump(o) { return o.f += 1; }
        var total = 0, far = wide(0);
        for (var i = 0; i < 400; i++) total += bump(far);
        var others = [wide(1), wide(4), Object.freeze(wide(0)), { __proto__: far }];
        return [total, others.map(bump), far.f];""",
        [80200, [1, 1, 1, 401], 400],
    ),
    "a setter that appears is run by a constructor that was hot without it": (
        """function Point(x, y) { this.x = x; this.y = y; }
        function label(o) { o.label = 1; return o; }
        for (var i = 0; i < 400; i++) label(new Point(i, i));
        var log = [];
        for (let name of ["y", "label"])
          Object.defineProperty(Point.prototype, name, { set() { log.push(Object.keys(this)); } });
        return [label(new Point(1, 2)), log];""",
        [{"x": 1}, [["x"], ["x"]]],
    ),
}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", CASES)
def test_result(name, mode):
    body, expected = CASES[name]
    [line] = run_in_mode(mode, f"print(JSON.stringify((function () {{ {body} }})()))")
    assert line == f"string {json.dumps(expected, separators=(',', ':'))}"
