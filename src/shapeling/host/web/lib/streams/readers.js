// The two readers of a ReadableStream. https://streams.spec.whatwg.org/#generic-reader-mixin
//
// A read request has `chunk(value)`, `close(lastView)` and `error(reason)`, of which one is called.
"use strict";

const { invalidArgValue, outOfRange } = require("support/errors");
const { expectView } = require("support/expect");
const { defineInterface, internalSlot, toDictionary } = require("support/webidl");
const { Status, promising, readables, toCount, wrongState } = require("web/streams/common");

const defaultReaders = internalSlot("ReadableStreamDefaultReader");
const byobReaders = internalSlot("ReadableStreamBYOBReader");

class Reader {
  requests = [];
  closed = new Status();

  constructor(stream) {
    this.stream = stream.expectUnlocked();
    stream.reader = this;
    if (stream.state === "closed") this.closed.resolve();
    if (stream.state === "errored") this.closed.reject(stream.storedError);
  }

  expectStream() {
    if (this.stream === undefined) throw wrongState("The reader is not attached to a stream");
    return this.stream;
  }

  release() {
    const { stream } = this;
    if (stream === undefined) return;
    stream.controller.release();
    this.stream = stream.reader = undefined;
    this.fail(wrongState("Reader released"));
  }

  fail(error) {
    this.closed.reject(error);
    for (const request of this.requests.splice(0)) request.error(error);
  }

  closeRequests() {
    for (const request of this.requests.splice(0)) request.close(undefined);
  }
}

class DefaultReader extends Reader {
  expose() {
    return defaultReaders.create(ReadableStreamDefaultReader, this);
  }

  read(request) {
    const stream = this.expectStream();
    stream.isDisturbed = true;
    if (stream.state === "readable") stream.controller.pullFor(request);
    else if (stream.state === "closed") request.close(undefined);
    else request.error(stream.storedError);
  }
}

class ByobReader extends Reader {
  constructor(stream) {
    if (!stream.expectUnlocked().isOfBytes) {
      throw invalidArgValue("stream", stream.object, "must be a byte stream");
    }
    super(stream);
  }

  expose() {
    return byobReaders.create(ReadableStreamBYOBReader, this);
  }

  read(view, min, request) {
    const stream = this.expectStream();
    stream.isDisturbed = true;
    if (stream.state === "errored") request.error(stream.storedError);
    else stream.controller.pullInto(view, min, request);
  }
}

/** The request of a script's `read`. */
class PromisedRead {
  constructor(resolve, reject) {
    this.resolve = resolve;
    this.error = reject;
  }

  chunk(value) {
    this.resolve({ done: false, value });
  }

  close(value) {
    this.resolve({ done: true, value });
  }
}

class ReadableStreamDefaultReader {
  constructor(stream) {
    defaultReaders.attach(this, new DefaultReader(readables.ofArgument(stream, "stream")));
  }

  read() {
    return new Promise((resolve, reject) => {
      defaultReaders.of(this).read(new PromisedRead(resolve, reject));
    });
  }

  releaseLock() {
    defaultReaders.of(this).release();
  }

  get closed() {
    return promising(() => defaultReaders.of(this).closed.promise);
  }

  cancel(reason = undefined) {
    return promising(() => defaultReaders.of(this).expectStream().cancel(reason));
  }
}

/** How many of the view's elements a read must fill. */
function toMinimum(view, options) {
  const { min = 1 } = toDictionary(options, "options");
  const count = toCount(min, "options.min");
  if (view.buffer.detached || view.byteLength === 0) {
    throw wrongState("View or Viewed ArrayBuffer is zero-length or detached");
  }
  if (count === 0) throw invalidArgValue("options.min", min, "must be greater than 0");
  if (count > (view.length ?? view.byteLength)) {
    throw outOfRange("options.min", "<= view.length", min);
  }
  return count;
}

class ReadableStreamBYOBReader {
  constructor(stream) {
    byobReaders.attach(this, new ByobReader(readables.ofArgument(stream, "stream")));
  }

  read(view, options = undefined) {
    return new Promise((resolve, reject) => {
      const reader = byobReaders.of(this);
      const min = toMinimum(expectView(view, "view"), options);
      reader.read(view, min, new PromisedRead(resolve, reject));
    });
  }

  releaseLock() {
    byobReaders.of(this).release();
  }

  get closed() {
    return promising(() => byobReaders.of(this).closed.promise);
  }

  cancel(reason = undefined) {
    return promising(() => byobReaders.of(this).expectStream().cancel(reason));
  }
}

function shown({ stream, requests, closed }, requestsName) {
  return { stream: stream?.object, [requestsName]: requests.length, close: closed.promise };
}

defineInterface(ReadableStreamDefaultReader, (it) => shown(defaultReaders.of(it), "readRequests"));
defineInterface(ReadableStreamBYOBReader, (it) => shown(byobReaders.of(it), "readIntoRequests"));

module.exports = {
  ByobReader,
  DefaultReader,
  ReadableStreamBYOBReader,
  ReadableStreamDefaultReader,
};
