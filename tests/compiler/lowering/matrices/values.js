// What the matrices share. Each prints an outcome for every combination of its operands.

function attempt(label, action) {
  try {
    print(label, action());
  } catch (error) {
    print(label, error.name);
  }
}

function dictionary(object) {
  object.first = object.second = 1;
  delete object.first;
  return object;
}

const rope = () => "r".repeat(300) + "s";
const primitives = ["", "abc", rope, 0, 1.5, true, 1n, Symbol.iterator, null, undefined].map(
  (value) => (value === rope ? rope : () => value),
);

const withElements = [
  () => [],
  () => [10, 11, 12],
  () => [10, , 12],
  () => Object.freeze([10, , 12]),
  () => Object.seal([10, 11]),
  () => Object.preventExtensions([10, , 12]),
  () => Object.defineProperty([10, 11], "length", { writable: false }),
  () => Object.defineProperty([10, 11], 1, { get: () => "got", set: (v) => print("set", v) }),
  () => Object.setPrototypeOf([10, , 12], { set 1(v) { print("set", v); }, 3: "inherited" }),
  () => Object.assign([10], { 5000: 11, length: 3 }),
  () => ({}),
  () => ({ 0: 10, 1: 11, a: 12, "-1": 13, 1.5: 14, true: 15 }),
  () => Object("abc"),
  () => (function (a) { a = 20; return arguments; })(10, 11),
  () => new Proxy([10, 11], { get: (target, key) => (key === "0" ? "trap" : target[key]) }),
  () => Int8Array.of(10, 11),
  () => Uint8ClampedArray.of(10, 11),
  () => Uint32Array.of(10, 11),
  () => Float32Array.of(10, 11),
  () => BigInt64Array.of(10n, 11n),
];

const withNames = [
  () => ({}),
  () => ({ a: 1, b: 2, length: 3 }),
  () => Object.assign({}, { c: 1, d: 2, e: 3, f: 4, g: 5, a: 6 }),
  () => dictionary({}),
  () => dictionary({ a: 1, length: 2 }),
  () => dictionary({ get a() { return "got"; }, set a(v) { print("set", v); } }),
  () => Object.freeze({ a: 1 }),
  () => Object.freeze(dictionary({ a: 1 })),
  () => Object.preventExtensions({ b: 1 }),
  () => ({ get a() { throw new RangeError(); } }),
  () => Object.create(null),
  () => Object.create({ a: "inherited" }),
  () => Object.create(Object.freeze({ b: "inherited" })),
  () => Object.create({ get b() { return this.a; }, set b(v) { print("set", v, this.a); } }),
  () => Object.create(new Proxy({}, { get: (_, key) => key, set: (_, key) => print(key) })),
  () => new Proxy({ a: 1 }, { get: (_, key) => key }),
  () => dictionary([1, 2]),
  () => [1, 2],
  () => function (a, b) {},
  () => new Uint8Array(2),
  () => Object("abc"),
];

const keys = [0, 1, 2, 3, -1, -0, 0.5 + 0.5, 1.5, NaN, 1 / 0, true, false, "1", "a", null, 1n];
