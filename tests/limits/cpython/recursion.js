// Every route by which a script can recurse. Each must end in a RangeError that it can catch.
const nest = (wrap, seed, depth = 12000) => {
  for (let i = 0; i < depth; i++) seed = wrap(seed);
  return seed;
};
const routes = {
  call() { (function f() { f() })() },
  spread() { (function f(...a) { f(...a) })(1) },
  apply() { (function f() { f.apply(null, arguments) })(1) },
  functionCall() { (function f() { f.call(null, 1) })() },
  reflect() { (function f() { Reflect.apply(f, null, []) })() },
  construct() { (function F() { Reflect.construct(F, []) })() },
  bound() { const g = (() => g()).bind(null, 1); g() },
  derived() { class A { constructor() { new B() } } class B extends A {} new B() },
  field() { class A { a = new A() } new A() },
  getter() { ({ get x() { return this.x } }).x },
  setter() { ({ set x(v) { this.x = v } }).x = 1 },
  globalGetter() { Object.defineProperty(globalThis, "deep", { get: () => deep }); deep },
  privateGetter() { new (class { get #x() { return this.#x } y = this.#x })() },
  generator() { (function* g() { yield* g() })().next() },
  generatorLoop() { (function* g() { for (const x of g()) yield x })().next() },
  destructuring() { const o = { [Symbol.iterator]() { const [a] = o } }; [...o] },
  iteratorHelper() { (function f() { [1].values().map(f).filter(f).toArray() })() },
  valueOf() { +{ valueOf() { return +this } } },
  template() { `${{ toString() { return `${this}` } }}` },
  hasInstance() { const o = { [Symbol.hasInstance]: (v) => v instanceof o }; 1 instanceof o },
  proxy() { const p = new Proxy({}, { get: () => p.x }); p.x },
  proxyKeys() { const p = new Proxy({}, { ownKeys: () => Object.keys(p) }); ({ ...p }) },
  map() { (function f() { [1].map(f) })() },
  from() { (function f() { Array.from(new Set([1]), f) })() },
  sort() { (function f() { [2, 1].sort(f) })() },
  defaultSort() { const o = { toString: () => [o, o].sort() }; [o, o].sort() },
  typedSort() { (function f() { new Int8Array(2).sort(f) })() },
  join() { const o = { toString: () => [o, 1].join() }; String(o) },
  replace() { (function f() { "a".replace(/a/g, f) })() },
  toJSON() { const o = { toJSON: () => JSON.stringify([o]) }; JSON.stringify(o) },
  reviver() { (function f() { JSON.parse("[1]", f) })() },
  eval() { const g = (n) => (n ? g(n - 1) : f()); function f() { eval("g(20)") } f() },
  errorName() { const e = { get name() { return Error.prototype.toString.call(e) } }; e.name },
  boundChain() { nest((f) => Function.prototype.call.bind(f, null), () => {})() },
  proxyChain() { nest((p) => new Proxy(p, {}), () => {})() },
  helperChain() { nest((i) => i.drop(0), [1].values()).next() },
  nestedJoin() { String(nest((a) => [a], [])) },
  nestedFlat() { nest((a) => [a], []).flat(Infinity) },
  nestedStringify() { JSON.stringify(nest((a) => ({ a }), {})) },
  nestedSource() { (0, eval)("[".repeat(100000) + "]".repeat(100000)) },
};

function attempt(name) {
  try {
    routes[name]();
    return "finished";
  } catch (error) {
    return error.name;
  }
}

// The same routes, to a depth that must work.
const finite = {
  call: function f(n) { return n ? f(n - 1) + 1 : 0 },
  method(n) { return ({ m(n) { return n ? this.m(n - 1) + 1 : 0 } }).m(n) },
  construct(n) { function F(n) { this.n = n ? new F(n - 1).n + 1 : 0 } return new F(n).n },
  spread: function f(...a) { return a[0] ? f(...[a[0] - 1]) + 1 : 0 },
  apply: function f(n) { return n ? f.apply(null, [n - 1]) + 1 : 0 },
  functionCall: function f(n) { return n ? f.call(null, n - 1) + 1 : 0 },
  bound(n) { const g = ((_, n) => (n ? g(n - 1) + 1 : 0)).bind(null, 1); return g(n) },
  map: function f(n) { return n ? [n - 1].map(f)[0] + 1 : 0 },
  getter(n) { return ({ get x() { return n-- ? this.x + 1 : 0 } }).x },
  proxy(n) { const p = new Proxy({}, { get: () => (n-- ? p.x + 1 : 0) }); return p.x },
  generator(n) { return (function* g(n) { return n ? (yield* g(n - 1)) + 1 : 0 })(n).next().value },
};
