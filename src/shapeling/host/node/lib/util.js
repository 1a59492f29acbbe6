// https://nodejs.org/api/util.html
"use strict";

const { callbackify, deprecate, promisify } = require("node/util/functions");
const { formatValues, stripEscapes } = require("support/bindings/inspect");
const { invalidArgType, outOfRange, unsupported } = require("support/errors");
const expect = require("support/expect");
const { defineHidden, defineLazy } = require("support/tools");

const { expectInteger, expectNumber, expectObject, expectSignal, expectString } = expect;

function inherits(ctor, superCtor) {
  if (ctor === undefined || ctor === null) throw invalidArgType("ctor", "Function", ctor);
  if (superCtor === undefined || superCtor === null) {
    throw invalidArgType("superCtor", "Function", superCtor);
  }
  if (superCtor.prototype === undefined) {
    throw invalidArgType("superCtor.prototype", "Object", superCtor.prototype);
  }
  defineHidden(ctor, "super_", superCtor);
  Object.setPrototypeOf(ctor.prototype, superCtor.prototype);
}

function getCallSites(frameCount = 10, options = {}) {
  if (typeof frameCount === "object" && arguments.length === 1) {
    [frameCount, options] = [10, frameCount];
  }
  const { sourceMap = false } = expectObject(options, "options");
  expect.expectBoolean(sourceMap, "options.sourceMap");
  expectInteger(frameCount, "frameCount", 1, 200);
  return require("node/bindings/stack").callSites(frameCount, getCallSites);
}

function getSystemErrorMap() {
  const table = require("node/bindings/errno").errorTable();
  return new Map(table.map(([number, name, message]) => [number, [name, message]]));
}

let systemErrors;

function describeSystemError(number) {
  if (expectNumber(number, "err") >= 0 || !Number.isSafeInteger(number)) {
    throw outOfRange("err", "a negative integer", number);
  }
  const unknown = `Unknown system error ${number}`;
  return (systemErrors ??= getSystemErrorMap()).get(number) ?? [unknown, unknown];
}

function convertProcessSignalToExitCode(signalCode) {
  const { signals } = require("node/os").constants;
  return 128 + signals[expect.expectOneOf(signalCode, "signalCode", Object.keys(signals))];
}

async function aborted(signal, resource) {
  if (signal === undefined) throw invalidArgType("signal", "AbortSignal", signal);
  expectSignal(signal, "signal");
  if (Object(resource) !== resource) throw invalidArgType("resource", "Object", resource);
  if (signal.aborted) return undefined;
  return new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
}

function _extend(target, source) {
  if (typeof source !== "object" || source === null) return target;
  for (const key of Object.keys(source)) target[key] = source[key];
  return target;
}

const deprecated = (fn, name, code, substitute) => {
  const message = `The \`util.${name}\` API is deprecated. Please use ${substitute} instead.`;
  return deprecate(fn, message, code);
};

const absent = (name) => () => {
  throw unsupported(`util.${name}`);
};

module.exports = {
  aborted,
  callbackify,
  convertProcessSignalToExitCode,
  deprecate,
  format: (...values) => formatValues(values),
  formatWithOptions(inspectOptions, ...values) {
    if (!Array.isArray(inspectOptions)) expectObject(inspectOptions, "inspectOptions");
    return formatValues(values, inspectOptions);
  },
  getCallSites,
  getSystemErrorMap,
  getSystemErrorMessage: (number) => describeSystemError(number)[1],
  getSystemErrorName: (number) => describeSystemError(number)[0],
  inherits,
  inspect: require("support/inspect").inspect,
  isDeepStrictEqual: (one, other, skipPrototype) =>
    require("node/assert/comparison").isDeepStrictEqual(one, other, skipPrototype),
  promisify,
  setTraceSigInt: absent("setTraceSigInt"),
  stripVTControlCharacters: (str) => stripEscapes(expectString(str, "str")),
  toUSVString: (input) => `${input}`.toWellFormed(),
  transferableAbortController: absent("transferableAbortController"),
  transferableAbortSignal: absent("transferableAbortSignal"),
};

defineLazy(module.exports, {
  _extend: () => deprecated(_extend, "_extend", "DEP0060", "Object.assign()"),
  debug: () => require("node/util/debuglog"),
  debuglog: () => require("node/util/debuglog"),
  diff: () => require("node/util/diff").diff,
  isArray: () => deprecated(Array.isArray, "isArray", "DEP0044", "`Array.isArray()`"),
  MIMEParams: () => require("node/util/mime").MIMEParams,
  MIMEType: () => require("node/util/mime").MIMEType,
  parseArgs: () => require("node/util/parse_args"),
  parseEnv: () => require("node/util/parse_env"),
  styleText: () => require("node/util/style_text"),
  TextDecoder: () => require("web").TextDecoder,
  TextEncoder: () => require("web").TextEncoder,
  types: () => require("node/util/types"),
});
