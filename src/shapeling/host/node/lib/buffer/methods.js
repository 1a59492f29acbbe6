// https://nodejs.org/api/buffer.html#class-buffer: the methods, which work on any Uint8Array.
"use strict";

const binding = require("node/bindings/buffer");
const { enumerableNames, kindOf } = require("node/bindings/types");
const { expectBytes, outOfBounds } = require("node/buffer/checks");
const { expectEncoding, normalizeEncoding } = require("node/buffer/encodings");
const errors = require("support/errors");
const { expectInteger, expectString, expectView } = require("support/expect");
const { customInspect } = require("support/tools");

const { codedError, invalidArgType, invalidArgValue, outOfRange, unknownEncoding } = errors;

function optionalIndex(value, name, fallback, max = binding.maxLength) {
  return value === undefined ? fallback : expectInteger(value, name, 0, max);
}

/** Anything will do, unless it is negative. */
function lenientIndex(value, name) {
  const index = Math.floor(value) || 0;
  if (index < 0) throw outOfRange(name, ">= 0", index);
  return index;
}

function search(buffer, value, offset, encoding, isForward) {
  expectView(buffer);
  if (typeof offset === "string") [offset, encoding] = [undefined, offset];
  offset = +offset;
  if (offset !== offset) offset = isForward ? 0 : buffer.byteLength;
  if (typeof value === "number") return binding.search(buffer, value & 255, "", offset, isForward);
  if (typeof value === "string") {
    return binding.search(buffer, value, expectEncoding(encoding), offset, isForward);
  }
  if (kindOf(value) !== "Uint8Array") {
    throw invalidArgType("value", ["number", "string", "Buffer", "Uint8Array"], value);
  }
  return binding.search(buffer, value, normalizeEncoding(encoding), offset, isForward);
}

function fillPattern(value, encoding) {
  if (ArrayBuffer.isView(value)) return value;
  if (typeof value !== "string" || value === "") return Uint8Array.of(value);
  const name = normalizeEncoding(encoding);
  if (name === undefined) throw unknownEncoding(expectString(encoding, "encoding"));
  return binding.fromString(value, name);
}

function swap(buffer, size) {
  if (buffer.length % size !== 0) {
    const message = `Buffer size must be a multiple of ${8 * size}-bits`;
    throw codedError(RangeError, "ERR_INVALID_BUFFER_SIZE", message);
  }
  binding.swap(buffer, size);
  return buffer;
}

/** Properties that a script has added, as they go after the bytes. */
function describeExtras(buffer, options, inspect) {
  const extras = { __proto__: null };
  for (const key of enumerableNames(buffer)) extras[key] = buffer[key];
  if (Reflect.ownKeys(extras).length === 0) return "";
  const text = inspect(extras, { ...options, breakLength: Infinity, compact: true });
  return text.slice(text.indexOf("{") + 2, -2);
}

