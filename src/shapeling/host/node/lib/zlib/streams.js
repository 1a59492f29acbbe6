// https://nodejs.org/api/zlib.html#class-zlibzlibbase
"use strict";

const { Buffer } = require("node/buffer");
const { finished } = require("node/stream/finished");
const { defineAccessors, inherit } = require("node/stream/side");
const { Transform } = require("node/stream/transform");
const { Codec, checkFlush, checkLevel, checkStrategy } = require("node/zlib/codec");
const { Z_FULL_FLUSH, Z_SYNC_FLUSH } = require("node/zlib/constants");
const { postTask } = require("support/bindings/loop");
const { codedError } = require("support/errors");
const { nextTick } = require("support/tools");

// A flush takes its turn among the writes as an empty chunk. This has the kind of each.
const flushes = new WeakMap();
// The rest of a write that has filled the readable side.
const heldStep = Symbol("heldStep");

function Zlib(format, options) {
  const codec = new Codec(format, options);
  Transform.call(this, {
    ...options,
    flush: undefined,
    encoding: null,
    objectMode: false,
    writableObjectMode: false,
  });
  this[heldStep] = null;
  this.bytesWritten = 0;
  // Packages that convert synchronously through a stream know these by name.
  this._handle = codec;
  this._writeState = codec.writeState;
  this._chunkSize = codec.chunkSize;
  this._finishFlushFlag = codec.finishFlush;
  this._level = codec.level;
  this._strategy = codec.strategy;
  this._outBuffer = Buffer.allocUnsafe(codec.chunkSize);
  this._outOffset = 0;
}
inherit(Zlib, Transform);

function openCodec(stream) {
  if (stream._handle) return stream._handle;
  throw codedError(Error, "ERR_INTERNAL_ASSERTION", "zlib binding closed");
}

/** Converts a chunk in steps, each a task of its own, and only as fast as the output is read. */
function convertLater(stream, input, flush, callback) {
  postTask(() => {
    const codec = stream._handle;
    if (stream.destroyed || !codec) return callback();
    let result;
    try {
      result = codec.step(input, flush, codec.chunkSize);
    } catch (error) {
      stream.destroy(error);
      return callback(error);
    }
    const { output, rest, hasMore } = result;
    stream.bytesWritten += input.length - rest.length;
    const hasRoom = output.length === 0 || stream.push(output);
    if (!hasMore || stream.destroyed) {
      if (rest.length > 0) stream.push(null);
      return callback();
    }
    const proceed = () => convertLater(stream, rest, flush, callback);
    if (hasRoom) return proceed();
    stream[heldStep] = proceed;
    return undefined;
  });
}

Object.assign(Zlib.prototype, {
  _transform(chunk, encoding, callback) {
    const isLast = this.writableEnded && this.writableLength === chunk.byteLength;
    const flush = isLast ? this._finishFlushFlag : (flushes.get(chunk) ?? this._handle?.flush);
    convertLater(this, chunk, flush, callback);
  },

  _flush(callback) {
    convertLater(this, Buffer.alloc(0), this._finishFlushFlag, callback);
  },

  // "finish" does not wait for the last output to be read.
  _final(callback) {
    callback();
  },

  _read(size) {
    const proceed = this[heldStep];
    this[heldStep] = null;
    if (proceed) proceed();
    else Transform.prototype._read.call(this, size);
  },

  _destroy(error, callback) {
    this._handle = null;
    callback(error);
  },

  _processChunk(chunk, flush, callback) {
    if (typeof callback === "function") return convertLater(this, chunk, flush, callback);
    const codec = openCodec(this);
    const output = codec.convert(chunk, flush);
    this.bytesWritten = codec.bytesRead;
    return output;
  },

  flush(kind, callback) {
    if (typeof kind === "function") [kind, callback] = [undefined, kind];
    kind = checkFlush(kind, "kind", Z_FULL_FLUSH);
    if (this.writableFinished) {
      if (callback) nextTick(callback);
    } else if (this.writableEnded) {
      if (callback) this.once("end", callback);
    } else {
      const marker = Buffer.alloc(0);
      flushes.set(marker, kind);
      this.write(marker, "", callback);
    }
  },

  params(level, strategy, callback) {
    level = checkLevel(level, "level");
    strategy = checkStrategy(strategy, "strategy");
    if (level === this._level && strategy === this._strategy) {
      if (callback) nextTick(callback);
      return;
    }
    this.flush(Z_SYNC_FLUSH, () => {
      if (this.destroyed) return;
      this._handle.retune((this._level = level), (this._strategy = strategy));
      callback?.();
    });
  },

  reset() {
    openCodec(this).reset();
  },

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
});

defineAccessors(Zlib.prototype, {
  get _closed() {
    return !this._handle;
  },
});

/** Such as Gzip. It may be called without `new`, and on an object that inherits from it. */
function defineStream(name, format) {
  function Class(options) {
    if (!(this instanceof Class)) return new Class(options);
    Zlib.call(this, format, options);
  }
  inherit(Class, Zlib);
  return Object.defineProperty(Class, "name", { value: name });
}

module.exports = { defineStream };
