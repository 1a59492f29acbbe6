// https://nodejs.org/api/buffer.html
"use strict";

const binding = require("node/bindings/buffer");
const { kindOf } = require("node/bindings/types");
const { expectBytes, outOfBounds } = require("node/buffer/checks");
const { expectEncoding, normalizeEncoding } = require("node/buffer/encodings");
const methods = require("node/buffer/methods");
const addNumberMethods = require("node/buffer/numbers");
const { invalidArgType } = require("support/errors");
const { expectArray, expectInteger, expectNumber } = require("support/expect");
const { defineHidden, defineLazy, emitWarning } = require("support/tools");

const isArrayBuffer = (value) => kindOf(value).endsWith("ArrayBuffer");
const expectSize = (size) => expectNumber(size, "size", 0, binding.maxLength);

let hasWarned = false;

/** As in Node, a package's use of the constructor is not its user's to be told of. */
function warnOfConstructor() {
  const [caller] = require("node/bindings/stack").callSites(1, Buffer);
  if (/^node:|[\\/]node_modules[\\/]/.test(caller?.scriptName)) return;
  hasWarned = true;
  emitWarning(
    "Buffer() is deprecated due to security and usability issues. Please use the " +
      "Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.",
    "DeprecationWarning",
    "DEP0005",
  );
}

function Buffer(value, encodingOrOffset, length) {
  if (!hasWarned) warnOfConstructor();
  if (typeof value !== "number") return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === "string") throw invalidArgType("string", "string", value);
  return alloc(value);
}

// It makes a Buffer as a Uint8Array is made, for the methods that Buffer inherits.
class Bytes extends Uint8Array {}

Buffer.prototype = Bytes.prototype;
defineHidden(Buffer.prototype, "constructor", Buffer);
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

function fromString(string, encoding) {
  const isGiven = typeof encoding === "string" && encoding !== "";
  return binding.fromString(string, isGiven ? expectEncoding(encoding) : "utf8");
}

function fromArrayBuffer(buffer, byteOffset, length) {
  const offset = +byteOffset || 0;
  const room = buffer.byteLength - offset;
  if (room < 0) throw outOfBounds("offset");
  if (length === undefined) return new Bytes(buffer, offset);
  length = Math.max(+length || 0, 0);
  if (length > room) throw outOfBounds("length");
  return new Bytes(buffer, offset, length);
}

function fromArrayLike(items) {
  if (typeof items.length !== "number" || !(items.length > 0)) return binding.allocate(0);
  const created = binding.allocatePooled(items.length);
  created.set(items);
  return created;
}

function from(value, encodingOrOffset, length) {
  if (typeof value === "string") return fromString(value, encodingOrOffset);
  if (typeof value === "object" && value !== null) {
    if (kindOf(value) === "Uint8Array") return binding.fromBytes(value);
    if (isArrayBuffer(value)) return fromArrayBuffer(value, encodingOrOffset, length);
    const inner = value.valueOf?.();
    if (inner !== value && (typeof inner === "string" || (typeof inner === "object" && inner))) {
      return from(inner, encodingOrOffset, length);
    }
    if (value.length !== undefined || isArrayBuffer(value.buffer)) return fromArrayLike(value);
    if (value.type === "Buffer" && Array.isArray(value.data)) return fromArrayLike(value.data);
    const convert = value[Symbol.toPrimitive];
    const primitive = typeof convert === "function" && convert.call(value, "string");
    if (typeof primitive === "string") return fromString(primitive, encodingOrOffset);
  }
  const kinds = ["string", "Buffer", "ArrayBuffer", "Array", "Array-like Object"];
  throw invalidArgType("first argument", kinds, value);
}

function allocUnsafe(size) {
  return binding.allocatePooled(expectSize(size));
}

function allocUnsafeSlow(size) {
  return binding.allocate(expectSize(size));
}

function alloc(size, fill, encoding) {
  const created = allocUnsafeSlow(size);
  if (fill === undefined || fill === 0 || size === 0) return created;
  return methods.fill.call(created, fill, 0, created.length, encoding);
}

function byteLength(string, encoding) {
  if (typeof string !== "string") {
    if (ArrayBuffer.isView(string) || isArrayBuffer(string)) return string.byteLength;
    throw invalidArgType("string", ["string", "Buffer", "ArrayBuffer"], string);
  }
  switch (normalizeEncoding(encoding)) {
    case "ascii":
    case "latin1":
      return string.length;
    case "utf16le":
      return 2 * string.length;
    case "hex":
      return string.length >>> 1;
    case "base64":
    case "base64url":
      return (3 * (string.length - /=*$/.exec(string.slice(-2))[0].length)) >>> 2;
    default:
      return binding.utf8Length(string);
  }
}

// Packages copy these with for-in, so they are enumerable, and some call them with `new`.
Object.assign(Buffer, {
  poolSize: 8192,
  from,
  copyBytesFrom(view, offset = 0, length = undefined) {
    if (!require("node/util/types").isTypedArray(view)) {
      throw invalidArgType("view", "TypedArray", view);
    }
    const size = view.BYTES_PER_ELEMENT;
    const start = expectInteger(offset, "offset", 0) * size;
    const end = length === undefined ? length : start + expectInteger(length, "length", 0) * size;
    return binding.fromBytes(binding.subarray(view, start, end));
  },
  of: (...items) => new Bytes(items),
  alloc,
  allocUnsafe,
  allocUnsafeSlow,
  isBuffer: (value) => value instanceof Buffer,
  compare: (buf1, buf2) => binding.compare(expectBytes(buf1, "buf1"), expectBytes(buf2, "buf2")),
  isEncoding: (name) => typeof name === "string" && name !== "" && !!normalizeEncoding(name),
  concat(list, length) {
    if (expectArray(list, "list").length === 0) return binding.allocate(0);
    if (length !== undefined) expectInteger(length, "length", 0, binding.maxLength);
    return binding.concat(list, length);
  },
  byteLength,
});

Object.assign(Buffer.prototype, methods);
addNumberMethods(Buffer.prototype);
for (const [oldName, name] of Object.entries({ parent: "buffer", offset: "byteOffset" })) {
  Object.defineProperty(Buffer.prototype, oldName, {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this[name] : undefined;
    },
  });
}
binding.setConstructor(Buffer);

let inspectMaxBytes = 50;

module.exports = defineLazy(
  {
    Buffer,
    // Node 25 has dropped this name, but packages still read its prototype as they load.
    SlowBuffer: allocUnsafeSlow,
    constants: Object.freeze({
      MAX_LENGTH: binding.maxLength,
      MAX_STRING_LENGTH: binding.maxStringLength,
    }),
    kMaxLength: binding.maxLength,
    kStringMaxLength: binding.maxStringLength,
    get INSPECT_MAX_BYTES() {
      return inspectMaxBytes;
    },
    set INSPECT_MAX_BYTES(value) {
      inspectMaxBytes = expectNumber(value, "INSPECT_MAX_BYTES", 0);
    },
    isAscii: (input) => require("node/buffer/validation").isAscii(input),
    isUtf8: (input) => require("node/buffer/validation").isUtf8(input),
    transcode: (source, from, to) => require("node/buffer/validation").transcode(source, from, to),
  },
  {
    atob: () => require("web").atob,
    btoa: () => require("web").btoa,
    Blob: () => require("web/blob").Blob,
    File: () => require("web/blob").File,
    resolveObjectURL: () => require("web/blob").resolveObjectURL,
  },
);
