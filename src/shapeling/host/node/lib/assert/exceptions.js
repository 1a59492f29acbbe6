// Checks what a function throws, or a promise is rejected with, against what is expected of it.
"use strict";

const { isPromise, isRegExp } = require("node/util/types");
const errors = require("support/errors");

const { codedError, invalidArgType, invalidArgValue, invalidReturnValue, show } = errors;
const isObject = (value) => typeof value === "object" && value !== null;
const isError = (value) => value instanceof Error || Error.isError(value);
const isErrorClass = (value) => Object.prototype.isPrototypeOf.call(Error, value);

function outcomeOf(fn) {
  if (typeof fn !== "function") throw invalidArgType("fn", "function", fn);
  try {
    fn();
  } catch (error) {
    return { noun: "exception", hasFailed: true, error };
  }
  return { noun: "exception", hasFailed: false };
}

function isPromiseLike(value) {
  if (isPromise(value)) return true;
  return isObject(value) && typeof value.then === "function" && typeof value.catch === "function";
}

async function settlementOf(promiseFn) {
  const isFunction = typeof promiseFn === "function";
  const promise = isFunction ? promiseFn() : promiseFn;
  if (!isPromiseLike(promise)) {
    if (isFunction) throw invalidReturnValue("instance of Promise", "promiseFn", promise);
    throw invalidArgType("promiseFn", ["Function", "Promise"], promise);
  }
  try {
    await promise;
  } catch (error) {
    return { noun: "rejection", hasFailed: true, error };
  }
  return { noun: "rejection", hasFailed: false };
}

/** Each `complaintOf...` gives the message for a mismatch, or nothing. */
function complaintOfPattern(actual, pattern) {
  const text = String(actual);
  if (pattern.exec(text) !== null) return undefined;
  return `The input did not match the regular expression ${show(pattern)}. Input:\n\n${show(text)}\n`;
}

function complaintOfClass(actual, Class) {
  const start = `The error is expected to be an instance of "${Class.name}". Received`;
  if (!isError(actual)) return `${start} "${require("node/util").inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received =
    name === Class.name ? "an error with identical name but a different prototype." : `"${name}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ""}`;
}

function complaintOfFunction(actual, validate) {
  if (validate.prototype !== undefined && actual instanceof validate) return undefined;
  if (isErrorClass(validate)) return complaintOfClass(actual, validate);
  const result = Reflect.apply(validate, {}, [actual]);
  if (result === true) return undefined;
  const name = validate.name ? `"${validate.name}" ` : "";
  const caught = isError(actual) ? `\n\nCaught error:\n\n${actual}` : "";
  return `The ${name}validation function is expected to return "true". Received ${show(result)}${caught}`;
}

/** The properties that were compared, for a diff to show. */
class Comparison {}

function diffOf(actual, expected, message) {
  const { describeFailure } = require("node/assert/messages");
  return describeFailure({ actual, expected, message, operator: "deepStrictEqual" });
}

function complaintOfProperties(actual, expected) {
  const keys = Object.keys(expected);
  if (isError(expected)) keys.push("name", "message");
  if (keys.length === 0) throw invalidArgValue("error", expected, "may not be an empty object");
  const fitsPattern = (key) =>
    typeof actual[key] === "string" &&
    isRegExp(expected[key]) &&
    expected[key].exec(actual[key]) !== null;
  const isEqual = (one, other) =>
    Object.is(one, other) || require("node/assert/comparison").isDeepStrictEqual(one, other);
  const fits = (key) => fitsPattern(key) || (key in actual && isEqual(actual[key], expected[key]));
  if (keys.every(fits)) return undefined;
  const [got, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in actual) got[key] = actual[key];
    wanted[key] = fitsPattern(key) ? actual[key] : expected[key];
  }
  return diffOf(got, wanted);
}

/** `message` is the caller's own, if any, to use in place of the usual one. */
function complaintOf(actual, expected, message) {
  let complaint;
  if (typeof expected === "function") complaint = complaintOfFunction(actual, expected);
  else if (isRegExp(expected)) complaint = complaintOfPattern(actual, expected);
  else if (isObject(actual)) complaint = complaintOfProperties(actual, expected);
  else return isError(message) ? message : diffOf(actual, expected, message);
  return complaint && (message || complaint);
}

/** A string is the message to fail with, which is easily mistaken for the one to expect. */
function refuseAmbiguity(error, message) {
  if ((isObject(error) ? error.message : error) !== message) return;
  const subject = isObject(error) ? "error message" : "error";
  const problem = `The ${subject} "${message}" is identical to the message.`;
  const text = `The "error/message" argument is ambiguous. ${problem}`;
  throw codedError(TypeError, "ERR_AMBIGUOUS_ARGUMENT", text);
}

function expectError({ noun, hasFailed, error: actual }, expectation, failure) {
  let [expected, message] = expectation;
  if (typeof expected === "string" && expectation.length === 1) {
    refuseAmbiguity(actual, expected);
    [expected, message] = [undefined, expected];
  } else if (!["undefined", "object", "function"].includes(typeof expected)) {
    throw invalidArgType("error", ["Object", "Error", "Function", "RegExp"], expected);
  }
  if (!hasFailed) {
    const name = expected?.name ? ` (${expected.name})` : "";
    const ending = message ? `: ${message}` : ".";
    throw failure({ expected, message: `Missing expected ${noun}${name}${ending}` });
  }
  const complaint = expected && complaintOf(actual, expected, message);
  if (!complaint) return;
  const error = failure({ actual, expected, message: complaint });
  throw error === message ? error : Object.assign(error, { generatedMessage: !message });
}

function isOfKind(actual, expected) {
  if (isRegExp(expected)) return expected.exec(String(actual)) !== null;
  if (typeof expected !== "function") {
    throw invalidArgType("expected", ["Function", "RegExp"], expected);
  }
  if (expected.prototype !== undefined && actual instanceof expected) return true;
  return !isErrorClass(expected) && Reflect.apply(expected, {}, [actual]) === true;
}

function expectNoError({ noun, hasFailed, error: actual }, [expected, message], failure) {
  if (!hasFailed) return;
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (expected && !isOfKind(actual, expected)) throw actual;
  const heading = `Got unwanted ${noun}${message ? `: ${message}` : "."}`;
  throw failure({ actual, expected, message: `${heading}\nActual message: "${actual?.message}"` });
}

// After an `await` no caller is on the stack, so these two are all that tells which check failed.
async function rejects(promiseFn, expectation, failure) {
  expectError(await settlementOf(promiseFn), expectation, failure);
}

async function doesNotReject(promiseFn, expectation, failure) {
  expectNoError(await settlementOf(promiseFn), expectation, failure);
}

/** The error of `assert.ifError`. Its stack goes on with where `actual` came from. */
function unwantedError(actual, failure) {
  const hasMessage = typeof actual === "object" && typeof actual.message === "string";
  const text = hasMessage ? actual.message || (actual.constructor?.name ?? "") : show(actual);
  const message = `ifError got unwanted exception: ${text}`;
  const error = failure({ actual, expected: null, message });
  const start = typeof actual.stack === "string" ? actual.stack.indexOf("\n    at") : -1;
  if (start >= 0) {
    const earlier = actual.stack.slice(start + 1).split("\n");
    const later = error.stack.split("\n").filter((line) => !earlier.includes(line));
    error.stack = [...later, ...earlier].join("\n");
  }
  return error;
}

module.exports = { doesNotReject, expectError, expectNoError, outcomeOf, rejects, unwantedError };
