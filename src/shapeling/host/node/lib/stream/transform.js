// Transform and PassThrough. https://nodejs.org/api/stream.html#class-streamtransform
"use strict";

const Duplex = require("node/stream/duplex");
const { adoptMethods, inherit, lazy } = require("node/stream/side");
const { nextTick } = require("support/tools");

// The callback of a write whose output has not been read yet.
const heldWrite = Symbol("kCallback");

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  if ((options?.highWaterMark ?? options?.readableHighWaterMark) === 0) {
    // A transform that may hold no output should hold no input either.
    const writableHighWaterMark = options.writableHighWaterMark || 0;
    options = { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
  }
  Duplex.call(this, options);
  this._readableState.sync = false;
  this[heldWrite] = null;
  if (options) adoptMethods(this, options, ["transform", "flush"]);
  // A subclass's own `_final` does not take the place of flushing.
  this.on("prefinish", () => this._final !== flushAndEnd && flushAndEnd.call(this));
}
inherit(Transform, Duplex);

function flushAndEnd(callback) {
  const conclude = (error, data) => {
    if (error) {
      if (callback) callback(error);
      else this.destroy(error);
      return;
    }
    if (data !== undefined && data !== null) this.push(data);
    this.push(null);
    callback?.();
  };
  if (typeof this._flush === "function" && !this.destroyed) this._flush(conclude);
  else conclude();
}

Object.assign(Transform.prototype, {
  _final: flushAndEnd,

  _transform() {
    throw lazy.general.methodNotImplemented("_transform()");
  },

  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (error, data) => {
      if (error) {
        callback(error);
        return;
      }
      if (data !== undefined && data !== null) this.push(data);
      const hasRoom = output.length === before || output.length < output.highWaterMark;
      if (output.ended) nextTick(callback);
      else if (hasRoom || this._writableState.ended) callback();
      else this[heldWrite] = callback;
    });
  },

  _read() {
    const callback = this[heldWrite];
    this[heldWrite] = null;
    callback?.();
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}
inherit(PassThrough, Transform);

PassThrough.prototype._transform = function (chunk, encoding, callback) {
  callback(null, chunk);
};

module.exports = { PassThrough, Transform };
