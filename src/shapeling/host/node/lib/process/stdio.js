// The standard streams. Output is synchronous, and goes where the host says.
"use strict";

const binding = require("node/bindings/process");
const Writable = require("node/stream/writable");
const loop = require("support/bindings/loop");
const { defineLazy } = require("support/tools");

class OutputStream extends Writable {
  constructor(fd) {
    super({ decodeStrings: false });
    this.fd = fd;
    this._isStdio = true;
  }

  _write(chunk, encoding, callback) {
    if (typeof chunk !== "string") binding.write(this.fd, chunk);
    else if (encoding === "utf8") binding.writeText(this.fd, chunk);
    else binding.write(this.fd, require("node/buffer").Buffer.from(chunk, encoding));
    callback();
  }

  /** As in Node, the stream outlives `end` and `destroy`. */
  _destroy(error, callback) {
    callback(error);
    this._undestroy();
  }
}

function defineInputStream() {
  return class InputStream extends require("node/stream/readable") {
    #reading = null;
    #isReferenced = true;

    constructor(fd) {
      super();
      this.fd = fd;
      // A read that nobody is waiting for must not keep the program running.
      this.on("pause", () => this.#keepAlive(false));
      this.on("resume", () => this.#keepAlive(this.#isReferenced));
    }

    _read() {
      this.#reading = binding.readInputLater((error, bytes) => {
        this.#reading = null;
        if (error) this.destroy(error);
        else this.push(bytes.length > 0 ? bytes : null);
      });
      this.#keepAlive(this.#isReferenced && (!this.isPaused() || this.listenerCount("readable")));
    }

    _destroy(error, callback) {
      if (this.#reading) loop.cancel(this.#reading);
      callback(error);
    }

    ref() {
      this.#keepAlive((this.#isReferenced = true));
      return this;
    }

    unref() {
      this.#keepAlive((this.#isReferenced = false));
      return this;
    }

    #keepAlive(isWanted) {
      if (this.#reading) loop.setRef(this.#reading, isWanted);
    }
  };
}

function openOutput(fd) {
  return binding.isTerminal(fd) ? new (require("node/tty").WriteStream)(fd) : new OutputStream(fd);
}

module.exports = defineLazy(
  { OutputStream },
  {
    InputStream: defineInputStream,
    stdin() {
      const isTerminal = binding.isTerminal(0);
      return new (isTerminal ? require("node/tty").ReadStream : module.exports.InputStream)(0);
    },
    stdout: () => openOutput(1),
    stderr: () => openOutput(2),
  },
);
