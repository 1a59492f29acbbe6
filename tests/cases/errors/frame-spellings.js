// The name and the column of a frame, for each way to define a function and to reach it.
function fail() { throw new Error(); }
function show(run) {
  try { run(); } catch (error) {
    const frames = error.stack.split("\n    at ").slice(1);
    const shown = frames.slice(0, frames.findIndex((frame) => frame.startsWith("show ")));
    console.log(shown.join(" < ").replace(/[^\s(]*frame-spellings\.js:/g, ""));
  }
}
function plain() { fail(); }
function strict() { "use strict"; fail(); }
const key = "key", lib = { util: {} };
let missing;

// Receivers
show(() => ({ start: function boot() { fail(); } }).start());
show(() => ({ one: plain, two: plain }).one());
show(() => ({ "a b"() { fail(); } })["a b"]());
show(() => { class A { #hidden() { fail(); } open() { this.#hidden(); } } new A().open(); });
show(() => { class A { static open() { fail(); } } class B extends A {} B.open(); });
show(() => { function Old() {} Old.prototype = { run() { fail(); } }; new Old().run(); });
for (const receiver of [1, "s", 1n, null, [], Math, { [Symbol.toStringTag]: "Tag" }]) {
  show(() => strict.call(receiver));
}
show(() => new (plain.bind({}))());

// Nothing that a script could notice runs.
const noisy = new Proxy({}, new Proxy({}, { get: (_, trap) => console.log(trap) }));
show(() => plain.call(noisy));
show(() => plain.call(Object.create(noisy)));
show(() => plain.call({ get constructor() { console.log("getter"); } }));

// Inferred names
show(() => { lib.util.load = function () { fail(); }; lib.util.load(); });
show(() => { lib[key] = () => fail(); lib.key(); });
show(() => { lib.a = lib.b = missing || function () { fail(); }; (0, lib.b)(); });
show(() => { function Shape() {} Shape.prototype.draw = () => fail(); new Shape().draw(); });
show(() => { function Widget() { this.click = () => fail(); } (0, new Widget().click)(); });
show(() => { class Menu { constructor() { this.open = () => fail(); } } (0, new Menu().open)(); });
show(() => { class Menu { close = missing || (() => fail()); } (0, new Menu().close)(); });
show(() => { const alias = lib.c = lib.d = function () { fail(); }; alias(); });
show(() => { const steps = [() => fail()]; (0, steps[0])(); });
show(() => { lib.Kind = class { constructor() { fail(); } }; new lib.Kind(); });

// Classes
show(() => { class A { constructor() { fail(); } } class B extends A {} class C extends B {} new C(); });
show(() => { class A { field = fail(); } new A(); });
show(() => { class A extends Map { constructor() {} } new A(); });
show(() => { class A extends Error {} throw new A(); });

// Built-ins and generators
show(() => JSON.stringify({ toJSON: plain }));
show(() => new Map([[1, 1]]).forEach(fail));
show(() => (1).toFixed(1000));
show(() => new Array(-1));
function* numbers() { fail(); }
show(() => numbers().next());
show(() => { for (const each of numbers()); });
show(() => [...(function* outer() { yield* numbers(); })()]);

// Columns
show(() => lib.util.absent . name);
show(() => lib.util.absent [key]);
show(() => lib?.absent.name);
show(() => Object(lib.absent).absent.name);
show(() => { missing.name  =  1; });
show(() => { lib.absent.count++; });
show(() => { return undeclared; });
show(() => 1n  *  (1));
show(() => (0, fail) ());
show(() => ({ delete: fail }).delete());
show(() => fail`text`);
show(() => { const { size, inner: { name } } = lib; });

// Evaluated code. The same text has an origin of its own each time.
show(function first() { eval("fail()"); });
show(function second() { eval("fail()"); });
show(() => (0, eval)("(function inner() { eval('fail()') })()"));
show(() => new Function("a", "return fail()")());
show(() => eval("eval('fail()')\n//# sourceURL=outer.js"));
show(() => Function("fail() //@ sourceURL=old.js")());
show(() => eval("//# sourceURL=first.js\nfail()\n//# sourceURL=last.js"));
show(() => eval("fail() //# sourceURL=has space.js"));
show(() => eval("fail(); `\n//# sourceURL=in-a-template.js\n`; /* //# sourceURL=no.js */"));
