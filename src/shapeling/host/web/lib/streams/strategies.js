// The two built-in queuing strategies. https://streams.spec.whatwg.org/#qs
"use strict";

const { codedError } = require("support/errors");
const { expectObject } = require("support/expect");
const { defineInterface, internalSlot } = require("support/webidl");

const byteMarks = internalSlot("ByteLengthQueuingStrategy");
const countMarks = internalSlot("CountQueuingStrategy");

// Each of the functions must be named "size".
const byBytes = { size: (chunk) => chunk.byteLength };
const byCount = { size: () => 1 };

function highWaterMarkOf(init) {
  const { highWaterMark } = expectObject(init, "init");
  if (highWaterMark === undefined) {
    throw codedError(TypeError, "ERR_MISSING_OPTION", "init.highWaterMark is required");
  }
  return +highWaterMark;
}

class ByteLengthQueuingStrategy {
  constructor(init) {
    byteMarks.attach(this, highWaterMarkOf(init));
  }

  get highWaterMark() {
    return byteMarks.of(this);
  }

  get size() {
    byteMarks.of(this);
    return byBytes.size;
  }
}

class CountQueuingStrategy {
  constructor(init) {
    countMarks.attach(this, highWaterMarkOf(init));
  }

  get highWaterMark() {
    return countMarks.of(this);
  }

  get size() {
    countMarks.of(this);
    return byCount.size;
  }
}

defineInterface(ByteLengthQueuingStrategy, ({ highWaterMark }) => ({ highWaterMark }));
defineInterface(CountQueuingStrategy, ({ highWaterMark }) => ({ highWaterMark }));

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy };
