// WritableStreamDefaultController. https://streams.spec.whatwg.org/#ws-default-controller-class
"use strict";

const { illegalConstructor } = require("support/errors");
const { defineInterface, internalSlot } = require("support/webidl");
const { SizedQueue, resolved, resolvedWith, sizeOfOne } = require("web/streams/common");

const CLOSE = Symbol("close"); // In the queue, after the last chunk.
const controllers = internalSlot("WritableStreamDefaultController");

class WritableController {
  object = controllers.create(WritableStreamDefaultController, this);
  queue = new SizedQueue();
  stream;
  highWaterMark;
  isStarted = false;
  #sink;
  #size;
  #aborter = undefined;

  constructor(
    stream,
    { write = resolved, close = resolved, abort = resolved },
    highWaterMark,
    size,
  ) {
    this.stream = stream;
    this.highWaterMark = highWaterMark;
    this.#sink = { write, close, abort };
    this.#size = size;
  }

  start({ start }) {
    this.#updateBackpressure();
    resolvedWith(start?.(this.object)).then(
      () => {
        this.isStarted = true;
        this.#advance();
      },
      (error) => {
        this.isStarted = true;
        this.stream.dealWithRejection(error);
      },
    );
  }

  /** Few sinks ask for the signal. */
  get aborter() {
    return (this.#aborter ??= new (require("web/abort").AbortController)());
  }

  signalAbort(reason) {
    this.aborter.abort(reason);
  }

  get desiredSize() {
    return this.highWaterMark - this.queue.totalSize;
  }

  #updateBackpressure() {
    this.stream.updateBackpressure(this.desiredSize <= 0);
  }

  sizeOf(chunk) {
    try {
      return this.#size(chunk);
    } catch (error) {
      this.error(error);
      return 1;
    }
  }

  write(chunk, size) {
    try {
      this.queue.enqueue(chunk, size);
    } catch (error) {
      this.error(error);
      return;
    }
    this.#updateBackpressure();
    this.#advance();
  }

  close() {
    this.queue.enqueue(CLOSE, 0);
    this.#advance();
  }

  abort(reason) {
    const result = this.#sink.abort(reason);
    this.#forgetSink();
    return result;
  }

  error(error) {
    if (this.stream.state !== "writable") return;
    this.#forgetSink();
    this.stream.startErroring(error);
  }

  #advance() {
    const { stream, queue } = this;
    if (!this.isStarted || stream.inFlightWrite !== undefined) return;
    if (stream.state === "erroring") stream.finishErroring();
    else if (queue.isEmpty) return;
    else if (queue.peek() === CLOSE) this.#processClose();
    else this.#processWrite(queue.peek());
  }

  #processClose() {
    const { stream } = this;
    stream.inFlightClose = stream.closeRequest;
    stream.closeRequest = undefined;
    this.queue.dequeue();
    const closing = this.#sink.close();
    this.#forgetSink();
    closing.then(
      () => stream.finishClose(),
      (error) => stream.failClose(error),
    );
  }

  #processWrite(chunk) {
    const { stream } = this;
    stream.inFlightWrite = stream.writeRequests.shift();
    this.#sink.write(chunk, this.object).then(
      () => {
        stream.finishWrite();
        this.queue.dequeue();
        this.#updateBackpressure();
        this.#advance();
      },
      (error) => {
        if (stream.state === "writable") this.#forgetSink();
        stream.failWrite(error);
      },
    );
  }

  #forgetSink() {
    this.#sink = undefined;
    this.#size = sizeOfOne;
  }
}

class WritableStreamDefaultController {
  constructor() {
    throw illegalConstructor();
  }

  get signal() {
    return controllers.of(this).aborter.signal;
  }

  error(error = undefined) {
    controllers.of(this).error(error);
  }
}

defineInterface(WritableStreamDefaultController, (object) => ({
  stream: controllers.of(object).stream.object,
}));

module.exports = { WritableController, WritableStreamDefaultController };
