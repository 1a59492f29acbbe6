// Two streams, of which each reads what is written to the other.
"use strict";

const Duplex = require("node/stream/duplex");
const { nextTick } = require("support/tools");

class DuplexSide extends Duplex {
  #peer;
  #peersWrite = null; // Its callback, until this side wants more.

  static pair(options) {
    const [one, other] = [new DuplexSide(options), new DuplexSide(options)];
    one.#peer = other;
    other.#peer = one;
    return [one, other];
  }

  _read() {
    const callback = this.#peersWrite;
    this.#peersWrite = null;
    callback?.();
  }

  _write(chunk, encoding, callback) {
    if (chunk.length === 0 && !this.writableObjectMode) {
      nextTick(callback);
      return;
    }
    this.#peer.#peersWrite = callback;
    this.#peer.push(chunk);
  }

  _final(callback) {
    this.#peer.on("end", callback);
    this.#peer.push(null);
  }
}

module.exports = function duplexPair(options) {
  return DuplexSide.pair(options);
};
