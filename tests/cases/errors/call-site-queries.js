// Every method of a call site, for each kind of frame.
Error.prepareStackTrace = (error, sites) => sites;
const sites = () => new Error().stack.slice(1);

function shown(value) {
  if (value === globalThis) return "global";
  if (typeof value === "function") return `function ${value.name}`;
  return JSON.stringify(value)?.replace(/[^\s("]*call-site-queries\.js/g, "file");
}
function show(site) {
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(site));
  const queries = names.filter((name) => name !== "constructor" && name !== "getTypeName");
  console.log(shown(String(site)));
  for (const name of queries.slice(0, -1)) {
    const answer = site[name]();
    console.log(`  ${name}`, name === "getScriptHash" ? answer.length : shown(answer));
  }
}

show(sites()[0]);
({ size: 1, start: function boot() { show(sites()[0]); } }).start();
new (class Account { constructor() { show(sites()[0]); } })();
[1].map(() => show(sites()[1]));
eval("show(sites()[0])");
eval("show(sites()[0]) //# sourceURL=rule.js");
console.log(eval("sites()[0].getScriptHash()"));

(function sloppy() {
  console.log(typeof sites()[0].getThis(), sites()[0].getTypeName());
  (function strict() {
    "use strict";
    console.log(sites()[1].getThis(), sites()[1].getFunction());
  })();
}).call(1);

const { constructor, getThis } = sites()[0];
for (const misuse of [() => new constructor(), () => getThis.call({}), () => getThis.call(1)]) {
  try { misuse(); } catch (error) { console.log(constructor.name, error.name, error.message); }
}

(async function waiting() {
  "use strict";
  await Promise.all([0, (async () => { await null; sites().filter((s) => s.isAsync()).forEach(show); })()]);
})();
