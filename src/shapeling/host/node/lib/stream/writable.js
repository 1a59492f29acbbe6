// https://nodejs.org/api/stream.html#class-streamwritable
"use strict";

const Stream = require("node/stream/legacy");
const lifecycle = require("node/stream/lifecycle");
const {
  adoptMethods,
  asBuffer,
  checkEncoding,
  defineAccessors,
  inherit,
  lazy,
} = require("node/stream/side");
const WritableState = require("node/stream/writable_state");
const { nextTick } = require("support/tools");

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  this._events ??= {
    close: undefined,
    error: undefined,
    prefinish: undefined,
    finish: undefined,
    drain: undefined,
  };
  this._writableState = new WritableState(options, this, false);
  if (options) adoptMethods(this, options, ["write", "writev", "destroy", "final", "construct"]);
  Stream.call(this, options);
  lifecycle.start(this, options);
}
inherit(Writable, Stream);

// A Duplex inherits from Readable, and is a Writable all the same.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});

function submit(state, chunk, encoding, callback) {
  if (chunk === null) throw lazy.errors.nullValues();
  if (state.objectMode) return state.accept(chunk, encoding, callback);
  if (encoding && encoding !== "buffer") checkEncoding(encoding);
  if (typeof chunk === "string") {
    if (encoding === "buffer") throw lazy.general.unknownEncoding(encoding);
    encoding ||= state.defaultEncoding;
    if (!state.decodeStrings) return state.accept(chunk, encoding, callback);
    return state.accept(lazy.Buffer.from(chunk, encoding), "buffer", callback);
  }
  if (!ArrayBuffer.isView(chunk)) throw lazy.errors.invalidChunk(chunk);
  return state.accept(asBuffer(chunk), "buffer", callback);
}

Object.assign(Writable.prototype, lifecycle.methods, {
  pipe() {
    lifecycle.fail(this, lazy.errors.cannotPipe());
  },

  write(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof encoding === "function") return submit(state, chunk, null, encoding) === true;
    return (
      submit(state, chunk, encoding, typeof callback === "function" ? callback : undefined) === true
    );
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    state.flush();
  },

  setDefaultEncoding(encoding) {
    const name = typeof encoding === "string" ? encoding.toLowerCase() : encoding;
    this._writableState.defaultEncoding = checkEncoding(name);
    return this;
  },

  _write(chunk, encoding, callback) {
    if (!this._writev) throw lazy.general.methodNotImplemented("_write()");
    this._writev([{ chunk, encoding }], callback);
  },

  _writev: null,

  end(chunk, encoding, callback) {
    if (typeof chunk === "function") [chunk, callback] = [null, chunk];
    else if (typeof encoding === "function") [encoding, callback] = [null, encoding];
    const state = this._writableState;
    const outcome = chunk === null || chunk === undefined || submit(state, chunk, encoding);
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    state.close(typeof outcome === "boolean" ? null : outcome, callback);
    return this;
  },

  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && state.isAwaited) nextTick(() => state.abandon());
    return lifecycle.destroy.call(this, error, callback);
  },

  [Symbol.asyncDispose]() {
    return lifecycle.dispose(this, this.writableFinished);
  },
});

defineAccessors(Writable.prototype, {
  get closed() {
    return this._writableState?.closed ?? false;
  },
  get destroyed() {
    return this._writableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._writableState) this._writableState.destroyed = Boolean(value);
  },
  get errored() {
    return this._writableState?.errored ?? null;
  },
  get writable() {
    const state = this._writableState;
    if (!state || state.writable === false) return false;
    return !(state.destroyed || state.errored || state.ending || state.ended);
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableAborted() {
    const { writable, destroyed, errored, finished } = this._writableState;
    return writable !== false && Boolean(destroyed || errored) && !finished;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state?.needDrain) && !state.destroyed && !state.ending;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
});

module.exports = Object.assign(Writable, {
  WritableState,
  fromWeb: (stream, options) => require("node/stream/from_web").writableFromWeb(stream, options),
  toWeb: (stream) => require("node/stream/to_web").writableToWeb(stream),
});
