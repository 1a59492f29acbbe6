// Async frames are found through awaits, `then` chains, combinators and async generators.
async function late() { await null; throw new Error(); }
function fail() { throw new Error(); }
const ignore = () => {};

const cases = {
  async arrow() { await (async () => { await late(); })(); },
  async methods() {
    class Job { async step() { await late(); } static async run() { await new Job().step(); } }
    await Job.run();
  },
  async engineError() { await (async function read() { await null; null.x; })(); },
  async caughtEngineError() {
    throw await (async function read() { await null; try { null.x; } catch (e) { return e; } })();
  },
  async belowSyncFrames() { await (async function each() { await null; [1].map(fail); })(); },
  async thenChain() { await late().then(ignore).finally(ignore); },
  async handler() { await Promise.resolve().then(fail); },
  async returned() {
    const slow = async () => { await null; await null; await late(); };
    await (async function passOn() { return slow(); })();
  },
  async resolvingFunctions() { await new Promise((ok, no) => late().then(ok, no)); },
  async otherHandler() { await new Promise((ok, no) => late().then(ignore, no)); },
  async twoWaiters() { const shared = late(); shared.catch(ignore); await shared; },
  async all() { await Promise.all([1, Promise.all([1, 2, late()])]); },
  async any() { await Promise.any([late()]).catch((error) => { throw error.errors[0]; }); },
  async allSettled() { const [, { reason }] = await Promise.allSettled([1, late()]); throw reason; },
  async race() { await Promise.race([late()]); },
  async generators() {
    async function* inner() { yield 1; await late(); }
    async function* outer() { yield* inner(); }
    for await (const item of outer());
  },
  async syncIterable() { for await (const item of [late()]); },
  async limit() {
    async function down(depth) { await (depth ? down(depth - 1) : late()); }
    Error.stackTraceLimit = 4;
    await down(20).finally(() => { Error.stackTraceLimit = 10; });
  },
  async captured() {
    await (async function hidden() {
      await null;
      const holder = {};
      Error.captureStackTrace(holder, hidden);
      throw holder;
    })();
  },
};

function report([[name, run], ...rest]) {
  run().catch((error) => {
    const frames = error.stack.split("\n").slice(1).filter((line) => !line.includes("node:"));
    console.log([name, ...frames].join("\n").replace(/[^\s(]*async-chains\.js:/g, ""));
    if (rest.length) report(rest);
  });
}
report(Object.entries(cases));
