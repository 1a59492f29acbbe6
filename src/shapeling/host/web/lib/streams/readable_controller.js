// What both controllers of a ReadableStream do: start the source, pull from it and cancel it.
"use strict";

const { resolved, resolvedWith, wrongState } = require("web/streams/common");

/** A subclass has `object`, `queuedSize` and `resetQueue`. */
class ReadableController {
  stream;
  highWaterMark;
  isCloseRequested = false;
  #isStarted = false;
  #isPulling = false;
  #pullsAgain = false;
  #start;
  #pull;
  #cancel;

  constructor(stream, source, highWaterMark) {
    const { start, pull = resolved, cancel = resolved } = { __proto__: null, ...source };
    this.stream = stream;
    this.highWaterMark = highWaterMark;
    this.#start = start;
    this.#pull = pull;
    this.#cancel = cancel;
  }

  start() {
    const start = this.#start;
    this.#start = undefined;
    const started = () => {
      this.#isStarted = true;
      this.pullIfNeeded();
    };
    resolvedWith(start?.(this.object)).then(started, (error) => this.error(error));
  }

  get desiredSize() {
    const { state } = this.stream;
    if (state === "readable") return this.highWaterMark - this.queuedSize;
    return state === "closed" ? 0 : null;
  }

  get isOpen() {
    return !this.isCloseRequested && this.stream.state === "readable";
  }

  expectOpen() {
    if (!this.isOpen) throw wrongState("Controller is already closed");
    return this;
  }

  get shouldPull() {
    return this.#isStarted && this.isOpen && (this.stream.requestCount > 0 || this.desiredSize > 0);
  }

  pullIfNeeded() {
    if (!this.shouldPull) return;
    if (this.#isPulling) {
      this.#pullsAgain = true;
      return;
    }
    this.#isPulling = true;
    const pulled = () => {
      this.#isPulling = false;
      if (!this.#pullsAgain) return;
      this.#pullsAgain = false;
      this.pullIfNeeded();
    };
    this.#pull(this.object).then(pulled, (error) => this.error(error));
  }

  /** After a chunk has left the queue. */
  handleDrain(isEmpty) {
    if (isEmpty && this.isCloseRequested) this.closeStream();
    else this.pullIfNeeded();
  }

  closeStream() {
    this.#forgetSource();
    this.stream.close();
  }

  error(error) {
    if (this.stream.state !== "readable") return;
    this.resetQueue();
    this.#forgetSource();
    this.stream.error(error);
  }

  cancel(reason) {
    this.resetQueue();
    const result = this.#cancel(reason);
    this.#forgetSource();
    return result;
  }

  release() {}

  #forgetSource() {
    this.#pull = this.#cancel = undefined;
  }
}

module.exports = { ReadableController };
