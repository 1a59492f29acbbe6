// How a TypeError spells the expression that is at fault.
let u, n = 1;
const k = "key", o = { a: {} };
function f() { return {}; }
function show(run) {
  const print = (error) => console.log(error.message);
  try { run().catch(print); } catch (error) { print(error); }
}

// Callees
show(() => { o.a.b(); });
show(() => { o["x y"](); });
show(() => { o[k + 1](); });
show(() => { o[-1](); });
show(() => { o?.a.b(); });
show(() => { o?.[k](); });
show(() => { (o?.a).b(); });
show(() => { f(1, 2).x(); });
show(() => { f()(); });
show(() => { (0, o.x)(); });
show(() => { (u || u || n)(); });
show(() => { (n * n + n)(); });
show(() => { (n !== n)(); });
show(() => { (typeof n)(); });
show(() => { (n++)(); });
show(() => { (n ? u : k)(); });
show(() => { (o.y = 1)(); });
show(() => { "text".x(); });
show(() => { 1.50.x(); });
show(() => { /a+/yg.x(); });
show(() => { [1, k, ...[]].x(); });
show(() => { ({ a: 1, b: 2 }).x(); });
show(() => { `a${k}`.x(); });
show(() => { new f().x(); });
show(() => { (function () { n; n; })()(); });
show(() => { o.x`a`; });
show(() => { f`a`(); });
show(() => { new o.a.b(1); });
show(() => { new (f()); });
show(() => { new (() => 1); });
show(() => { new (class { m() { super.x(); } })().m(); });
show(() => { new (class extends null {}); });
show(() => { new (class { field = u(); }); });

// Iterables
show(() => { for (const x of o.a); });
show(() => { for (const x of f()); });
show(() => { for (const x of o.x()); });
show(() => { for (const x of f().x); });
show(() => { for (const x of o?.a); });
show(() => { for (const [a] of [1]); });
show(() => { [...n]; });
show(() => { [...u()]; });
show(() => { f(...u); });
show(() => { f(...o); });
show(() => { f(...o, 1); });
show(() => { const [a] = o; });
show(() => { const [a] = o.a; });
show(() => { const [a] = f(); });
show(() => { const [a] = (0, o.x)(); });
show(() => { [u] = o; });
show(() => { const { z: [b] } = o; });
show(() => { (([a]) => 1)(1); });
show(() => { (function* () { yield* o.a; })().next(); });

// Object patterns
show(() => { const { a } = o.x; });
show(() => { const { a: b } = f().x; });
show(() => { const { a = 1 } = u; });
show(() => { const { [k]: b } = null; });
show(() => { const { z: { b } } = o; });
show(() => { ({ n } = o[k]); });
show(() => { (({ a }) => 1)(); });
show(() => { (({ a }) => 1)(null); });
show(() => { (({ a } = {}) => 1)(null); });
show(() => { for (const { a } of [u]); });
show(() => { try { throw u; } catch ({ a }) {} });

// Async code
show(async () => { for await (const x of o.a); });
show(async () => { for await (const x of f()); });
show(async () => { (await o).x(); });
show(async () => { const { a } = await u; });