const methods = {
  toString(encoding, start, end) {
    if (start === undefined && end === undefined && this.length > 0) {
      return binding.decode(this, expectEncoding(encoding));
    }
    start = Math.max(Math.trunc(start) || 0, 0);
    end = end === undefined ? this.length : Math.min(Math.trunc(end) || 0, this.length);
    return end > start ? binding.decode(this, expectEncoding(encoding), start, end) : "";
  },

  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  },

  write(string, offset, length, encoding) {
    const size = this.length;
    if (length === undefined && typeof offset === "string") [offset, encoding] = [0, offset];
    else if (typeof length === "string") [length, encoding] = [undefined, length];
    offset = optionalIndex(offset, "offset", 0, size);
    length = optionalIndex(length, "length", size, size);
    encoding = expectEncoding(encoding || undefined);
    if (typeof string !== "string") {
      throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", "argument must be a string");
    }
    return binding.write(this, string, encoding, offset, length);
  },

  subarray(start, end) {
    return binding.subarray(this, start, end === null ? 0 : end);
  },

  slice(start, end) {
    return this.subarray(start, end);
  },

  copy(target, targetStart, sourceStart, sourceEnd) {
    if (!ArrayBuffer.isView(this)) expectBytes(this, "source");
    if (!ArrayBuffer.isView(target)) expectBytes(target, "target");
    const position = lenientIndex(targetStart, "targetStart");
    const start = Math.floor(sourceStart) || 0;
    if (start < 0 || start > this.byteLength) {
      throw outOfRange("sourceStart", `>= 0 && <= ${this.byteLength}`, start);
    }
    const end = sourceEnd === undefined ? undefined : lenientIndex(sourceEnd, "sourceEnd");
    return binding.copy(this, target, position, start, end);
  },

  equals(otherBuffer) {
    expectBytes(otherBuffer, "otherBuffer");
    return this.byteLength === otherBuffer.byteLength && binding.compare(this, otherBuffer) === 0;
  },

  compare(target, targetStart, targetEnd, sourceStart, sourceEnd) {
    expectBytes(target, "target");
    if (arguments.length === 1) return binding.compare(this, target);
    const part = (buffer, role, start, end) =>
      binding.subarray(
        buffer,
        optionalIndex(start, `${role}Start`, 0),
        optionalIndex(end, `${role}End`, buffer.length, buffer.length),
      );
    const other = part(target, "target", targetStart, targetEnd);
    return binding.compare(part(this, "source", sourceStart, sourceEnd), other);
  },

  // As in Node, these two are plain functions.
  indexOf: function indexOf(value, byteOffset, encoding) {
    return search(this, value, byteOffset, encoding, true);
  },

  lastIndexOf: function lastIndexOf(value, byteOffset, encoding) {
    return search(this, value, byteOffset, encoding, false);
  },

  includes(value, byteOffset, encoding) {
    return search(this, value, byteOffset, encoding, true) !== -1;
  },

  fill(value, offset, end, encoding) {
    if (typeof value === "string") {
      if (typeof offset === "string") [offset, encoding] = [undefined, offset];
      else if (typeof end === "string") [end, encoding] = [undefined, end];
    }
    const pattern = fillPattern(value, encoding);
    const start = optionalIndex(offset, "offset", 0);
    end = offset === undefined ? this.length : optionalIndex(end, "end", this.length, this.length);
    if (start >= end) return this;
    if (end > this.byteLength) throw outOfBounds();
    if (pattern.byteLength === 0) throw invalidArgValue("value", value);
    binding.fill(this, pattern, start, end);
    return this;
  },

  swap16() {
    return swap(this, 2);
  },

  swap32() {
    return swap(this, 4);
  },

  swap64() {
    return swap(this, 8);
  },

  [customInspect](depth, options, inspect = require("node/util").inspect) {
    const max = require("node/buffer").INSPECT_MAX_BYTES;
    const excess = this.length - max;
    let bytes = binding.decode(this, "hex", 0, max).replace(/..(?=.)/g, "$& ");
    if (excess > 0) bytes += ` ... ${excess} more byte${excess > 1 ? "s" : ""}`;
    const extras = options ? describeExtras(this, options, inspect) : "";
    const name = this.constructor?.name || "Buffer";
    return `<${name} ${[bytes, extras].filter(Boolean).join(", ")}>`;
  },
};
methods.inspect = methods[customInspect];
methods.toLocaleString = methods.toString;

/** Such as `utf8Slice` and `utf8Write`, which are not documented but are widely used. */
function addEncodingMethods(name, encoding) {
  methods[`${name}Slice`] = function (start = 0, end = this.length) {
    if (start < 0 || start > this.length) throw outOfBounds("start");
    if (end < 0 || end > this.length) {
      throw codedError(RangeError, "ERR_OUT_OF_RANGE", "Index out of range");
    }
    return binding.decode(this, encoding, start, end);
  };
  methods[`${name}Write`] = function (string, offset = 0, length = this.length - offset) {
    if (offset < 0 || offset > this.length) throw outOfBounds("offset");
    if (length < 0 || length > this.length - offset) throw outOfBounds("length");
    return binding.write(this, expectString(string, "argument"), encoding, offset, length);
  };
}

for (const name of ["ascii", "base64", "base64url", "hex", "latin1", "ucs2", "utf8"]) {
  addEncodingMethods(name, name === "ucs2" ? "utf16le" : name);
}

module.exports = methods;
