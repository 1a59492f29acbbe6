// Checks of arguments. Each throws Node's error for a bad one, and returns a good one.
"use strict";

const { invalidArgType, invalidArgValue, outOfRange } = require("support/errors");

function expectType(type, spelling = type) {
  return (value, name) => {
    if (typeof value !== type) throw invalidArgType(name, spelling, value);
    return value;
  };
}

const expectBoolean = expectType("boolean");
const expectFunction = expectType("function", "Function");
const expectString = expectType("string");

/** An object that is neither null, an array nor a function. */
function expectObject(value, name) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw invalidArgType(name, "Object", value);
  }
  return value;
}

function expectArray(value, name) {
  if (!Array.isArray(value)) throw invalidArgType(name, "Array", value);
  return value;
}

function expectNumber(value, name, min = undefined, max = undefined) {
  if (typeof value !== "number") throw invalidArgType(name, "number", value);
  if ((min !== undefined && !(value >= min)) || (max !== undefined && !(value <= max))) {
    const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
    throw outOfRange(name, bounds.filter(Boolean).join(" && "), value);
  }
  return value;
}

function expectInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (typeof value !== "number") throw invalidArgType(name, "number", value);
  if (!Number.isInteger(value)) throw outOfRange(name, "an integer", value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
  return value;
}

function expectInt32(value, name, min = -(2 ** 31)) {
  return expectInteger(value, name, min, 2 ** 31 - 1);
}

function expectUint32(value, name, min = 0) {
  return expectInteger(value, name, min, 2 ** 32 - 1);
}

function expectOneOf(value, name, choices) {
  if (!choices.includes(value)) {
    const listed = choices.map((each) => (typeof each === "string" ? `'${each}'` : String(each)));
    throw invalidArgValue(name, value, `must be one of: ${listed.join(", ")}`);
  }
  return value;
}

/** A Buffer, any other typed array, or a DataView. */
function expectView(value, name = "buffer") {
  if (!ArrayBuffer.isView(value)) {
    throw invalidArgType(name, ["Buffer", "TypedArray", "DataView"], value);
  }
  return value;
}

/** It may be left out. Anything that looks like an AbortSignal will do. */
function expectSignal(value, name) {
  if (value !== undefined && (typeof value !== "object" || !value || !("aborted" in value))) {
    throw invalidArgType(name, "AbortSignal", value);
  }
  return value;
}

module.exports = {
  expectArray,
  expectBoolean,
  expectFunction,
  expectInt32,
  expectInteger,
  expectNumber,
  expectObject,
  expectOneOf,
  expectSignal,
  expectString,
  expectUint32,
  expectView,
};
