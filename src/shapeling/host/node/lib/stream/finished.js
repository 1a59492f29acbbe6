// `finished` and `addAbortSignal`. https://nodejs.org/api/stream.html#streamfinishedstream-options-callback
"use strict";

const context = require("node/bindings/async_context");
const { prematureClose } = require("node/stream/errors");
const status = require("node/stream/status");
const { AbortError, invalidArgType } = require("support/errors");
const { expectBoolean, expectFunction, expectObject, expectSignal } = require("support/expect");
const { customPromisify, nextTick } = require("support/tools");

const STREAMS = ["ReadableStream", "WritableStream", "Stream"];

const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });
const whenAborted = (signal, callback) => require("web/abort").whenAborted(signal, callback);
const isWebEnd = (stream) => status.isWebReadable(stream) || status.isWebWritable(stream);

/** Works out from a Node stream's events when the sides that are asked about are done. */
class Watch {
  #stream;
  #report;
  #listeners = [];
  #readable;
  #writable;
  #hasEnded;
  #hasFinished;
  #expectsClose;

  constructor(stream, options, report) {
    const [canRead, canWrite] = [status.hasReadableSide(stream), status.hasWritableSide(stream)];
    this.#stream = stream;
    this.#report = report;
    this.#readable = options.readable ?? canRead;
    this.#writable = options.writable ?? canWrite;
    this.#hasEnded = status.hasEnded(stream, true);
    this.#hasFinished = status.hasFinished(stream);
    const isWhole = this.#readable === canRead && this.#writable === canWrite;
    this.#expectsClose = isWhole && status.willEmitClose(stream);
    this.#listenToAll(options.error !== false);
    if (status.isClosed(stream) || this.#isOverAlready()) nextTick(() => this.#closed());
  }

  stop() {
    for (const [emitter, type, listener] of this.#listeners.splice(0)) {
      emitter.removeListener(type, listener);
    }
  }

  #listen(type, listener, emitter = this.#stream) {
    emitter.on(type, listener);
    this.#listeners.push([emitter, type, listener]);
  }

  #listenToAll(wantsErrors) {
    const stream = this.#stream;
    const onClose = () => this.#closed();
    const onFinish = () => {
      this.#hasFinished = true;
      this.#sideDone(this.#readable, stream.readable, this.#hasEnded);
    };
    if (status.isRequest(stream)) {
      this.#listen("complete", onFinish);
      if (!this.#expectsClose) this.#listen("abort", onClose);
      const follow = () => this.#listen("finish", onFinish, stream.req);
      if (stream.req) follow();
      else this.#listen("request", follow);
    } else if (this.#writable && !stream._writableState) {
      // The oldest streams have no "finish".
      for (const type of ["end", "close"]) this.#listen(type, () => stream.writable || onFinish());
    }
    if (!this.#expectsClose && typeof stream.aborted === "boolean")
      this.#listen("aborted", onClose);
    this.#listen("end", () => {
      this.#hasEnded = true;
      this.#sideDone(this.#writable, stream.writable, this.#hasFinished);
    });
    this.#listen("finish", onFinish);
    if (wantsErrors) this.#listen("error", this.#report);
    this.#listen("close", onClose);
  }

  /** The arguments are about the other side. */
  #sideDone(isWatched, isOpen, isDone) {
    // A stream that sets `destroyed` itself cannot be trusted to close.
    if (this.#stream.destroyed) this.#expectsClose = false;
    if (this.#expectsClose && (!isOpen || isWatched)) return;
    if (!isWatched || isDone) this.#report();
  }

  #isOverAlready() {
    const stream = this.#stream;
    const { _readableState: reads, _writableState: writes } = stream;
    const expectsClose = this.#expectsClose;
    if (writes?.errorEmitted || reads?.errorEmitted) return !expectsClose;
    if (!this.#readable && (!expectsClose || status.isReadable(stream))) {
      const isDone = this.#hasFinished || status.isWritable(stream) === false;
      if (isDone && !writes?.pendingcb) return true;
    }
    if (!this.#writable && (!expectsClose || status.isWritable(stream))) {
      if (this.#hasEnded || status.isReadable(stream) === false) return true;
    }
    return Boolean(reads && stream.req && stream.aborted);
  }

  #closed() {
    const stream = this.#stream;
    const error = status.writeErrorOf(stream) || status.readErrorOf(stream);
    const isReadCut =
      this.#readable &&
      !this.#hasEnded &&
      status.hasReadableSide(stream) &&
      typeof stream.pause === "function" &&
      !status.hasEnded(stream, true);
    const isWriteCut = this.#writable && !this.#hasFinished && !status.hasFinished(stream);
    if (error && error !== true) this.#report(error);
    else if (isReadCut || isWriteCut) this.#report(prematureClose());
    else this.#report();
  }
}

function finished(stream, options, callback) {
  if (arguments.length === 2) [options, callback] = [{}, options];
  const { signal } = expectObject((options ??= {}), "options");
  expectFunction(callback, "callback");
  expectSignal(signal, "options.signal");
  if (!isWebEnd(stream) && !status.isNodeStream(stream)) {
    throw invalidArgType("stream", STREAMS, stream);
  }
  const stores = context.current();
  let isDue = true;
  let watch, forgetSignal;
  function report(...outcome) {
    if (!isDue) return;
    isDue = false;
    forgetSignal?.();
    if (stores === undefined) callback.apply(stream, outcome);
    else context.run(stores, callback, stream, outcome);
  }
  function cleanUp() {
    isDue = false;
    forgetSignal?.();
    watch?.stop();
  }
  function abort() {
    watch?.stop();
    report(abortError(signal));
  }
  if (isWebEnd(stream)) {
    const closed = require("web/streams/state").whenClosed(stream);
    closed.then(
      () => nextTick(report),
      (error) => nextTick(report, error),
    );
  } else {
    watch = new Watch(stream, options, report);
  }
  if (signal?.aborted) nextTick(abort);
  else if (signal) forgetSignal = whenAborted(signal, abort);
  return cleanUp;
}

function whenFinished(stream, options) {
  const cleansUp = expectBoolean(options?.cleanup ?? false, "cleanup");
  return new Promise((resolve, reject) => {
    const cleanUp = finished(stream, options, (error) => {
      if (cleansUp) cleanUp();
      if (error) reject(error);
      else resolve();
    });
  });
}
Object.defineProperty(whenFinished, "name", { value: "finished" });
finished[customPromisify] = whenFinished;

function addAbortSignal(signal, stream) {
  expectSignal(signal ?? null, "signal");
  const isNodeStream = status.isNodeStream(stream);
  if (!isNodeStream && !isWebEnd(stream)) throw invalidArgType("stream", STREAMS, stream);
  function abort() {
    if (isNodeStream) stream.destroy(abortError(signal));
    else require("web/streams/state").errorStream(stream, abortError(signal));
  }
  if (signal.aborted) abort();
  else finished(stream, whenAborted(signal, abort));
  return stream;
}

module.exports = { abortError, addAbortSignal, finished, whenAborted, whenFinished };
