// Pipes a ReadableStream to a WritableStream.
// https://streams.spec.whatwg.org/#readable-stream-pipe-to
"use strict";

const { ignore, resolved, wrongState } = require("web/streams/common");
const { DefaultReader } = require("web/streams/readers");
const { Writer } = require("web/streams/writer");

class Pipe {
  outcome = Promise.withResolvers();
  #isShuttingDown = false;
  #lastWrite = resolved(); // It never rejects.
  #forgetSignal = undefined;

  constructor(source, destination, options) {
    this.source = source;
    this.destination = destination;
    this.options = options;
    this.reader = new DefaultReader(source);
    this.writer = new Writer(destination);
    source.isDisturbed = true;
  }

  start() {
    const { signal } = this.options;
    if (signal?.aborted) {
      this.#abort();
      return;
    }
    if (signal) this.#forgetSignal = require("web/abort").whenAborted(signal, () => this.#abort());
    this.#watchBothEnds();
    this.#pump();
  }

  /** Where more than one end has come already, this order decides. */
  #watchBothEnds() {
    const { source, destination } = this;
    if (source.state === "errored") this.#sourceFailed(source.storedError);
    if (destination.state === "errored") this.#destinationFailed(destination.storedError);
    if (source.state === "closed") this.#sourceClosed();
    if (destination.isClosing || destination.state === "closed") {
      this.#destinationFailed(wrongState("Destination WritableStream is closed"));
    }
    this.reader.closed.promise.then(
      () => this.#sourceClosed(),
      (error) => this.#sourceFailed(error),
    );
    this.writer.closed.promise.then(undefined, (error) => this.#destinationFailed(error));
  }

  #pump() {
    if (this.#isShuttingDown) return;
    this.writer.ready.promise.then(() => {
      if (this.#isShuttingDown) return;
      if (this.writer.ready.isPending) this.#pump();
      else this.reader.read({ chunk: (chunk) => this.#write(chunk), close: ignore, error: ignore });
    }, ignore);
  }

  /** In a job, because the source's `enqueue` must not call the sink's `write`. */
  #write(chunk) {
    const { promise, resolve } = Promise.withResolvers();
    this.#lastWrite = promise;
    resolved().then(() => {
      if (this.writer.stream === undefined) return;
      const written = () => resolve();
      this.writer.write(chunk).then(written, written);
      this.#pump();
    });
  }

  #sourceFailed(error) {
    const action = () => this.destination.abort(error);
    this.#shutDown(this.options.preventAbort ? undefined : action, { error });
  }

  #destinationFailed(error) {
    const action = () => this.source.cancel(error);
    this.#shutDown(this.options.preventCancel ? undefined : action, { error });
  }

  #sourceClosed() {
    const action = () => this.writer.closeWithErrorPropagation();
    this.#shutDown(this.options.preventClose ? undefined : action, undefined);
  }

  #abort() {
    const { source, destination, options } = this;
    const error = options.signal.reason;
    const action = () =>
      Promise.all([
        !options.preventAbort && destination.state === "writable" && destination.abort(error),
        !options.preventCancel && source.state === "readable" && source.cancel(error),
      ]);
    this.#shutDown(action, { error });
  }

  #shutDown(action, failure) {
    if (this.#isShuttingDown) return;
    this.#isShuttingDown = true;
    const conclude = () => {
      if (action === undefined) {
        this.#finalize(failure);
        return;
      }
      action().then(
        () => this.#finalize(failure),
        (error) => this.#finalize({ error }),
      );
    };
    const { state, isClosing } = this.destination;
    if (state === "writable" && !isClosing) this.#afterWrites(conclude);
    else conclude();
  }

  /** A read that was waiting may add a write in the meantime. */
  #afterWrites(callback) {
    const write = this.#lastWrite;
    write.then(() => (write === this.#lastWrite ? callback() : this.#afterWrites(callback)));
  }

  #finalize(failure) {
    this.writer.release();
    this.reader.release();
    this.#forgetSignal?.();
    if (failure) this.outcome.reject(failure.error);
    else this.outcome.resolve();
  }
}

/** It takes the records of two streams that are not locked. */
function pipe(source, destination, options = {}) {
  const running = new Pipe(source, destination, options);
  running.start();
  return running.outcome.promise;
}

module.exports = { pipe };
