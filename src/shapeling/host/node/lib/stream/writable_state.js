// The writable side of a stream: its queue of writes, and the way from `end` to "finish".
"use strict";

const { fail, noteError } = require("node/stream/lifecycle");
const { Side, lazy } = require("node/stream/side");
const { nextTick } = require("support/tools");

function ignore() {}

class WritableState extends Side {
  #stream;
  #endCallbacks = [];
  // Writes that were done at once and have the same callback are acknowledged in one tick.
  #batch = null;

  constructor(options, stream, isDuplex) {
    super(options, isDuplex && "writable");
    this.#stream = stream;
    this.decodeStrings = options?.decodeStrings !== false;
    this.buffered = [];
    this.bufferProcessing = false;
    this.corked = 0;
    this.writing = false;
    this.writecb = null;
    this.writelen = 0;
    this.pendingcb = 0;
    this.needDrain = false;
    this.ending = this.ended = this.finalCalled = this.prefinished = this.finished = false;
    this.onwrite = (error) => this.#written(error);
  }

  get bufferedRequestCount() {
    return this.buffered.length;
  }

  getBuffer() {
    return this.buffered.slice();
  }

  reopen() {
    this.revive();
    this.finalCalled = this.prefinished = false;
    this.ending = this.ended = this.finished = this.writable === false;
  }

  /** After `_construct`. */
  proceed() {
    this.flush();
    this.#finishIfDone(false);
  }

  /** Returns whether there is room for more, or the error if it is too late to write. */
  accept(chunk, encoding, callback = ignore) {
    if (this.ending || this.destroyed) {
      const error = this.ending ? lazy.errors.writeAfterEnd() : lazy.errors.destroyed("write");
      nextTick(callback, error);
      fail(this.#stream, error, true);
      return error;
    }
    if (this.writing && this.sync && this.#stream._isStdio) this.#forgetStoppedWrite();
    const size = this.#sizeOf(chunk);
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked > 0 || this.errored || !this.constructed) {
      this.buffered.push({ chunk, encoding, callback });
    } else {
      this.#begin(size, callback);
      this.#stream._write(chunk, encoding, this.onwrite);
      this.sync = false;
    }
    const hasRoom = this.length < this.highWaterMark || this.length === 0;
    if (!hasRoom) this.needDrain = true;
    return hasRoom && !this.errored && !this.destroyed;
  }

  /** A limit has cut a `_write` short, and the standard streams outlive that. */
  #forgetStoppedWrite() {
    this.buffered = [];
    this.length = this.pendingcb = 0;
    this.writing = this.bufferProcessing = false;
  }

  #sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }

