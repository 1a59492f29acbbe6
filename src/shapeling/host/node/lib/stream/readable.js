// https://nodejs.org/api/stream.html#class-streamreadable
"use strict";

const Stream = require("node/stream/legacy");
const lifecycle = require("node/stream/lifecycle");
const ReadableState = require("node/stream/readable_state");
const { adoptMethods, defineAccessors, inherit, lazy } = require("node/stream/side");
const { defineHidden, nextTick } = require("support/tools");

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  this._events ??= {
    close: undefined,
    error: undefined,
    data: undefined,
    end: undefined,
    readable: undefined,
  };
  this._readableState = new ReadableState(options, this, false);
  if (options) adoptMethods(this, options, ["read", "destroy", "construct"]);
  Stream.call(this, options);
  lifecycle.start(this, options);
}
inherit(Readable, Stream);

const { prototype } = Readable;
const base = Stream.prototype;

Object.assign(prototype, lifecycle.methods, {
  push(chunk, encoding) {
    return this._readableState.receive(chunk, encoding, false);
  },

  unshift(chunk, encoding) {
    return this._readableState.receive(chunk, encoding, true);
  },

  read(size) {
    if (size === undefined) return this._readableState.read(NaN);
    return this._readableState.read(Number.isInteger(size) ? size : Number.parseInt(size, 10));
  },

  _read() {
    throw lazy.general.methodNotImplemented("_read()");
  },

  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },

  resume() {
    this._readableState.resume();
    return this;
  },

  pause() {
    this._readableState.pause();
    return this;
  },

  on(type, listener) {
    const result = base.on.call(this, type, listener);
    const state = this._readableState;
    if (type === "data") {
      state.readableListening = this.listenerCount("readable") > 0;
      if (state.flowing !== false) this.resume();
    } else if (type === "readable") {
      state.listenForReadable();
    }
    return result;
  },

  removeListener(type, listener) {
    const result = base.removeListener.call(this, type, listener);
    if (type === "readable") nextTick(() => this._readableState.reviewListeners());
    return result;
  },

  removeAllListeners(...args) {
    const result = base.removeAllListeners.apply(this, args);
    if (args[0] === "readable" || args[0] === undefined) {
      nextTick(() => this._readableState.reviewListeners());
    }
    return result;
  },

  pipe(destination, options) {
    return require("node/stream/pipe").pipe(this, destination, options);
  },

  unpipe(destination) {
    return require("node/stream/pipe").unpipe(this, destination);
  },

  wrap(old) {
    return require("node/stream/from").wrap(this, old);
  },

  iterator(options) {
    if (options !== undefined) require("support/expect").expectObject(options, "options");
    return require("node/stream/iterate").iterate(this, options);
  },

  [Symbol.asyncIterator]() {
    return require("node/stream/iterate").iterate(this);
  },

  [Symbol.asyncDispose]() {
    return lifecycle.dispose(this, this.readableEnded);
  },

  compose(stream, options) {
    return require("node/stream/compose").composeWith(this, stream, options);
  },
});
prototype.addListener = prototype.on;
prototype.off = prototype.removeListener;

for (const name of "drop filter flatMap map take every forEach reduce toArray some find".split(
  " ",
)) {
  const { [name]: method } = {
    [name](first, ...others) {
      return require("node/stream/operators")[name](this, first, ...others);
    },
  };
  defineHidden(prototype, name, method);
}

defineAccessors(prototype, {
  get closed() {
    return this._readableState?.closed ?? false;
  },
  get destroyed() {
    return this._readableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._readableState) this._readableState.destroyed = Boolean(value);
  },
  get errored() {
    return this._readableState?.errored ?? null;
  },
  get readable() {
    const state = this._readableState;
    if (!state || state.readable === false) return false;
    return !(state.destroyed || state.errorEmitted || state.endEmitted);
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const { readable, destroyed, errored, endEmitted } = this._readableState;
    return readable !== false && Boolean(destroyed || errored) && !endEmitted;
  },
  get readableBuffer() {
    return this._readableState?.buffer;
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
});

module.exports = Object.assign(Readable, {
  ReadableState,
  // Not an arrow function, since some call it with `new`.
  from: function (iterable, options) {
    return require("node/stream/from").from(Readable, iterable, options);
  },
  fromWeb: (stream, options) => require("node/stream/from_web").readableFromWeb(stream, options),
  toWeb: (stream, options) => require("node/stream/to_web").readableToWeb(stream, options),
  wrap(old, options) {
    return new Readable({
      objectMode: old.readableObjectMode ?? old.objectMode ?? true,
      ...options,
      destroy(error, callback) {
        require("node/stream/teardown").destroy(old, error);
        callback(error);
      },
    }).wrap(old);
  },
});
