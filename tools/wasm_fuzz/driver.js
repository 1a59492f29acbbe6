// Calls each function of a generated module, and gives a line for each thing that it sees.
"use strict";

(bytes, digest) => {
  const FUEL = 24; // For each call: how many functions and turns of loops it may start.
  const lines = [];
  const failure = new Error("failure");
  let fuel;
  let state = 1;

  const driver = {
    note: (bits) => void lines.push(`${bits}`),
    roll: () => (state = (state * 75 + 74) % 65537),
    isSpent: () => fuel-- <= 0,
    fail() {
      throw failure;
    },
  };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { driver });
  const named = (kind) => Object.keys(exports).filter((name) => name.startsWith(kind));

  function describe(error) {
    if (!(error instanceof WebAssembly.Exception)) return `${error.name}: ${error.message}`;
    return named("tag").find((name) => error.is(exports[name]));
  }

  for (const name of named("function")) {
    fuel = FUEL;
    try {
      exports[name]();
      lines.push(`${name} returned`);
    } catch (error) {
      lines.push(`${name} threw ${describe(error)}`);
    }
  }
  lines.push(`memory ${digest(exports.memory0.buffer)}`);
  return lines;
};
