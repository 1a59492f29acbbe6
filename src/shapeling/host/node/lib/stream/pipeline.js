// https://nodejs.org/api/stream.html#streampipelinesource-transforms-destination-callback
"use strict";

const errors = require("node/stream/errors");
const { abortError, finished, whenAborted } = require("node/stream/finished");
const status = require("node/stream/status");
const { destroy } = require("node/stream/teardown");
const { invalidArgType, invalidReturnValue, missingArgs } = require("support/errors");
const { expectFunction, expectSignal } = require("support/expect");
const { customPromisify, nextTick } = require("support/tools");

const SOURCES = ["Readable", "Iterable", "AsyncIterable", "ReadableStream", "TransformStream"];

const isPremature = (error) => error?.code === "ERR_STREAM_PREMATURE_CLOSE";
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === "function";
const outputOf = (stage) => (status.isWebTransform(stage) ? stage.readable : stage);
const toDuplex = (stage) => require("node/stream/duplex").from(stage);

function asIterable(source) {
  if (status.isIterable(source)) return source;
  if (status.hasReadableSide(source)) {
    return (async function* () {
      yield* require("node/stream/iterate").iterate(source);
    })();
  }
  throw invalidArgType("val", SOURCES.slice(0, 3), source);
}

async function copyToNode(source, destination, endsIt) {
  let failure, wake;
  const onDrain = () => wake?.();
  async function pause() {
    if (!failure) await new Promise((resolve) => (wake = resolve));
    if (failure) throw failure;
  }
  destination.on("drain", onDrain);
  const cleanUp = finished(destination, { readable: false }, (error) => {
    failure = error;
    wake?.();
  });
  try {
    if (destination.writableNeedDrain) await pause();
    for await (const chunk of source) {
      if (!destination.write(chunk)) await pause();
    }
    if (endsIt) {
      destination.end();
      await pause();
    }
  } catch (error) {
    throw errors.combined(error, failure);
  } finally {
    cleanUp();
    destination.off("drain", onDrain);
  }
}

async function copyToWeb(source, destination, endsIt) {
  const writer = destination.getWriter();
  try {
    for await (const chunk of source) {
      await writer.ready;
      writer.write(chunk).catch(() => {}); // `ready` rejects too.
    }
    await writer.ready;
    if (endsIt) await writer.close();
  } catch (error) {
    await writer.abort(error);
    throw error;
  }
}

class Pipeline {
  #callback;
  #pending = 0; // How many things have yet to be done.
  #error;
  #value;
  #stoppers = [];
  // What takes our listeners off a last stream that can still be read.
  #releasers = [];
  #controller = null;
  #isStopping = false;
  #forgetSignal;

  constructor(callback, signal) {
    this.#callback = callback;
    const abort = () => this.#note(abortError(signal));
    if (signal?.aborted) nextTick(abort);
    else if (signal) this.#forgetSignal = whenAborted(signal, abort);
  }

  /** Returns the last stream. */
  connect(stages, endsLast) {
    let output;
    stages.forEach((stage, index) => {
      const isLast = index === stages.length - 1;
      const endsIt = !isLast || endsLast;
      if (status.isNodeStream(stage)) this.#supervise(stage, index > 0, isLast, endsIt);
      if (index === 0) output = this.#open(stage);
      else if (typeof stage === "function") output = this.#apply(stage, output, index, isLast);
      else output = this.#feed(outputOf(output), stage, isLast, endsIt);
    });
    return output;
  }

  get #signal() {
    this.#controller ??= new (require("web").AbortController)();
    if (this.#isStopping) this.#controller.abort();
    return this.#controller.signal;
  }

