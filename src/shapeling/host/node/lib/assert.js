// https://nodejs.org/api/assert.html
"use strict";

const { codedError, invalidArgType, missingArgs, show } = require("support/errors");
const { expectOneOf } = require("support/expect");
const { defineLazy } = require("support/tools");

const comparison = () => require("node/assert/comparison");
const exceptions = () => require("node/assert/exceptions");
const isError = (value) => value instanceof Error || Error.isError(value);

// Of each `Assert`. A method that is taken off its instance has none.
const optionsOf = new WeakMap();

/** `details` are the options of an AssertionError, but its message may be the error to throw. */
function failure(receiver, details) {
  if (isError(details.message)) return details.message;
  const AssertionError = require("node/assert/assertion_error");
  return new AssertionError({ ...details, diff: optionsOf.get(receiver)?.diff });
}

function falsyFailure(receiver, [actual, message], count, stackStartFn) {
  const generatedMessage = count === 0 || message === undefined || message === null;
  if (count === 0) message = "No value argument passed to `assert.ok()`";
  else if (generatedMessage) message = require("node/assert/call_source")(stackStartFn);
  const details = { actual, expected: true, message, operator: "==", stackStartFn };
  const error = failure(receiver, details);
  return error === message ? error : Object.assign(error, { generatedMessage });
}

function createOk() {
  return function ok(...args) {
    if (!args[0]) throw falsyFailure(this, args, args.length, ok);
  };
}

/** A method that compares two values. `holds` also gets the options of its receiver. */
function comparing(name, holds, operator = name) {
  const { [name]: method } = {
    [name](actual, expected, message) {
      if (arguments.length < 2) throw missingArgs("actual", "expected");
      if (holds(actual, expected, this)) return;
      throw failure(this, { actual, expected, message, operator, stackStartFn: method });
    },
  };
  return method;
}

function matching(name, shouldMatch, complaint) {
  const { [name]: method } = {
    [name](string, regexp, message) {
      if (!require("node/util/types").isRegExp(regexp)) {
        throw invalidArgType("regexp", "RegExp", regexp);
      }
      const isString = typeof string === "string";
      if (isString && (regexp.exec(string) !== null) === shouldMatch) return;
      const generatedMessage = !message;
      message ||= isString
        ? `The input ${complaint} the regular expression ${show(regexp)}. Input:\n\n${show(string)}\n`
        : `The "string" argument must be of type string. Received type ${typeof string} (${show(string)})`;
      const details = { actual: string, expected: regexp, message, operator: name };
      const error = failure(this, { ...details, stackStartFn: method });
      throw error === message ? error : Object.assign(error, { generatedMessage });
    },
  };
  return method;
}

// eslint-disable-next-line eqeqeq
const isLooselyEqual = (actual, expected) => actual == expected || Object.is(actual, expected);
const isDeepEqual = (actual, expected) => comparison().isDeepEqual(actual, expected);
const isDeepStrictEqual = (actual, expected, receiver) =>
  comparison().isDeepStrictEqual(actual, expected, optionsOf.get(receiver)?.skipPrototype);
const isPartOf = (actual, expected) => comparison().isPartialDeepStrictEqual(actual, expected);
const not = (holds) => (actual, expected, receiver) => !holds(actual, expected, receiver);

/** How `method` makes its errors. Their stacks start above `stackStartFn`. */
function failing(receiver, method, stackStartFn = method) {
  return (details) => failure(receiver, { ...details, operator: method.name, stackStartFn });
}

const methods = {
  fail(message) {
    const generatedMessage = message === undefined;
    const details = { message: generatedMessage ? "Failed" : message };
    const error = failing(this, methods.fail)(details);
    throw error === message ? error : Object.assign(error, { generatedMessage });
  },
  equal: comparing("equal", isLooselyEqual, "=="),
  notEqual: comparing("notEqual", not(isLooselyEqual), "!="),
  deepEqual: comparing("deepEqual", isDeepEqual),
  notDeepEqual: comparing("notDeepEqual", not(isDeepEqual)),
  deepStrictEqual: comparing("deepStrictEqual", isDeepStrictEqual),
  notDeepStrictEqual: comparing("notDeepStrictEqual", not(isDeepStrictEqual)),
  strictEqual: comparing("strictEqual", Object.is),
  notStrictEqual: comparing("notStrictEqual", not(Object.is)),
  partialDeepStrictEqual: comparing("partialDeepStrictEqual", isPartOf),
  match: matching("match", true, "did not match"),
  doesNotMatch: matching("doesNotMatch", false, "was expected to not match"),
  throws(fn, ...expectation) {
    const { expectError, outcomeOf } = exceptions();
    expectError(outcomeOf(fn), expectation, failing(this, methods.throws));
  },
  async rejects(promiseFn, ...expectation) {
    const { expectError, rejects } = exceptions();
    await rejects(promiseFn, expectation, failing(this, methods.rejects, expectError));
  },
  doesNotThrow(fn, ...expectation) {
    const { expectNoError, outcomeOf } = exceptions();
    expectNoError(outcomeOf(fn), expectation, failing(this, methods.doesNotThrow));
  },
  async doesNotReject(fn, ...expectation) {
    const { doesNotReject, expectNoError } = exceptions();
    await doesNotReject(fn, expectation, failing(this, methods.doesNotReject, expectNoError));
  },
  ifError(value) {
    if (value === null || value === undefined) return;
    throw exceptions().unwantedError(value, failing(this, methods.ifError));
  },
};

const strictMethods = {
  equal: methods.strictEqual,
  deepEqual: methods.deepStrictEqual,
  notEqual: methods.notStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
};

const lazyMembers = { AssertionError: () => require("node/assert/assertion_error") };

function Assert(options) {
  if (!new.target) {
    const message = "Class constructor Assert cannot be invoked without `new`";
    throw codedError(TypeError, "ERR_CONSTRUCT_CALL_REQUIRED", message);
  }
  const { diff, strict = true, skipPrototype = false } = options ?? {};
  if (diff !== undefined) expectOneOf(diff, "options.diff", ["simple", "full"]);
  optionsOf.set(this, { diff, skipPrototype });
  defineLazy(this, lazyMembers);
  if (strict) Object.assign(this, strictMethods);
}
Object.assign(Assert.prototype, methods, { ok: createOk() });

const assert = createOk();
const strict = Object.defineProperty(createOk(), "name", { value: "strict" });
const shared = { ...methods, ok: assert, strict, Assert };
defineLazy(Object.assign(assert, shared), lazyMembers);
defineLazy(Object.assign(strict, shared, strictMethods), lazyMembers);

module.exports = assert;
