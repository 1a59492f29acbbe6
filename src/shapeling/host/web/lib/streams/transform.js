// TransformStream and its controller. https://streams.spec.whatwg.org/#ts-class
"use strict";

const { illegalConstructor, invalidArgValue } = require("support/errors");
const { defineInterface, internalSlot } = require("support/webidl");
const { defineTransfer } = require("web/bindings/cloning");
const common = require("web/streams/common");
const { Readable } = require("web/streams/readable");
const { Writable } = require("web/streams/writable");

const { Underlying, extractStrategy, promising, resolved, toStrategy, wrongState } = common;

const transforms = internalSlot("TransformStream");
const controllers = internalSlot("TransformStreamDefaultController");

/** The record of both a stream and its controller. */
class Transform {
  controller = controllers.create(TransformStreamDefaultController, this);
  hasBackpressure = true;
  #relief = Promise.withResolvers(); // Resolved when the backpressure ends.
  #finish = undefined; // Of whichever came first: the close, the abort or the cancel.
  #transformer;

  /** `transformer` has any of `start`, `transform`, `flush` and `cancel`, as a script's would. */
  constructor(transformer, writing = { highWaterMark: 1 }, reading = { highWaterMark: 0 }) {
    const { flush = resolved, cancel = resolved } = transformer;
    const transform = transformer.transform ?? ((chunk) => promising(() => this.enqueue(chunk)));
    this.#transformer = { transform, flush, cancel };
    this.started = Promise.withResolvers();
    const start = () => this.started.promise;
    const sink = {
      start,
      write: (chunk) => this.#write(chunk),
      close: () => this.#close(),
      abort: (reason) => this.#abort(reason),
    };
    const source = { start, pull: () => this.#pull(), cancel: (reason) => this.#cancel(reason) };
    this.writable = new Writable().control(sink, writing.highWaterMark, writing.size);
    this.readable = new Readable().control(source, reading.highWaterMark, reading.size);
  }

  enqueue(chunk) {
    const { controller } = this.readable;
    if (!controller.isOpen) throw wrongState("Unable to enqueue");
    try {
      controller.enqueue(chunk);
    } catch (error) {
      this.#errorWritable(error);
      throw this.readable.storedError;
    }
    if (!controller.shouldPull) this.#setBackpressure(true);
  }

  error(error) {
    this.readable.controller.error(error);
    this.#errorWritable(error);
  }

  terminate() {
    this.readable.controller.close();
    this.#errorWritable(wrongState("TransformStream has been terminated"));
  }

  #errorWritable(error) {
    this.#forgetTransformer();
    this.writable.controller.error(error);
    this.#setBackpressure(false);
  }

  /** A write may still come while a cancel is under way. It fails once that is over. */
  #forgetTransformer() {
    const transform = async () => {
      await this.#finish;
      throw this.writable.storedError;
    };
    this.#transformer = { transform, flush: resolved, cancel: resolved };
  }

  #setBackpressure(hasBackpressure) {
    if (hasBackpressure === this.hasBackpressure) return;
    this.hasBackpressure = hasBackpressure;
    this.#relief.resolve();
    this.#relief = Promise.withResolvers();
  }

  #pull() {
    this.#setBackpressure(false);
    return this.#relief.promise;
  }

  #write(chunk) {
    if (!this.hasBackpressure) return this.#transform(chunk);
    return this.#relief.promise.then(() => {
      if (this.writable.state === "erroring") throw this.writable.storedError;
      return this.#transform(chunk);
    });
  }

  #transform(chunk) {
    return this.#transformer.transform(chunk, this.controller).then(undefined, (error) => {
      this.error(error);
      throw error;
    });
  }

  #close() {
    const { controller } = this.readable;
    return this.#end(() => this.#transformer.flush(this.controller), this.readable, {
      succeed: () => controller.close(),
      fail: (error) => controller.error(error),
    });
  }

  #abort(reason) {
    const fail = (error) => this.readable.controller.error(error);
    return this.#end(() => this.#transformer.cancel(reason), this.readable, {
      succeed: () => fail(reason),
      fail,
    });
  }

  #cancel(reason) {
    const fail = (error) => this.#errorWritable(error);
    return this.#end(() => this.#transformer.cancel(reason), this.writable, {
      succeed: () => fail(reason),
      fail,
    });
  }

  /** One side has ended. After the transformer's last word, the other side is told. */
  #end(lastWord, otherSide, { succeed, fail }) {
    if (this.#finish !== undefined) return this.#finish;
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#finish = promise;
    const result = lastWord();
    this.#forgetTransformer();
    result.then(
      () => {
        if (otherSide.state === "errored") return reject(otherSide.storedError);
        succeed();
        return resolve();
      },
      (error) => {
        fail(error);
        reject(error);
      },
    );
    return promise;
  }
}

function refuseType(transformer, key) {
  const type = transformer[key];
  if (type !== undefined) throw invalidArgValue(`transformer.${key}`, type, undefined, RangeError);
}

class TransformStream {
  constructor(transformer = {}, writableStrategy = undefined, readableStrategy = undefined) {
    const underlying = new Underlying(transformer, "transformer");
    const writing = toStrategy(writableStrategy, "writableStrategy");
    const reading = toStrategy(readableStrategy, "readableStrategy");
    const cancel = underlying.algorithm("cancel");
    const flush = underlying.algorithm("flush");
    refuseType(transformer, "readableType");
    const start = underlying.method("start");
    const transform = underlying.algorithm("transform");
    refuseType(transformer, "writableType");
    // What a script's `cancel` does to the stream must count even before the sides have started.
    const slowCancel = cancel && ((reason) => common.resolvedWith(cancel(reason)));
    const algorithms = { cancel: slowCancel, flush, transform };
    const stream = new Transform(
      algorithms,
      extractStrategy(writing, 1),
      extractStrategy(reading, 0),
    );
    stream.object = transforms.attach(this, stream);
    stream.started.resolve(start?.(stream.controller));
  }

  get readable() {
    return transforms.of(this).readable.object;
  }

  get writable() {
    return transforms.of(this).writable.object;
  }
}

class TransformStreamDefaultController {
  constructor() {
    throw illegalConstructor();
  }

  get desiredSize() {
    return controllers.of(this).readable.controller.desiredSize;
  }

  enqueue(chunk = undefined) {
    controllers.of(this).enqueue(chunk);
  }

  error(reason = undefined) {
    controllers.of(this).error(reason);
  }

  terminate() {
    controllers.of(this).terminate();
  }
}

defineInterface(TransformStream, (object) => {
  const { readable, writable, hasBackpressure } = transforms.of(object);
  return { readable: readable.object, writable: writable.object, backpressure: hasBackpressure };
});
defineInterface(TransformStreamDefaultController, (object) => ({
  stream: controllers.of(object).object,
}));
defineTransfer(TransformStream.prototype, () => require("web/streams/transfer").ofTransform);

/**
 * The two sides of a transform of the host's own. `transform(chunk, emit)` and `flush(emit)` may
 * throw or return a promise, and `emit` drops what is empty.
 */
function createTransform(transform, flush) {
  const emit = (output) => output.length > 0 && stream.enqueue(output);
  const stream = new Transform({
    transform: (chunk) => promising(() => transform(chunk, emit)),
    flush: () => promising(() => flush(emit)),
  });
  stream.started.resolve();
  return { readable: stream.readable.object, writable: stream.writable.object };
}

module.exports = { TransformStream, TransformStreamDefaultController, createTransform, transforms };
