// The errors with a `code` that many modules share, worded as Node words them.
"use strict";

const { createError, describeReceived, show } = require("support/bindings/errors");

/** `Kind` is Error, TypeError, RangeError, SyntaxError or URIError. */
function codedError(Kind, code, message, properties) {
  return Object.assign(createError(Kind.name, code, message), properties);
}

/** "a", "a or b", "a, b, or c" */
function listOf(words, conjunction = "or") {
  if (words.length < 3) return words.join(` ${conjunction} `);
  return `${words.slice(0, -1).join(", ")}, ${conjunction} ${words.at(-1)}`;
}

const TYPE_NAME = /^(string|function|number|object|Function|Object|boolean|bigint|symbol)$/;
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

function describeExpected(expected) {
  let types = expected.filter((name) => TYPE_NAME.test(name)).map((name) => name.toLowerCase());
  const classes = expected.filter((name) => CLASS_NAME.test(name) && !TYPE_NAME.test(name));
  const others = expected.filter((name) => !CLASS_NAME.test(name) && !TYPE_NAME.test(name));
  if (classes.length > 0 && types.includes("object")) {
    types = types.filter((name) => name !== "object");
    classes.push("Object");
  }
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? "one " : ""}of type ${listOf(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${listOf(classes)}`);
  if (others.length > 1) parts.push(`one of ${listOf(others)}`);
  if (others.length === 1) parts.push(/[A-Z]/.test(others[0]) ? `an ${others[0]}` : others[0]);
  return parts.join(" or ");
}

const roleOf = (name) => (name.includes(".") ? "property" : "argument");

/** `expected` is one or more of: a `typeof`, a class's name, and other words. */
function invalidArgType(name, expected, value) {
  const subject = name.endsWith(" argument") ? name : `"${name}" ${roleOf(name)}`;
  const kinds = describeExpected([expected].flat());
  const message = `The ${subject} must be ${kinds}. Received ${describeReceived(value)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

function invalidArgValue(name, value, reason = "is invalid", Kind = TypeError) {
  const text = show(value);
  const shown = text.length > 128 ? `${text.slice(0, 128)}...` : text;
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${shown}`;
  return codedError(Kind, "ERR_INVALID_ARG_VALUE", message);
}

/** `range` is such as ">= 0 && <= 255" or "an integer". */
function outOfRange(name, range, value) {
  let shown = show(value);
  if ((typeof value === "bigint" || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32) {
    const digits = String(value).replace(/(?<=[^-])(?=(...)+$)/g, "_");
    shown = typeof value === "bigint" ? `${digits}n` : digits;
  }
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return codedError(RangeError, "ERR_OUT_OF_RANGE", message);
}

/** A name may be a list of alternatives. */
function missingArgs(...names) {
  const quoted = names.map((name) => [name].flat().map((each) => `"${each}"`));
  const listed = listOf(
    quoted.map((choices) => choices.join(" or ")),
    "and",
  );
  const message = `The ${listed} argument${names.length > 1 ? "s" : ""} must be specified`;
  return codedError(TypeError, "ERR_MISSING_ARGS", message);
}

function invalidThis(type) {
  return codedError(TypeError, "ERR_INVALID_THIS", `Value of "this" must be of type ${type}`);
}

function illegalConstructor() {
  return codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
}

function invalidState(problem, Kind = Error) {
  return codedError(Kind, "ERR_INVALID_STATE", `Invalid state: ${problem}`);
}

function invalidReturnValue(expected, name, value) {
  const got = describeReceived(value);
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${got}.`;
  return codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
}

function methodNotImplemented(name) {
  return codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", `The ${name} method is not implemented`);
}

function unknownEncoding(encoding) {
  const shown = typeof encoding === "string" ? encoding : show(encoding);
  return codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${shown}`);
}

/** For what Node has and this engine has not, such as "net.createServer". */
function unsupported(feature, reason) {
  const message = `${feature} is not supported by Shapeling${reason ? `: ${reason}` : ""}`;
  return codedError(Error, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", message);
}

class AbortError extends Error {
  constructor(message = "The operation was aborted", options = undefined) {
    super(message, options);
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
}

module.exports = {
  AbortError,
  codedError,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidReturnValue,
  invalidState,
  invalidThis,
  listOf,
  methodNotImplemented,
  missingArgs,
  outOfRange,
  show,
  unknownEncoding,
  unsupported,
};
