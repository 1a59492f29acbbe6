// ReadableStream. https://streams.spec.whatwg.org/#rs-class
"use strict";

const { invalidArgValue } = require("support/errors");
const { expectSignal } = require("support/expect");
const { defineHidden } = require("support/tools");
const { defineInterface, toDictionary } = require("support/webidl");
const { defineTransfer } = require("web/bindings/cloning");
const common = require("web/streams/common");
const { ByobReader, DefaultReader } = require("web/streams/readers");

const { Status, Underlying, ignore, promising, readables, writables, wrongState } = common;

class Readable {
  state = "readable";
  storedError = undefined;
  isDisturbed = false;
  isOfBytes = false;
  reader = undefined;
  controller = undefined;
  closed = new Status();

  constructor(object = Object.create(ReadableStream.prototype)) {
    this.object = readables.attach(object, this);
  }

  /** `source` has any of `start(controller)`, `pull(controller)` and `cancel(reason)`. */
  control(source, highWaterMark = 1, size = common.sizeOfOne) {
    const { DefaultController } = require("web/streams/default_controller");
    this.controller = new DefaultController(this, source, highWaterMark, size);
    this.controller.start();
    return this;
  }

  controlBytes(source, highWaterMark = 0, autoAllocateChunkSize = undefined) {
    const { ByteController } = require("web/streams/byte_controller");
    this.isOfBytes = true;
    this.controller = new ByteController(this, source, highWaterMark, autoAllocateChunkSize);
    this.controller.start();
    return this;
  }

  /** How many reads are waiting. */
  get requestCount() {
    return this.reader === undefined ? 0 : this.reader.requests.length;
  }

  expectUnlocked() {
    if (this.reader !== undefined) throw wrongState("ReadableStream is locked");
    return this;
  }

  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === "closed") return Promise.resolve();
    if (this.state === "errored") return Promise.reject(this.storedError);
    this.close();
    if (this.reader instanceof ByobReader) this.reader.closeRequests();
    return this.controller.cancel(reason).then(ignore);
  }

  close() {
    this.state = "closed";
    this.closed.resolve();
    this.reader?.closed.resolve();
    if (this.reader instanceof DefaultReader) this.reader.closeRequests();
  }

  error(error) {
    this.state = "errored";
    this.storedError = error;
    this.closed.reject(error);
    this.reader?.fail(error);
  }
}

function toPipeOptions(value) {
  const options = toDictionary(value, "options");
  return {
    preventAbort: Boolean(options.preventAbort),
    preventCancel: Boolean(options.preventCancel),
    preventClose: Boolean(options.preventClose),
    signal: toSignal(options.signal),
  };
}

function toSignal(signal) {
  // Reading `aborted` refuses an object that only inherits from AbortSignal.prototype.
  void expectSignal(signal, "options.signal")?.aborted;
  return signal;
}

function pipe(source, destination, options) {
  source.expectUnlocked();
  destination.expectUnlocked();
  return require("web/streams/pipe").pipe(source, destination, options);
}

class ReadableStream {
  constructor(source = {}, strategy = undefined) {
    const underlying = new Underlying(source, "source");
    const given = common.toStrategy(strategy);
    let { autoAllocateChunkSize: chunkSize } = source;
    if (chunkSize !== undefined)
      chunkSize = common.toCount(chunkSize, "source.autoAllocateChunkSize");
    const algorithms = {
      cancel: underlying.algorithm("cancel"),
      pull: underlying.algorithm("pull"),
      start: underlying.method("start"),
    };
    const { type } = source;
    if (type === undefined) {
      const { highWaterMark, size } = common.extractStrategy(given, 1);
      new Readable(this).control(algorithms, highWaterMark, size);
      return;
    }
    if (`${type}` !== "bytes") throw invalidArgValue("source.type", type);
    if (given.size) throw invalidArgValue("strategy.size", given.size, undefined, RangeError);
    const { highWaterMark } = common.extractStrategy(given, 0);
    if (chunkSize === 0) throw invalidArgValue("source.autoAllocateChunkSize", chunkSize);
    new Readable(this).controlBytes(algorithms, highWaterMark, chunkSize);
  }

  static from(iterable) {
    return require("web/streams/iteration").fromIterable(iterable).object;
  }

  get locked() {
    return readables.of(this).reader !== undefined;
  }

  cancel(reason = undefined) {
    return promising(() => readables.of(this).expectUnlocked().cancel(reason));
  }

  getReader(options = undefined) {
    const stream = readables.of(this);
    const { mode } = toDictionary(options, "options");
    if (mode === undefined) return new DefaultReader(stream).expose();
    if (`${mode}` !== "byob") throw invalidArgValue("options.mode", mode);
    return new ByobReader(stream).expose();
  }

  pipeThrough(transform, options = undefined) {
    const stream = readables.of(this);
    const { object } = readables.ofArgument(transform?.readable, "transform.readable");
    const destination = writables.ofArgument(transform.writable, "transform.writable");
    pipe(stream, destination, toPipeOptions(options)).then(undefined, ignore);
    return object;
  }

  pipeTo(destination, options = undefined) {
    return promising(() => {
      const stream = readables.of(this);
      return pipe(stream, writables.ofArgument(destination, "destination"), toPipeOptions(options));
    });
  }

  tee() {
    const branches = require("web/streams/tee").tee(readables.of(this));
    return branches.map((branch) => branch.object);
  }

  values(options = undefined) {
    const stream = readables.of(this);
    const { preventCancel } = toDictionary(options, "options");
    return require("web/streams/iteration").iterate(stream, Boolean(preventCancel));
  }
}

defineInterface(ReadableStream, (object) => {
  const { reader, state, isOfBytes } = readables.of(object);
  return { locked: reader !== undefined, state, supportsBYOB: isOfBytes };
});
defineHidden(ReadableStream.prototype, Symbol.asyncIterator, ReadableStream.prototype.values);
defineTransfer(ReadableStream.prototype, () => require("web/streams/transfer").ofReadable);

module.exports = { Readable, ReadableStream };
