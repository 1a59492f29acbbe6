// https://nodejs.org/api/crypto.html#cryptorandombytessize-callback, and the other random values.
"use strict";

const { perform, toBuffer } = require("node/crypto/data");
const { invalidArgType, outOfRange } = require("support/errors");
const { expectBoolean, expectFunction, expectNumber, expectObject } = require("support/expect");
const { nextTick } = require("support/tools");
const web = require("web");
const { isBufferSource } = require("web/bindings/buffers");
const entropy = require("web/bindings/crypto/entropy");

const MAX_SIZE = 2 ** 31 - 1;
const MAX_RANGE = 2 ** 48 - 1;

function toByteCount(value, name, unit, max) {
  return Math.trunc(expectNumber(expectNumber(value, name) * unit, name, 0, max));
}

function randomBytes(size, callback) {
  size = toByteCount(size, "size", 1, MAX_SIZE);
  if (callback !== undefined) {
    expectFunction(callback, "callback");
    return perform(entropy.bytesJob(size), toBuffer, callback);
  }
  const buffer = require("node/buffer").Buffer.allocUnsafeSlow(size);
  entropy.fill(buffer);
  return buffer;
}

/** The bytes to fill. `offset` and `size` count the elements of a typed array. */
function rangeOf(buf, offset = 0, size = undefined) {
  if (!isBufferSource(buf)) throw invalidArgType("buf", ["ArrayBuffer", "ArrayBufferView"], buf);
  const { byteLength, BYTES_PER_ELEMENT: unit = 1 } = buf;
  const start = toByteCount(offset, "offset", unit, Math.min(byteLength, MAX_SIZE));
  const count = size === undefined ? byteLength - start : toByteCount(size, "size", unit, MAX_SIZE);
  if (start + count > byteLength) {
    throw outOfRange("size + offset", `<= ${byteLength}`, start + count);
  }
  if (!ArrayBuffer.isView(buf)) return new Uint8Array(buf, start, count);
  return new Uint8Array(buf.buffer, buf.byteOffset + start, count);
}

function randomFillSync(buf, offset, size) {
  entropy.fill(rangeOf(buf, offset, size));
  return buf;
}

function randomFill(buf, offset, size, callback) {
  if (typeof offset === "function") [callback, offset, size] = [offset];
  else if (typeof size === "function") [callback, size] = [size];
  const target = rangeOf(buf, offset, size);
  expectFunction(callback, "callback");
  const store = (bytes) => {
    if (target.length > 0) target.set(bytes); // It may have been detached since.
    return buf;
  };
  perform(entropy.bytesJob(target.length), store, callback);
}

function randomInt(min, max, callback) {
  const hasMin = max !== undefined && typeof max !== "function";
  if (!hasMin) [min, max, callback] = [0, min, max];
  if (callback !== undefined) expectFunction(callback, "callback");
  if (!Number.isSafeInteger(min)) throw invalidArgType("min", "a safe integer", min);
  if (!Number.isSafeInteger(max)) throw invalidArgType("max", "a safe integer", max);
  if (max <= min) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range > MAX_RANGE) throw outOfRange(hasMin ? "max - min" : "max", `<= ${MAX_RANGE}`, range);
  const value = min + entropy.integerBelow(range);
  return callback === undefined ? value : nextTick(callback, undefined, value);
}

function randomUUID(options = {}) {
  const { disableEntropyCache = false } = expectObject(options, "options");
  expectBoolean(disableEntropyCache, "options.disableEntropyCache"); // There is none to disable.
  return web.crypto.randomUUID();
}

const getRandomValues = (array) => web.crypto.getRandomValues(array);

module.exports = {
  getRandomValues,
  randomBytes,
  randomFill,
  randomFillSync,
  randomInt,
  randomUUID,
};
