// Splits a ReadableStream in two. https://streams.spec.whatwg.org/#readable-stream-tee
"use strict";

const { resolved } = require("web/streams/common");
const { Readable } = require("web/streams/readable");
const { ByobReader, DefaultReader } = require("web/streams/readers");

/** A subclass has `createBranch(source)` and `read(index)`, which reads for one branch. */
class Tee {
  #isReading = false;
  #wantsMore = [false, false];
  #reasons = [undefined, undefined];
  #cancellation = Promise.withResolvers();
  isCanceled = [false, false];

  constructor(stream) {
    this.stream = stream;
    this.useReader(DefaultReader);
    this.branches = [0, 1].map((index) =>
      this.createBranch({
        pull: () => this.#pull(index),
        cancel: (reason) => this.#cancel(index, reason),
      }),
    );
  }

  useReader(Reader) {
    if (this.reader instanceof Reader) return;
    this.reader?.release();
    const reader = (this.reader = new Reader(this.stream));
    reader.closed.promise.then(undefined, (error) => {
      if (reader !== this.reader) return;
      for (const { controller } of this.branches) controller.error(error);
      this.finish();
    });
  }

  #pull(index) {
    if (this.#isReading) {
      this.#wantsMore[index] = true;
    } else {
      this.#isReading = true;
      this.read(index);
    }
    return resolved();
  }

  #cancel(index, reason) {
    this.isCanceled[index] = true;
    this.#reasons[index] = reason;
    if (this.isCanceled[1 - index]) this.cancelSource(this.#reasons);
    return this.#cancellation.promise;
  }

  cancelSource(reason) {
    this.#cancellation.resolve(this.stream.cancel(reason));
  }

  finish() {
    if (this.isCanceled.includes(false)) this.#cancellation.resolve();
  }

  /** A read request. `afterClose` gets the last view, once both branches have been closed. */
  request(deliver, afterClose = undefined) {
    return {
      // A chunk waits for a job, so that an error of the source's gets to the branches first.
      chunk: (chunk) => {
        resolved().then(() => {
          this.#wantsMore = [false, false];
          deliver(chunk);
          this.#isReading = false;
          if (this.#wantsMore.includes(true)) this.#pull(this.#wantsMore.indexOf(true));
        });
      },
      close: (view) => {
        this.#isReading = false;
        for (const { controller } of this.branches) controller.close();
        afterClose?.(view);
        this.finish();
      },
      error: () => {
        this.#isReading = false;
      },
    };
  }
}

class DefaultTee extends Tee {
  createBranch(source) {
    return new Readable().control(source);
  }

  read() {
    const deliver = (chunk) => {
      for (const { controller } of this.branches) controller.enqueue(chunk);
    };
    this.reader.read(this.request(deliver));
  }
}

class ByteTee extends Tee {
  createBranch(source) {
    return new Readable().controlBytes(source);
  }

  read(index) {
    const { request } = this.branches[index].controller;
    if (request === null) this.#readAny();
    else this.#readInto(request.view, index);
  }

  #readAny() {
    const [first, second] = this.branches.map(({ controller }) => controller);
    const deliver = (chunk) => {
      const copy = this.isCanceled.includes(true) ? chunk : this.#copy(chunk);
      first.enqueue(chunk);
      second.enqueue(copy);
    };
    const afterClose = () => [first, second].forEach(endPendingRead);
    this.useReader(DefaultReader);
    this.reader.read(this.request(deliver, afterClose));
  }

  #readInto(view, index) {
    const asker = this.branches[index].controller;
    const other = this.branches[1 - index].controller;
    const giveBack = (filled) => asker.request !== null && asker.respondWithNewView(filled);
    const deliver = (chunk) => {
      const copy = other.isOpen ? this.#copy(chunk) : undefined;
      giveBack(chunk);
      other.enqueue(copy);
    };
    const afterClose = (emptyView) => {
      if (emptyView === undefined) return;
      giveBack(emptyView);
      endPendingRead(other);
    };
    this.useReader(ByobReader);
    this.reader.read(view, 1, this.request(deliver, afterClose));
  }

  /** If there is no memory for it, both branches fail, and so take nothing more. */
  #copy(chunk) {
    try {
      return chunk.slice();
    } catch (error) {
      for (const { controller } of this.branches) controller.error(error);
      this.cancelSource(error);
      return undefined;
    }
  }
}

function endPendingRead(controller) {
  if (controller.request !== null) controller.respond(0);
}

/** The records of the two branches. */
function tee(stream) {
  return new (stream.isOfBytes ? ByteTee : DefaultTee)(stream).branches;
}

module.exports = { tee };
