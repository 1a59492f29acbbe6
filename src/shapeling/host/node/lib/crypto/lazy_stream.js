// Hashes, ciphers and signers are streams, but are seldom used as such. So `node:stream` is loaded,
// and an instance gets a stream's state, only when something asks for them.
"use strict";

const { defineOwn } = require("support/tools");

/** Holds the place of a prototype, until anything is looked up in it. */
function inheritLater(holder, getParent) {
  function settle() {
    const parent = getParent();
    Reflect.setPrototypeOf(holder, parent);
    return parent;
  }
  const traps = {
    get: (_, key, receiver) => Reflect.get(settle(), key, receiver),
    getPrototypeOf: settle,
    has: (_, key) => key in settle(),
    set: (_, key, value, receiver) => Reflect.set(settle(), key, value, receiver),
  };
  Object.setPrototypeOf(holder, new Proxy({}, traps));
}

const STATES = ["_readableState", "_writableState"];

/**
 * Gives `Class` its methods, and makes it a subclass of the stream that is named `base`.
 * The state in `slot` has the `options` for that stream.
 */
function defineStream(Class, base, slot, methods) {
  function start(stream) {
    for (const key of STATES) defineOwn(stream, key, undefined);
    require("node/stream")[base].call(stream, { ...slot.of(stream).options, decodeStrings: false });
    return stream;
  }
  const parent = {};
  for (const key of STATES) {
    Object.defineProperty(parent, key, {
      get() {
        return slot.has(this) ? start(this)[key] : undefined;
      },
      set(value) {
        defineOwn(this, key, value);
      },
      configurable: true,
    });
  }
  Object.setPrototypeOf(Object.assign(Class.prototype, methods), parent);
  inheritLater(parent, () => require("node/stream")[base].prototype);
}

module.exports = { defineStream };
