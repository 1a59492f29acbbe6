// One run of compression or decompression, and the options that set it up.
"use strict";

const binding = require("node/bindings/zlib");
const buffers = require("node/buffer");
const constants = require("node/zlib/constants");
const { codedError, invalidArgType, outOfRange } = require("support/errors");
const { isBufferSource } = require("web/bindings/buffers");

const { Buffer } = buffers;
const { Z_BLOCK, Z_FINISH, Z_FIXED, Z_NO_FLUSH } = constants;
const MAX_LENGTH = buffers.kMaxLength;

function checkRange(value, name, min, max, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  if (typeof value !== "number") throw invalidArgType(name, "number", value);
  if (!Number.isFinite(value)) throw outOfRange(name, "a finite number", value);
  if (value >= min && value <= max) return value;
  throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

const checkLevel = (value, name) => checkRange(value, name, -1, 9, -1);
const checkStrategy = (value, name) => checkRange(value, name, 0, Z_FIXED, 0);
const checkFlush = (value, name, fallback) =>
  checkRange(value, name, Z_NO_FLUSH, Z_BLOCK, fallback);

function windowBitsOf({ compresses, wrapper }, bits) {
  // Zero is for the size that the header gives.
  if (!compresses && wrapper !== "raw" && (bits ?? 0) === 0) return 0;
  return checkRange(bits, "options.windowBits", compresses && wrapper === "gzip" ? 9 : 8, 15, 15);
}

/** A Buffer over the memory of any buffer or view. */
function bytesOf(source) {
  if (!ArrayBuffer.isView(source)) return Buffer.from(source);
  return Buffer.from(source.buffer, source.byteOffset, source.byteLength);
}

/** `format` says whether it `compresses`, and which `wrapper` the data has. */
class Codec {
  #format;
  #native;
  #windowBits;
  #memLevel;
  #dictionary;
  bytesRead = 0;
  // How much room and how much input the last `writeSync` has left.
  writeState = new Uint32Array(2);

  constructor(format, options) {
    options ||= {};
    this.#format = format;
    this.#windowBits = windowBitsOf(format, options.windowBits);
    this.level = checkLevel(options.level, "options.level");
    this.#memLevel = checkRange(options.memLevel, "options.memLevel", 1, 9, 8);
    this.strategy = checkStrategy(options.strategy, "options.strategy");
    const { dictionary } = options;
    if (dictionary !== undefined && !isBufferSource(dictionary)) {
      const kinds = ["Buffer", "TypedArray", "DataView", "ArrayBuffer"];
      throw invalidArgType("options.dictionary", kinds, dictionary);
    }
    this.#dictionary = dictionary;
    this.chunkSize = checkRange(options.chunkSize, "options.chunkSize", 64, Infinity, 16384);
    this.flush = checkFlush(options.flush, "options.flush", Z_NO_FLUSH);
    this.finishFlush = checkFlush(options.finishFlush, "options.finishFlush", Z_FINISH);
    this.maxOutputLength = checkRange(
      options.maxOutputLength,
      "options.maxOutputLength",
      1,
      MAX_LENGTH,
      MAX_LENGTH,
    );
    this.rejectsGarbage = options.rejectGarbageAfterEnd === true;
    this.reset();
  }

  reset() {
    const { compresses, wrapper } = this.#format;
    const bits = this.#windowBits;
    this.#native = compresses
      ? binding.createDeflater(
          wrapper,
          bits,
          this.level,
          this.#memLevel,
          this.strategy,
          this.#dictionary,
        )
      : binding.createInflater(wrapper, bits, this.#dictionary);
  }

  retune(level, strategy) {
    if (this.#format.compresses) binding.retune(this.#native, level, strategy);
    Object.assign(this, { level, strategy });
  }

  /** There is nothing to free, but packages call this and replace it. */
  close() {}

  /** Input that is left when there is no more to do lies beyond the end of the compressed data. */
  step(input, flush, limit) {
    const [bytes, used, hasMore] = binding.step(this.#native, input, flush, limit);
    const rest = input.subarray(used);
    this.bytesRead += used;
    if (this.rejectsGarbage && !hasMore && rest.length > 0) {
      const message = "Trailing junk found after the end of the compressed stream";
      throw codedError(TypeError, "ERR_TRAILING_JUNK_AFTER_STREAM_END", message);
    }
    return { output: Buffer.from(bytes.buffer), rest, hasMore };
  }

  checkOutputLength(length) {
    if (length <= this.maxOutputLength) return;
    const message = `Cannot create a Buffer larger than ${this.maxOutputLength} bytes`;
    throw codedError(RangeError, "ERR_BUFFER_TOO_LARGE", message);
  }

  /** All the output for this input. */
  convert(input, flush) {
    const parts = [];
    let length = 0;
    for (let result = { rest: input, hasMore: true }; result.hasMore;) {
      result = this.step(result.rest, flush, binding.MAX_OUTPUT);
      this.checkOutputLength((length += result.output.length));
      parts.push(result.output);
    }
    return parts.length === 1 ? parts[0] : Buffer.concat(parts, length);
  }

  /** The method of Node's own handle, by which packages inflate only as much as they need. */
  writeSync(flush, input, inputStart, inputLength, target, targetStart, targetLength) {
    let result = { rest: input.subarray(inputStart, inputStart + inputLength), hasMore: true };
    let written = 0;
    while (result.hasMore && written < targetLength) {
      result = this.step(result.rest, flush, targetLength - written);
      target.set(result.output, targetStart + written);
      written += result.output.length;
    }
    this.writeState.set([targetLength - written, result.rest.length]);
  }
}

module.exports = { Codec, bytesOf, checkFlush, checkLevel, checkStrategy };
