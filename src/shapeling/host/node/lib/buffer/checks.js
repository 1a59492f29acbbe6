// The checks and errors that Buffer's methods share.
"use strict";

const { kindOf } = require("node/bindings/types");
const { codedError, invalidArgType } = require("support/errors");

function expectBytes(value, name) {
  if (kindOf(value) !== "Uint8Array") throw invalidArgType(name, ["Buffer", "Uint8Array"], value);
  return value;
}

function outOfBounds(name) {
  const message = name
    ? `"${name}" is outside of buffer bounds`
    : "Attempt to access memory outside buffer bounds";
  return codedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", message);
}

module.exports = { expectBytes, outOfBounds };
