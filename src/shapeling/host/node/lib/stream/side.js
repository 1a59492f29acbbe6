// What the readable side and the writable side of a stream have in common.
"use strict";

const { defineLazy } = require("support/tools");

const defaultMarks = { bytes: 64 * 1024, objects: 16 };

// Writing text to the standard output needs none of these.
const lazy = defineLazy(
  {},
  {
    Buffer: () => require("node/buffer").Buffer,
    errors: () => require("node/stream/errors"),
    general: () => require("support/errors"),
  },
);

function getDefaultHighWaterMark(objectMode) {
  return objectMode ? defaultMarks.objects : defaultMarks.bytes;
}

function setDefaultHighWaterMark(objectMode, value) {
  require("support/expect").expectInteger(value, "value", 0);
  defaultMarks[objectMode ? "objects" : "bytes"] = value;
}

function checkEncoding(encoding) {
  if (encoding === "utf8" || lazy.Buffer.isEncoding(encoding)) return encoding;
  throw lazy.general.unknownEncoding(encoding);
}

/** A Buffer over the same memory. */
function asBuffer(view) {
  const { Buffer } = lazy;
  return view instanceof Buffer ? view : Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

/** The names of its fields are Node's, since packages read and set them. */
class Side {
  /** `prefix` starts the names of the options that a Duplex has for this side alone. */
  constructor(options, prefix) {
    this.objectMode = Boolean(options?.objectMode || (prefix && options?.[`${prefix}ObjectMode`]));
    const isShared = !prefix || (options?.highWaterMark ?? null) !== null;
    const name = isShared ? "highWaterMark" : `${prefix}HighWaterMark`;
    const mark = options?.[name] ?? getDefaultHighWaterMark(this.objectMode);
    if (!Number.isInteger(mark) || mark < 0) {
      throw lazy.general.invalidArgValue(`options.${name}`, mark);
    }
    this.highWaterMark = mark;
    this.length = 0;
    this.defaultEncoding = checkEncoding(options?.defaultEncoding ?? "utf8");
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    // Whether the stream's own `_read` or `_write` is on the stack, so that events must wait.
    this.sync = true;
    this.revive();
  }

  revive() {
    this.constructed = true;
    this.destroyed = false;
    this.closed = false;
    this.closeEmitted = false;
    this.errored = null;
    this.errorEmitted = false;
  }
}

/** Takes the functions among the options, such as `read`, as the stream's `_read` and so on. */
function adoptMethods(stream, options, names) {
  for (const name of names) {
    if (typeof options[name] === "function") stream[`_${name}`] = options[name];
  }
}

/** Gives a prototype the accessors of a literal, but not enumerable. */
function defineAccessors(prototype, accessors) {
  for (const name of Object.keys(accessors)) {
    const { get, set } = Object.getOwnPropertyDescriptor(accessors, name);
    Object.defineProperty(prototype, name, { get, set, configurable: true });
  }
}

function inherit(Class, Base) {
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  Object.setPrototypeOf(Class, Base);
}

module.exports = {
  Side,
  adoptMethods,
  asBuffer,
  checkEncoding,
  defineAccessors,
  getDefaultHighWaterMark,
  inherit,
  lazy,
  setDefaultHighWaterMark,
};
