const numbers = [0, -0, 3, -3, 2.5, -2.5, 2 ** 31, 2 ** 53 - 1, 1e21, NaN, 1 / 0, true, "2", null, 1n];

// The built-ins that are done in place, and then whatever has taken their names.
function builtIns(math, string, array) {
  for (const a of numbers) {
    attempt(a, () => print(math.abs(a), math.floor(a), math.sqrt(a), string.fromCharCode(a)));
    for (const b of numbers) attempt(b, () => print(math.max(a, b), math.min(a, b), math.imul(a, b)));
  }
  for (const make of [...withElements, ...primitives]) {
    const o = make();
    attempt("isArray", () => array.isArray(o));
    attempt("push", () => print(o.push(1), o.length, o[o.length - 1]));
    for (let i = 0; i < 4; i++) attempt("pop", () => print(o.pop(), o.length));
    for (const k of keys) attempt(k, () => print(o.charAt(k), o.charCodeAt(k)));
  }
}
builtIns(Math, String, Array);
const other = new Proxy({}, { get: (_, name) => () => name });
builtIns(other, other, other);

function Plain(a) { return a; }
const callees = [
  Plain,
  Plain.bind(null, "bound"),
  function (a, b) { "use strict"; print(this, a, b, new.target); },
  (...rest) => rest.length,
  class { constructor(a) { this.a = a; } },
  class extends Plain { constructor(a) { super(a); return a; } },
  class { static [Symbol.hasInstance](value) { return value === 1; } },
  function* () {},
  new Proxy(Plain, {}),
  Array,
  Array.prototype.slice,
  { call: () => "call", apply: () => "apply" },
  1,
  undefined,
];

function forward(f) { return f.apply(1, arguments); }
function slice(f) { return f.call(arguments, 1)?.length; }

for (const f of callees) {
  for (const a of [1, {}, [], new Plain()]) {
    attempt("call", () => f(a));
    attempt("optional", () => f?.(a, ...[2]));
    attempt("method", () => ({ f }).f(a));
    attempt("tag", () => f`${a}`);
    attempt("new", () => new f(a));
    attempt(".call", () => f.call([1], a));
    attempt("forward", () => forward(f, a));
    attempt("slice", () => slice(f, a, a));
    attempt("instanceof", () => a instanceof f);
    attempt("in", () => "length" in f);
  }
}
