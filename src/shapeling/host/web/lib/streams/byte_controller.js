// ReadableByteStreamController and ReadableStreamBYOBRequest.
// https://streams.spec.whatwg.org/#rbs-controller-class
"use strict";

const { illegalConstructor, invalidArgValue } = require("support/errors");
const { expectView } = require("support/expect");
const { defineInterface, internalSlot } = require("support/webidl");
const { toCount, wrongState } = require("web/streams/common");
const { PullInto, takeBytes, transfer } = require("web/streams/pull_into");
const { ReadableController } = require("web/streams/readable_controller");
const { DefaultReader } = require("web/streams/readers");

const controllers = internalSlot("ReadableByteStreamController");
const requests = internalSlot("ReadableStreamBYOBRequest");

const doesNotFit = (name, value) => invalidArgValue(name, value, undefined, RangeError);

class ByteController extends ReadableController {
  object = controllers.create(ReadableByteStreamController, this);
  queuedSize = 0;
  #queue = []; // Of Uint8Arrays.
  #pullIntos = [];
  #request = null;
  #autoAllocateChunkSize;

  constructor(stream, source, highWaterMark, autoAllocateChunkSize) {
    super(stream, source, highWaterMark);
    this.#autoAllocateChunkSize = autoAllocateChunkSize;
  }

  /** The record of `byobRequest`, or null. */
  get request() {
    if (this.#request === null && this.#pullIntos.length > 0) {
      this.#request = { controller: this, view: this.#pullIntos[0].unfilled };
      this.#request.object = requests.create(ReadableStreamBYOBRequest, this.#request);
    }
    return this.#request;
  }

  #invalidateRequest() {
    if (this.#request === null) return;
    this.#request.controller = this.#request.view = null;
    this.#request = null;
  }

  resetQueue() {
    this.#invalidateRequest();
    this.#pullIntos = [];
    this.#queue = [];
    this.queuedSize = 0;
  }

  release() {
    if (this.#pullIntos.length === 0) return;
    this.#pullIntos.length = 1;
    this.#pullIntos[0].readerType = "none";
  }

  close() {
    if (!this.isOpen) return;
    if (this.queuedSize > 0) {
      this.isCloseRequested = true;
    } else if (this.#pullIntos[0]?.remainder > 0) {
      const error = wrongState("Partial read");
      this.error(error);
      throw error;
    } else {
      this.closeStream();
    }
  }

  enqueue(chunk) {
    if (!this.isOpen) return;
    const bytes = takeBytes(chunk);
    const [first] = this.#pullIntos;
    if (first !== undefined) {
      if (first.buffer.detached) throw wrongState("Destination ArrayBuffer is detached");
      this.#invalidateRequest();
      first.buffer = transfer(first.buffer);
      if (first.readerType === "none") this.#salvage(first);
    }
    const { reader } = this.stream;
    if (reader instanceof DefaultReader) {
      while (reader.requests.length > 0 && this.queuedSize > 0) {
        this.#answerFromQueue(reader.requests.shift());
      }
      if (reader.requests.length === 0) {
        this.#addToQueue(bytes);
      } else {
        this.#pullIntos.shift();
        reader.requests.shift().chunk(bytes);
      }
    } else {
      this.#addToQueue(bytes);
      if (reader !== undefined) this.#commit(this.#fillPullIntos());
    }
    this.pullIfNeeded();
  }

  #addToQueue(bytes) {
    this.#queue.push(bytes);
    this.queuedSize += bytes.length;
  }

