// ReadableStreamDefaultController. https://streams.spec.whatwg.org/#rs-default-controller-class
"use strict";

const { illegalConstructor } = require("support/errors");
const { defineInterface, internalSlot } = require("support/webidl");
const { SizedQueue } = require("web/streams/common");
const { ReadableController } = require("web/streams/readable_controller");

const controllers = internalSlot("ReadableStreamDefaultController");

class DefaultController extends ReadableController {
  object = controllers.create(ReadableStreamDefaultController, this);
  #queue = new SizedQueue();
  #size;

  constructor(stream, source, highWaterMark, size) {
    super(stream, source, highWaterMark);
    this.#size = size;
  }

  get queuedSize() {
    return this.#queue.totalSize;
  }

  resetQueue() {
    this.#queue.reset();
  }

  close() {
    if (!this.isOpen) return;
    this.isCloseRequested = true;
    if (this.#queue.isEmpty) this.closeStream();
  }

  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.stream.requestCount > 0) {
      this.stream.reader.requests.shift().chunk(chunk);
    } else {
      try {
        this.#queue.enqueue(chunk, this.#size(chunk));
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.pullIfNeeded();
  }

  pullFor(request) {
    if (this.#queue.isEmpty) {
      this.stream.reader.requests.push(request);
      this.pullIfNeeded();
    } else {
      const chunk = this.#queue.dequeue();
      this.handleDrain(this.#queue.isEmpty);
      request.chunk(chunk);
    }
  }
}

class ReadableStreamDefaultController {
  constructor() {
    throw illegalConstructor();
  }

  get desiredSize() {
    return controllers.of(this).desiredSize;
  }

  close() {
    controllers.of(this).expectOpen().close();
  }

  enqueue(chunk = undefined) {
    controllers.of(this).expectOpen().enqueue(chunk);
  }

  error(error = undefined) {
    controllers.of(this).error(error);
  }
}

defineInterface(ReadableStreamDefaultController, () => ({}));

module.exports = { DefaultController, ReadableStreamDefaultController };
