// WritableStreamDefaultWriter. https://streams.spec.whatwg.org/#default-writer-class
"use strict";

const { defineInterface, internalSlot } = require("support/webidl");
const { Status, promising, writables, wrongState } = require("web/streams/common");

const writers = internalSlot("WritableStreamDefaultWriter");

class Writer {
  ready = new Status();
  closed = new Status();

  constructor(stream) {
    this.stream = stream.expectUnlocked();
    stream.writer = this;
    const { state, storedError } = stream;
    if (state === "erroring" || state === "errored") this.ready.reject(storedError);
    else if (state === "closed" || stream.isClosing || !stream.hasBackpressure)
      this.ready.resolve();
    if (state === "closed") this.closed.resolve();
    if (state === "errored") this.closed.reject(storedError);
  }

  expose() {
    return writers.create(WritableStreamDefaultWriter, this);
  }

  expectStream() {
    if (this.stream === undefined) throw wrongState("Writer is not bound to a WritableStream");
    return this.stream;
  }

  get desiredSize() {
    const { state, controller } = this.expectStream();
    if (state === "writable") return controller.desiredSize;
    return state === "closed" ? 0 : null;
  }

  write(chunk) {
    const stream = this.expectStream();
    const size = stream.controller.sizeOf(chunk);
    if (stream !== this.stream) return Promise.reject(wrongState("Mismatched WritableStreams"));
    const { state } = stream;
    if (state !== "errored" && (stream.isClosing || state === "closed")) {
      return Promise.reject(wrongState("WritableStream is closed"));
    }
    if (state !== "writable") return Promise.reject(stream.storedError);
    const request = Promise.withResolvers();
    stream.writeRequests.push(request);
    stream.controller.write(chunk, size);
    return request.promise;
  }

  closeWithErrorPropagation() {
    const { stream } = this;
    if (stream.isClosing || stream.state === "closed") return Promise.resolve();
    return stream.state === "errored" ? Promise.reject(stream.storedError) : stream.close();
  }

  release() {
    if (this.stream === undefined) return;
    const error = wrongState("Writer has been released");
    this.ready.reject(error);
    this.closed.reject(error);
    this.stream.writer = undefined;
    this.stream = undefined;
  }
}

class WritableStreamDefaultWriter {
  constructor(stream) {
    writers.attach(this, new Writer(writables.ofArgument(stream, "stream")));
  }

  get closed() {
    return promising(() => writers.of(this).closed.promise);
  }

  get desiredSize() {
    return writers.of(this).desiredSize;
  }

  get ready() {
    return promising(() => writers.of(this).ready.promise);
  }

  abort(reason = undefined) {
    return promising(() => writers.of(this).expectStream().abort(reason));
  }

  close() {
    return promising(() => writers.of(this).expectStream().close());
  }

  releaseLock() {
    writers.of(this).release();
  }

  write(chunk = undefined) {
    return promising(() => writers.of(this).write(chunk));
  }
}

defineInterface(WritableStreamDefaultWriter, (object) => {
  const writer = writers.of(object);
  return {
    stream: writer.stream?.object,
    close: writer.closed.promise,
    ready: writer.ready.promise,
    desiredSize: writer.stream ? writer.desiredSize : null,
  };
});

module.exports = { WritableStreamDefaultWriter, Writer };