  /** What was read for a reader that has been released goes to the next one. */
  #salvage(pullInto) {
    if (pullInto.bytesFilled > 0) this.#addToQueue(pullInto.takeLast(pullInto.bytesFilled));
    this.#pullIntos.shift();
  }

  #answerFromQueue(request) {
    const bytes = this.#queue.shift();
    this.queuedSize -= bytes.length;
    this.handleDrain(this.queuedSize === 0);
    request.chunk(bytes);
  }

  pullFor(request) {
    if (this.queuedSize > 0) {
      this.#answerFromQueue(request);
      return;
    }
    if (this.#autoAllocateChunkSize !== undefined) {
      try {
        const view = new Uint8Array(this.#autoAllocateChunkSize);
        this.#pullIntos.push(new PullInto(view, 1, "default"));
      } catch (error) {
        request.error(error);
        return;
      }
    }
    this.stream.reader.requests.push(request);
    this.pullIfNeeded();
  }

  pullInto(view, min, request) {
    let pullInto;
    try {
      pullInto = new PullInto(view, min, "byob");
    } catch (error) {
      request.error(error);
      return;
    }
    const isFirst = this.#pullIntos.length === 0;
    if (isFirst && this.#answerAtOnce(pullInto, request)) return;
    this.#pullIntos.push(pullInto);
    this.stream.reader.requests.push(request);
    if (isFirst) this.pullIfNeeded();
  }

  /** Whether there was no need to wait for the source. */
  #answerAtOnce(pullInto, request) {
    if (this.stream.state === "closed") {
      request.close(pullInto.toView());
    } else if (this.queuedSize > 0 && this.#fill(pullInto)) {
      const filled = pullInto.toView();
      this.handleDrain(this.queuedSize === 0);
      request.chunk(filled);
    } else if (this.isCloseRequested) {
      const error = wrongState("Partial read");
      this.error(error);
      request.error(error);
    } else {
      return false;
    }
    return true;
  }

  /** Moves bytes from the queue. Returns whether there are enough for the read. */
  #fill(pullInto) {
    const most = Math.min(pullInto.bytesFilled + this.queuedSize, pullInto.byteLength);
    const aligned = most - (most % pullInto.elementSize);
    const isReady = aligned >= pullInto.minimumFill;
    const goal = isReady ? aligned : most;
    while (pullInto.bytesFilled < goal) {
      const [head] = this.#queue;
      const count = Math.min(goal - pullInto.bytesFilled, head.length);
      pullInto.unfilled.set(head.subarray(0, count));
      if (count === head.length) this.#queue.shift();
      else this.#queue[0] = head.subarray(count);
      this.queuedSize -= count;
      pullInto.bytesFilled += count;
    }
    return isReady;
  }

  #fillPullIntos() {
    const filled = [];
    while (this.#pullIntos.length > 0 && this.queuedSize > 0) {
      if (this.#fill(this.#pullIntos[0])) filled.push(this.#pullIntos.shift());
    }
    return filled;
  }

  /** Answering a read may run a script, so this comes after all the bookkeeping. */
  #commit(pullIntos) {
    for (const pullInto of pullIntos) {
      const request = this.stream.reader?.requests.shift();
      if (this.stream.state === "closed") request?.close(pullInto.toView());
      else request?.chunk(pullInto.toView());
    }
  }

  respond(bytesWritten) {
    const [first] = this.#pullIntos;
    this.#expectProgress(bytesWritten, "bytesWritten");
    if (first.bytesFilled + bytesWritten > first.byteLength) {
      throw doesNotFit("bytesWritten", bytesWritten);
    }
    this.#acceptResponse(first.buffer, bytesWritten);
  }

  respondWithNewView(view) {
    const [first] = this.#pullIntos;
    const { buffer, byteOffset, byteLength } = view;
    this.#expectProgress(byteLength, "view.byteLength");
    const isInPlace =
      byteOffset === first.byteOffset + first.bytesFilled &&
      buffer.byteLength === first.bufferByteLength &&
      first.bytesFilled + byteLength <= first.byteLength;
    if (!isInPlace) throw doesNotFit("view", view);
    this.#acceptResponse(buffer, byteLength);
  }

  /** There must be some bytes while the stream is open, and none after. */
  #expectProgress(count, name) {
    if ((count === 0) !== (this.stream.state === "closed")) throw invalidArgValue(name, count);
  }

  #acceptResponse(buffer, bytesWritten) {
    const [first] = this.#pullIntos;
    first.buffer = transfer(buffer);
    first.bytesFilled += bytesWritten;
    this.#invalidateRequest();
    if (this.stream.state === "closed") {
      if (first.readerType === "none") this.#pullIntos.shift();
      this.#commit(this.#pullIntos.splice(0, this.stream.requestCount));
    } else if (first.readerType === "none") {
      this.#salvage(first);
      this.#commit(this.#fillPullIntos());
    } else if (first.bytesFilled >= first.minimumFill) {
      this.#pullIntos.shift();
      if (first.remainder > 0) this.#addToQueue(first.takeLast(first.remainder));
      this.#commit([first, ...this.#fillPullIntos()]);
    }
    this.pullIfNeeded();
  }
}

class ReadableByteStreamController {
  constructor() {
    throw illegalConstructor();
  }

  get byobRequest() {
    return controllers.of(this).request?.object ?? null;
  }

  get desiredSize() {
    return controllers.of(this).desiredSize;
  }

  close() {
    controllers.of(this).expectOpen().close();
  }

  enqueue(chunk) {
    const controller = controllers.of(this);
    if (expectView(chunk).buffer.detached || chunk.byteLength === 0) {
      throw wrongState("chunk ArrayBuffer is zero-length or detached");
    }
    controller.expectOpen().enqueue(chunk);
  }

  error(error = undefined) {
    controllers.of(this).error(error);
  }
}

/** The controller of a request that may still be answered with this view. */
function controllerFor(request, view) {
  if (request.controller === null) throw wrongState("This BYOB request has been invalidated");
  if (view.buffer.detached) throw wrongState("Viewed ArrayBuffer is detached");
  return request.controller;
}

class ReadableStreamBYOBRequest {
  constructor() {
    throw illegalConstructor();
  }

  get view() {
    return requests.of(this).view;
  }

  respond(bytesWritten) {
    const request = requests.of(this);
    const count = toCount(bytesWritten, "bytesWritten");
    controllerFor(request, request.view).respond(count);
  }

  respondWithNewView(view) {
    controllerFor(requests.of(this), expectView(view, "view")).respondWithNewView(view);
  }
}

defineInterface(ReadableByteStreamController, () => ({}));
defineInterface(ReadableStreamBYOBRequest, (object) => {
  const { view, controller } = requests.of(object);
  return { view, controller: controller?.object };
});

module.exports = { ByteController, ReadableByteStreamController, ReadableStreamBYOBRequest };
