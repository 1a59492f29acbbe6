// What an emitter says when something is amiss.
"use strict";

const { codedError, show } = require("support/errors");

function leakWarning(emitter, type, count, limit) {
  const shown = require("node/util").inspect(emitter, { depth: -1 });
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${shown}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  return Object.assign(warning, { name: "MaxListenersExceededWarning", emitter, type, count });
}

/** For an "error" event that has no listener, and whose value is not an Error. */
function unhandled(context) {
  let shown;
  try {
    shown = show(context);
  } catch {
    shown = context;
  }
  return codedError(Error, "ERR_UNHANDLED_ERROR", `Unhandled error. (${shown})`, { context });
}

module.exports = { leakWarning, unhandled };
