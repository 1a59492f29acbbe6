// https://nodejs.org/api/stream.html#class-streamduplex
"use strict";

const Stream = require("node/stream/legacy");
const lifecycle = require("node/stream/lifecycle");
const Readable = require("node/stream/readable");
const { adoptMethods, defineAccessors, inherit } = require("node/stream/side");
const Writable = require("node/stream/writable");

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  this._events ??= {
    close: undefined,
    error: undefined,
    prefinish: undefined,
    finish: undefined,
    drain: undefined,
    data: undefined,
    end: undefined,
    readable: undefined,
  };
  this._readableState = new Readable.ReadableState(options, this, true);
  this._writableState = new Writable.WritableState(options, this, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options) {
    if (options.readable === false) {
      Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
    }
    if (options.writable === false) {
      Object.assign(this._writableState, {
        writable: false,
        ending: true,
        ended: true,
        finished: true,
      });
    }
    adoptMethods(this, options, ["read", "write", "writev", "destroy", "final", "construct"]);
  }
  Stream.call(this, options);
  lifecycle.start(this, options);
}
inherit(Duplex, Readable);

for (const name of Object.getOwnPropertyNames(Writable.prototype)) {
  if (name === "destroy" || !(name in Readable.prototype)) {
    const member = Object.getOwnPropertyDescriptor(Writable.prototype, name);
    Object.defineProperty(Duplex.prototype, name, member);
  }
}

defineAccessors(Duplex.prototype, {
  get destroyed() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  set destroyed(value) {
    if (!this._readableState || !this._writableState) return;
    this._readableState.destroyed = this._writableState.destroyed = Boolean(value);
  },
});

module.exports = Object.assign(Duplex, {
  from: (body) => require("node/stream/duplex_from").duplexFrom(body, "body"),
  fromWeb: (pair, options) => require("node/stream/from_web").duplexFromWeb(pair, options),
  toWeb: (duplex, options) => require("node/stream/to_web").duplexToWeb(duplex, options),
});
