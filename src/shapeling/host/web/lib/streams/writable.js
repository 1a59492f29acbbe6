// WritableStream. https://streams.spec.whatwg.org/#ws-class
"use strict";

const { invalidArgValue } = require("support/errors");
const { defineInterface } = require("support/webidl");
const { defineTransfer } = require("web/bindings/cloning");
const common = require("web/streams/common");
const { WritableController } = require("web/streams/writable_controller");
const { Writer } = require("web/streams/writer");

const { Status, Underlying, promising, writables, wrongState } = common;

/** Each request is a promise with its resolvers. */
class Writable {
  state = "writable";
  storedError = undefined;
  writer = undefined;
  controller = undefined;
  hasBackpressure = false;
  closed = new Status();
  writeRequests = [];
  closeRequest = undefined;
  abortRequest = undefined;
  inFlightWrite = undefined;
  inFlightClose = undefined;

  constructor(object = Object.create(WritableStream.prototype)) {
    this.object = writables.attach(object, this);
  }

  /** `sink` has any of `start(controller)`, `write(chunk, controller)`, `close` and `abort`. */
  control(sink, highWaterMark = 1, size = common.sizeOfOne) {
    this.controller = new WritableController(this, sink, highWaterMark, size);
    this.controller.start(sink);
    return this;
  }

  get isClosing() {
    return this.closeRequest !== undefined || this.inFlightClose !== undefined;
  }

  get hasEnded() {
    return this.state === "closed" || this.state === "errored";
  }

  expectUnlocked() {
    if (this.writer !== undefined) throw wrongState("WritableStream is locked");
    return this;
  }

  abort(reason) {
    if (!this.hasEnded) this.controller.signalAbort(reason);
    if (this.hasEnded) return Promise.resolve(); // The signal's listeners may have ended it.
    if (this.abortRequest !== undefined) return this.abortRequest.promise;
    const wasErroring = this.state === "erroring";
    const request = { ...Promise.withResolvers(), reason, wasErroring };
    this.abortRequest = request;
    if (!wasErroring) this.startErroring(reason);
    return request.promise;
  }

  close() {
    if (this.isClosing) return Promise.reject(wrongState("Failure to close WritableStream"));
    if (this.hasEnded) return Promise.reject(wrongState("WritableStream is closed"));
    const { promise } = (this.closeRequest = Promise.withResolvers());
    if (this.hasBackpressure && this.state === "writable") this.writer?.ready.resolve();
    this.controller.close();
    return promise;
  }

  updateBackpressure(hasBackpressure) {
    if (this.isClosing || this.state !== "writable") return;
    if (hasBackpressure === this.hasBackpressure) return;
    this.hasBackpressure = hasBackpressure;
    if (hasBackpressure) this.writer?.ready.reset();
    else this.writer?.ready.resolve();
  }

  dealWithRejection(error) {
    if (this.state === "writable") this.startErroring(error);
    else this.finishErroring();
  }

  startErroring(reason) {
    this.state = "erroring";
    this.storedError = reason;
    this.writer?.ready.reject(reason);
    const isBusy = this.inFlightWrite !== undefined || this.inFlightClose !== undefined;
    if (!isBusy && this.controller.isStarted) this.finishErroring();
  }

  finishErroring() {
    const { storedError, abortRequest } = this;
    this.state = "errored";
    this.abortRequest = undefined;
    this.controller.queue.reset();
    for (const request of this.writeRequests.splice(0)) request.reject(storedError);
    if (abortRequest === undefined || abortRequest.wasErroring) {
      abortRequest?.reject(storedError);
      this.#rejectClosing();
      return;
    }
    const settling = (settle) => (value) => {
      settle(value);
      this.#rejectClosing();
    };
    const aborted = settling(() => abortRequest.resolve());
    this.controller.abort(abortRequest.reason).then(aborted, settling(abortRequest.reject));
  }

  #rejectClosing() {
    this.closeRequest?.reject(this.storedError);
    this.closeRequest = undefined;
    this.writer?.closed.reject(this.storedError);
    this.closed.reject(this.storedError);
  }

  finishWrite() {
    this.inFlightWrite.resolve();
    this.inFlightWrite = undefined;
  }

  failWrite(error) {
    this.inFlightWrite.reject(error);
    this.inFlightWrite = undefined;
    this.dealWithRejection(error);
  }

  /** A close that succeeds wins over an error that came while it was in flight. */
  finishClose() {
    this.inFlightClose.resolve();
    this.abortRequest?.resolve();
    this.inFlightClose = this.abortRequest = this.storedError = undefined;
    this.state = "closed";
    this.writer?.closed.resolve();
    this.closed.resolve();
  }

  failClose(error) {
    this.inFlightClose.reject(error);
    this.abortRequest?.reject(error);
    this.inFlightClose = this.abortRequest = undefined;
    this.dealWithRejection(error);
  }
}

class WritableStream {
  constructor(sink = {}, strategy = undefined) {
    const underlying = new Underlying(sink, "sink");
    const given = common.toStrategy(strategy);
    const abort = underlying.algorithm("abort");
    const close = underlying.algorithm("close");
    const start = underlying.method("start");
    const { type } = sink;
    const write = underlying.algorithm("write");
    if (type !== undefined) throw invalidArgValue("type", type, undefined, RangeError);
    const { highWaterMark, size } = common.extractStrategy(given, 1);
    new Writable(this).control({ abort, close, start, write }, highWaterMark, size);
  }

  get locked() {
    return writables.of(this).writer !== undefined;
  }

  abort(reason = undefined) {
    return promising(() => writables.of(this).expectUnlocked().abort(reason));
  }

  close() {
    return promising(() => writables.of(this).expectUnlocked().close());
  }

  getWriter() {
    return new Writer(writables.of(this)).expose();
  }
}

defineInterface(WritableStream, (object) => {
  const { writer, state } = writables.of(object);
  return { locked: writer !== undefined, state };
});
defineTransfer(WritableStream.prototype, () => require("web/streams/transfer").ofWritable);

module.exports = { Writable, WritableStream };
