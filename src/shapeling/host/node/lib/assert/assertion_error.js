// https://nodejs.org/api/assert.html#class-assertassertionerror
"use strict";

const { describeFailure } = require("node/assert/messages");
const { expectObject } = require("support/expect");
const { customInspect, defineHidden } = require("support/tools");

const MAX_SHOWN_LINES = 10;
const MAX_SHOWN_LENGTH = 512;

function abridged(value) {
  if (typeof value !== "string") return value;
  const lines = value.split("\n", MAX_SHOWN_LINES + 1);
  if (lines.length > MAX_SHOWN_LINES) return `${lines.slice(0, -1).join("\n")}\n...`;
  // Node drops the start of a long line, and not its end.
  return value.length > MAX_SHOWN_LENGTH ? `${value.slice(MAX_SHOWN_LENGTH)}...` : value;
}

class AssertionError extends Error {
  constructor(options) {
    expectObject(options, "options");
    const { actual, expected, operator, message, diff = "simple" } = options;
    super(describeFailure({ actual, expected, operator, message, diff }));
    this.generatedMessage = !message;
    // The stack is headed by the code too.
    defineHidden(this, "name", "AssertionError [ERR_ASSERTION]");
    Object.assign(this, { code: "ERR_ASSERTION", actual, expected, operator, diff });
    Error.captureStackTrace(this, options.stackStartFn ?? options.stackStartFunction ?? new.target);
    void this.stack;
    this.name = "AssertionError";
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message has shown the values in depth already. */
  [customInspect](depth, options, inspect = require("node/util").inspect) {
    const { actual, expected } = this;
    Reflect.set(this, "actual", abridged(actual));
    Reflect.set(this, "expected", abridged(expected));
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Reflect.set(this, "actual", actual);
      Reflect.set(this, "expected", expected);
    }
  }
}

module.exports = AssertionError;