  #begin(size, callback) {
    this.writelen = size;
    this.writecb = callback;
    this.writing = this.sync = true;
  }

  /** Hands on what is queued, as far as the stream takes it. */
  flush() {
    const { buffered } = this;
    if (buffered.length === 0 || this.writing || this.bufferProcessing) return;
    if (this.corked > 0 || this.destroyed || !this.constructed) return;
    this.bufferProcessing = true;
    if (buffered.length > 1 && this.#stream._writev) {
      this.#writeTogether(buffered.splice(0));
    } else {
      while (buffered.length > 0 && !this.writing) {
        const { chunk, encoding, callback } = buffered.shift();
        this.#begin(this.#sizeOf(chunk), callback);
        if (this.destroyed) this.onwrite(lazy.errors.destroyed("write"));
        else this.#stream._write(chunk, encoding, this.onwrite);
        this.sync = false;
      }
    }
    this.bufferProcessing = false;
  }

  #writeTogether(requests) {
    const callbacks = requests.map(({ callback }) => callback);
    requests.allBuffers = requests.every(({ encoding }) => encoding === "buffer");
    this.pendingcb -= requests.length - 1;
    this.#begin(this.length, (error) => callbacks.forEach((callback) => callback(error)));
    this.#stream._writev(requests, this.onwrite);
    this.sync = false;
  }

  #written(error) {
    const { sync, writecb: callback } = this;
    if (callback === null) {
      fail(this.#stream, lazy.errors.multipleCallback());
      return;
    }
    this.writing = false;
    this.writecb = null;
    this.length -= this.writelen;
    this.writelen = 0;
    if (error) {
      noteError(this.#stream, error);
      if (sync) nextTick(() => this.#reject(callback, error));
      else this.#reject(callback, error);
      return;
    }
    this.flush();
    if (sync) this.#acknowledgeLater(callback);
    else this.#acknowledge(callback, 1);
  }

  #reject(callback, error) {
    this.pendingcb--;
    callback(error);
    this.abandon();
    fail(this.#stream, error);
  }

  #acknowledgeLater(callback) {
    if (this.#batch?.callback === callback) {
      this.#batch.count++;
    } else if (callback === ignore && !this.#isDrained() && !this.destroyed) {
      // Nobody is waiting to hear of it.
      this.pendingcb--;
      this.#finishIfDone(true);
    } else {
      const batch = (this.#batch = { callback, count: 1 });
      nextTick(() => {
        this.#batch = null;
        this.#acknowledge(callback, batch.count);
      });
    }
  }

  #isDrained() {
    return this.needDrain && this.length === 0;
  }

  #acknowledge(callback, count) {
    if (this.#isDrained() && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.#stream.emit("drain");
    }
    for (let left = count; left > 0; left--) {
      this.pendingcb--;
      callback(null);
    }
    if (this.destroyed) this.abandon();
    this.#finishIfDone(true);
  }

  get isAwaited() {
    return this.buffered.length > 0 || this.#endCallbacks.length > 0;
  }

  /** Tells all who wait for a write or for the end that it will not happen. */
  abandon() {
    if (this.writing) return;
    for (const { chunk, callback } of this.buffered.splice(0)) {
      this.length -= this.#sizeOf(chunk);
      callback(this.errored ?? lazy.errors.destroyed("write"));
    }
    if (this.#endCallbacks.length > 0)
      this.#answerEnd(this.errored ?? lazy.errors.destroyed("end"));
  }

  #answerEnd(error) {
    for (const callback of this.#endCallbacks.splice(0)) callback(error);
  }

  /** `refusal` is the error, if the last chunk was not accepted. */
  close(refusal, callback) {
    const isFirst = !refusal && !this.ending && !this.errored && !this.destroyed;
    if (isFirst) {
      this.ending = true;
      this.#finishIfDone(true);
      this.ended = true;
    }
    if (typeof callback !== "function") return;
    let error = refusal;
    if (!error && !isFirst) {
      if (this.finished) error = lazy.errors.alreadyFinished("end");
      else if (this.destroyed) error = lazy.errors.destroyed("end");
    }
    error ??= this.errored;
    if (error || this.finished) nextTick(callback, error);
    else this.#endCallbacks.push(callback);
  }

  #isDone() {
    if (!this.ending || this.finished || !this.constructed) return false;
    if (this.writing || this.length > 0 || this.buffered.length > 0) return false;
    return !(this.destroyed || this.errored || this.errorEmitted || this.closeEmitted);
  }

  #finishIfDone(isLater) {
    if (!this.#isDone()) return;
    if (!this.prefinished && !this.finalCalled) {
      if (typeof this.#stream._final === "function") this.#runFinal();
      else this.#prefinish();
    }
    if (this.pendingcb > 0) return;
    if (isLater) this.#finishLater();
    else if (this.#isDone()) this.#finish();
  }

  #runFinal() {
    let isAnswered = false;
    const conclude = (error) => {
      if (isAnswered) {
        fail(this.#stream, error ?? lazy.errors.multipleCallback());
        return;
      }
      isAnswered = true;
      this.pendingcb--;
      if (error) {
        this.#answerEnd(error);
        fail(this.#stream, error, this.sync);
      } else if (this.#isDone()) {
        this.#prefinish();
        this.pendingcb++;
        nextTick(() => {
          this.pendingcb--;
          this.#finish();
        });
      }
    };
    this.finalCalled = this.sync = true;
    this.pendingcb++;
    try {
      this.#stream._final(conclude);
    } catch (error) {
      conclude(error);
    }
    this.sync = false;
  }

  #prefinish() {
    this.prefinished = true;
    this.#stream.emit("prefinish");
  }

  #finishLater() {
    this.pendingcb++;
    nextTick(() => {
      this.pendingcb--;
      if (this.#isDone()) this.#finish();
    });
  }

  #finish() {
    const stream = this.#stream;
    this.finished = true;
    this.#answerEnd(null);
    stream.emit("finish");
    const other = stream._readableState;
    const isOtherOver =
      !other || (other.autoDestroy && (other.endEmitted || other.readable === false));
    if (this.autoDestroy && isOtherOver) stream.destroy();
  }
}

module.exports = WritableState;