  /** Returns what to call when it is done. */
  #expectOne() {
    this.#pending++;
    return (error) => this.#note(error, --this.#pending === 0);
  }

  #expectPromise(promise) {
    const done = this.#expectOne();
    promise.then(() => done(), done);
  }

  #note(error, isLast = false) {
    // A premature close or an abort is more often an effect than the cause.
    const known = this.#error;
    if (
      error &&
      (!known || isPremature(known) || (known.name === "AbortError" && !isPremature(error)))
    ) {
      this.#error = error;
    }
    if (!this.#error && !isLast) return;
    for (const stop of this.#stoppers.splice(0)) stop(this.#error);
    this.#forgetSignal?.();
    this.#isStopping = true;
    this.#controller?.abort();
    if (!isLast) return;
    if (!this.#error) for (const release of this.#releasers) release();
    nextTick(this.#callback, this.#error, this.#value);
  }

  #supervise(stream, isWritten, isLast, endsIt) {
    const releasers = isLast && status.isReadable(stream) ? this.#releasers : [];
    if (endsIt)
      releasers.push(this.#stopOnFailure(stream, { readable: !isLast, writable: isWritten }));
    const onError = (error) => {
      if (error && error.name !== "AbortError" && !isPremature(error)) this.#note(error);
    };
    stream.on("error", onError);
    releasers.push(() => stream.removeListener("error", onError));
  }

  #stopOnFailure(stream, sides) {
    let isDone = false;
    stream.on("close", () => (isDone = true));
    this.#stoppers.push((error) => isDone || destroy(stream, error || errors.destroyed("pipe")));
    return finished(stream, sides, (error) => (isDone = !error));
  }

  #open(source) {
    if (typeof source !== "function") {
      const isUsable =
        status.isIterable(source) ||
        status.hasReadableSide(source) ||
        status.isWebTransform(source);
      return isUsable ? source : toDuplex(source);
    }
    const output = source({ signal: this.#signal });
    if (status.isIterable(output)) return output;
    throw invalidReturnValue("Iterable, AsyncIterable or Stream", "source", output);
  }

  #apply(fn, input, index, isLast) {
    const output = fn(asIterable(outputOf(input)), { signal: this.#signal });
    if (isLast) return this.#drain(output);
    if (isAsyncIterable(output)) return output;
    throw invalidReturnValue("AsyncIterable", `transform[${index - 1}]`, output);
  }

  /** A stream for what the last function has returned. */
  #drain(result) {
    const stream = new (require("node/stream/transform").PassThrough)({ objectMode: true });
    const then = result?.then;
    if (typeof then === "function") {
      const done = this.#expectOne();
      const succeed = (value) => {
        this.#value = value;
        stream.end(value ?? undefined);
        done();
      };
      then.call(result, succeed, (error) => {
        stream.destroy(error);
        done(error);
      });
    } else if (isAsyncIterable(outputOf(result))) {
      this.#expectPromise(copyToNode(outputOf(result), stream, true));
    } else {
      throw invalidReturnValue("AsyncIterable or Promise", "destination", result);
    }
    this.#releasers.push(finished(stream, { readable: false }, (error) => this.#note(error)));
    this.#stoppers.push((error) => error && stream.destroy(error));
    return stream;
  }

  #feed(source, stage, isLast, endsIt) {
    if (!status.isNodeStream(stage) && !status.isWebStream(stage)) {
      const duplex = toDuplex(stage);
      this.#supervise(duplex, true, isLast, endsIt);
      return this.#feed(source, duplex, isLast, endsIt);
    }
    const isNodeSource = status.hasReadableSide(source);
    if (!isNodeSource && !status.isIterable(source)) throw invalidArgType("val", SOURCES, source);
    if (status.isWebStream(stage)) {
      const destination = status.isWebTransform(stage) ? stage.writable : stage;
      this.#expectPromise(copyToWeb(asIterable(source), destination, endsIt));
    } else if (isNodeSource) {
      const release = this.#pipe(source, stage, endsIt);
      if (isLast && status.isReadable(stage)) this.#releasers.push(release);
    } else {
      this.#expectPromise(copyToNode(source, stage, endsIt));
    }
    return stage;
  }

  #pipe(source, destination, endsIt) {
    let isEnded = false;
    destination.on("close", () => isEnded || this.#note(errors.prematureClose()));
    // `pipe` itself would never end the standard output.
    source.pipe(destination, { end: false });
    function end() {
      isEnded = true;
      if (endsIt) destination.end();
    }
    if (status.hasEnded(source)) nextTick(end);
    else source.once("end", end);
    const sourceDone = this.#expectOne();
    finished(source, { readable: true, writable: false }, (error) => {
      const side = source._readableState;
      // Some streams close before all that they hold has been read, and yet do end.
      if (isPremature(error) && side?.ended && !side.errored && !side.errorEmitted) {
        source.once("end", sourceDone).once("error", sourceDone);
      } else {
        sourceDone(error);
      }
    });
    const destinationDone = endsIt ? this.#expectOne() : (error) => error && this.#note(error);
    return finished(destination, { readable: false, writable: true }, destinationDone);
  }
}

function connect(stages, callback, { signal, end } = {}) {
  if (stages.length === 1 && Array.isArray(stages[0])) [stages] = stages;
  if (stages.length < 2) throw missingArgs("streams");
  expectSignal(signal, "options.signal");
  const isGone = (stage) => status.isNodeStream(stage) && (stage.closed || stage.destroyed);
  if (stages.slice(1).some(isGone)) throw errors.unableToPipe();
  return new Pipeline(callback, signal).connect(stages, end !== false);
}

function pipeline(...stages) {
  const callback = expectFunction(stages.pop(), "streams[stream.length - 1]");
  return connect(stages, callback);
}

function whenPiped(...stages) {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const isStage =
      status.isNodeStream(last) || status.isIterable(last) || status.isWebStream(last);
    const options =
      typeof last === "object" && last !== null && !isStage ? stages.pop() : undefined;
    connect(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
  });
}
Object.defineProperty(whenPiped, "name", { value: "pipeline" });
pipeline[customPromisify] = whenPiped;

module.exports = { pipeline, whenPiped };
