// Small things that many modules use.
"use strict";

const loop = require("support/bindings/loop");
const objects = require("support/bindings/objects");

/** Gives `holder` a property for each of `makers`, whose value is made when it is first read. */
function defineLazy(holder, makers) {
  for (const name of Object.keys(makers)) objects.defineLazy(holder, name, makers[name]);
  return holder;
}

/** A property as a class's method is: writable, configurable and not enumerable. */
function defineHidden(holder, key, value) {
  return Object.defineProperty(holder, key, {
    __proto__: null,
    value,
    writable: true,
    configurable: true,
  });
}

/** A property as assignment makes it, whatever setter the holder has or inherits. */
function defineOwn(holder, key, value) {
  Object.defineProperty(holder, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

/** `process.nextTick`, whatever a script has done to that. */
function nextTick(callback, ...args) {
  loop.queueTick(args.length === 0 ? callback : () => callback(...args));
}

/** `process.emitWarning` */
function emitWarning(warning, type, code) {
  require("node/process").emitWarning(warning, type, code);
}

module.exports = {
  customInspect: Symbol.for("nodejs.util.inspect.custom"),
  customPromisify: Symbol.for("nodejs.util.promisify.custom"),
  // Names for a callback's results, so that `util.promisify` gives an object of them all.
  promisifiedNames: Symbol("promisifiedNames"),
  defineHidden,
  defineLazy,
  defineOwn,
  emitWarning,
  nextTick,
};
