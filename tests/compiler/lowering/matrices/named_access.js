const accesses = [
  (o) => o.a,
  (o) => o?.b,
  (o) => o.length,
  (o) => o.charAt,
  (o) => o.prototype?.constructor === o,
  (o) => `${typeof o}`.length,
  ({ a, b = "default" }) => print(a, b),
  (o) => print((o.a = 7), o.a),
  (o) => print((o.length = 1), o.length),
  (o) => print(o.a++, (o.b ??= 8), o.a, o.b),
  function (o) { "use strict"; o.b = 7; return o.b; },
  (o) => sloppyLoad.call(o),
  (o) => sloppyRun.call(o, 7),
  (o) => strictRun.call(o, 7),
  (o) => new Stamped(o).b,
  (o) => Stamped.swap(new Stamped(o)),
  (o) => Stamped.swap(o),
  (o) => ({ __proto__: Object(o), f() { return print(super.a, super["b"], (super.b = 7)); } }).f(),
];

function sloppyLoad() { return this.length; }
function sloppyRun(v) { this.a = v; this.b = -1; return this.b; }
function strictRun(v) { "use strict"; this.a = v; this.b = undefined; return this.a; }

class Stamped extends function (o) { return o; } {
  #hidden = 1;
  b = 2;
  static swap(o) { return #hidden in o && o.#hidden++ + o.#hidden; }
}

// The first rounds fill the caches, and the last goes through them.
for (const make of [...withNames, ...primitives]) {
  for (const [index, access] of accesses.entries()) {
    const o = make();
    // Engines differ on whether a closed object takes a private field.
    if (`${access}`.includes("new Stamped") && !Object.isExtensible(o)) continue;
    for (const each of [o, make(), make(), o]) attempt(index, () => access(each));
  }
}
