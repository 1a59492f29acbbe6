// The functions of `util` that wrap a function: `promisify`, `callbackify` and `deprecate`.
"use strict";

const { codedError } = require("support/errors");
const { expectFunction, expectString } = require("support/expect");
const { customPromisify, emitWarning, nextTick, promisifiedNames } = require("support/tools");

function markPromisified(fn) {
  return Object.defineProperty(fn, customPromisify, { value: fn, configurable: true });
}

function promisify(original) {
  const custom = expectFunction(original, "original")[customPromisify];
  if (custom) return markPromisified(expectFunction(custom, "util.promisify.custom"));
  const names = original[promisifiedNames];

  function promisified(...args) {
    return new Promise((resolve, reject) => {
      const result = Reflect.apply(original, this, [
        ...args,
        (error, ...values) => {
          if (error) reject(error);
          else if (names === undefined || values.length < 2) resolve(values[0]);
          else resolve(Object.fromEntries(names.map((name, index) => [name, values[index]])));
        },
      ]);
      if (result instanceof Promise) {
        const message =
          "Calling promisify on a function that returns a Promise is likely a mistake.";
        emitWarning(message, "DeprecationWarning", "DEP0174");
      }
    });
  }

  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  markPromisified(promisified);
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = customPromisify;

/** A callback would take a falsy reason for success. */
function failWith(callback, reason) {
  const message = "Promise was rejected with falsy value";
  callback(reason || codedError(Error, "ERR_FALSY_VALUE_REJECTION", message, { reason }));
}

function callbackify(original) {
  expectFunction(original, "original");

  function callbackified(...args) {
    const callback = expectFunction(args.pop(), "last argument").bind(this);
    Reflect.apply(original, this, args).then(
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(failWith, callback, reason),
    );
  }

  const descriptors = Object.getOwnPropertyDescriptors(original);
  const { length, name } = descriptors;
  if (typeof length?.value === "number") length.value++;
  if (typeof name?.value === "string") name.value += "Callbackified";
  return Object.defineProperties(callbackified, descriptors);
}

const warnedCodes = new Set();

function deprecate(fn, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) expectString(code, "code");
  let hasWarned = false;

  function deprecated(...args) {
    if (!hasWarned && !require("node/process").noDeprecation) {
      hasWarned = true;
      const isNews = !warnedCodes.has(code);
      if (code !== undefined) warnedCodes.add(code);
      if (isNews) emitWarning(message, "DeprecationWarning", code);
    }
    return new.target ? Reflect.construct(fn, args, new.target) : Reflect.apply(fn, this, args);
  }

  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, fn);
    if (fn.prototype) deprecated.prototype = fn.prototype;
    Object.defineProperty(deprecated, "length", { value: fn.length });
  }
  return deprecated;
}

module.exports = { callbackify, deprecate, promisify };
