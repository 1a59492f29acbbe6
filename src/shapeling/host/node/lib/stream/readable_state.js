// The readable side of a stream: its buffer, when it asks for more, and the events that follow.
"use strict";

const { fail } = require("node/stream/lifecycle");
const { Side, asBuffer, lazy } = require("node/stream/side");
const { nextTick } = require("support/tools");

const MAX_HIGH_WATER_MARK = 2 ** 30;

class ReadableState extends Side {
  #stream;

  constructor(options, stream, isDuplex) {
    super(options, isDuplex && "readable");
    this.#stream = stream;
    this.buffer = [];
    this.pipes = [];
    this.awaitDrainWriters = null; // One destination, or with `multiAwaitDrain` a Set.
    this.multiAwaitDrain = false;
    this.flowing = null;
    this.paused = null; // What was last asked for. A listener for "readable" overrules it.
    this.resumeScheduled = false;
    this.reading = this.readingMore = false;
    this.needReadable = this.emittedReadable = this.readableListening = false;
    this.ended = this.endEmitted = this.dataEmitted = false;
    this.decoder = this.encoding = null;
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get pipesCount() {
    return this.pipes.length;
  }

  reopen() {
    this.revive();
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  /** After `_construct`. */
  proceed() {
    if (this.needReadable) this.#readAhead();
  }

  decodeAs(encoding) {
    const decoder = new (require("node/string_decoder").StringDecoder)(encoding);
    const text = this.buffer
      .splice(0)
      .map((chunk) => decoder.write(chunk))
      .join("");
    if (text !== "") this.buffer.push(text);
    this.length = text.length;
    this.decoder = decoder;
    this.encoding = decoder.encoding;
  }

  // ---- Data comes in

  /** `push`, or `unshift` if it goes in front. Returns whether more is wanted. */
  receive(chunk, encoding, isFront) {
    if (chunk === null) {
      this.reading = false;
      this.#receiveEnd();
      return false;
    }
    let isDecoded = Boolean(encoding);
    if (!this.objectMode) {
      if (typeof chunk === "string") {
        encoding ||= this.defaultEncoding;
        isDecoded = encoding === this.encoding;
        if (!isDecoded) chunk = lazy.Buffer.from(chunk, encoding);
        if (!isDecoded && isFront && this.encoding) chunk = chunk.toString(this.encoding);
      } else if (ArrayBuffer.isView(chunk)) {
        chunk = asBuffer(chunk);
        isDecoded = false;
      } else if (chunk !== undefined) {
        return this.#refuse(lazy.errors.invalidChunk(chunk));
      }
    }
    if (this.#isEmpty(chunk)) {
      if (!isFront) this.#receiveNothing();
    } else if (isFront ? this.endEmitted : this.ended) {
      return this.#refuse(isFront ? lazy.errors.unshiftAfterEnd() : lazy.errors.pushAfterEnd());
    } else if (this.destroyed || this.errored) {
      return false;
    } else if (isFront) {
      this.#add(chunk, true);
    } else {
      if (this.decoder && !isDecoded) chunk = this.decoder.write(chunk);
      this.reading = false;
      if (this.#isEmpty(chunk)) this.#receiveNothing();
      else this.#add(chunk, false);
    }
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  #isEmpty(chunk) {
    return !this.objectMode && !(chunk?.length > 0);
  }

  #refuse(error) {
    fail(this.#stream, error);
    return false;
  }

  #receiveNothing() {
    this.reading = false;
    this.#readAhead();
  }

  #add(chunk, isFront) {
    if (this.flowing && this.length === 0 && !this.sync && this.#stream.listenerCount("data") > 0) {
      this.#forgetDrains();
      this.#emitData(chunk);
    } else {
      this.#store(chunk, isFront);
      if (this.needReadable) this.#announce();
    }
    this.#readAhead();
  }

  #store(chunk, isFront) {
    this.length += this.objectMode ? 1 : chunk.length;
    if (isFront) this.buffer.unshift(chunk);
    else this.buffer.push(chunk);
  }

  #receiveEnd() {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) this.#store(rest, false);
    this.ended = true;
    if (this.sync) {
      this.#announce();
    } else {
      this.needReadable = false;
      this.emittedReadable = true;
      this.#emitReadable();
    }
  }

  /** Fills the buffer up to the high-water mark, from the next tick. */
  #readAhead() {
    if (this.readingMore || this.reading || !this.constructed) return;
    this.readingMore = true;
    nextTick(() => {
      let before = -1;
      while (this.length !== before && !this.ended && !this.reading) {
        if (this.length >= this.highWaterMark && !(this.flowing && this.length === 0)) break;
        before = this.length;
        this.#stream.read(0);
      }
      this.readingMore = false;
    });
  }

  // ---- Data goes out

  /** `size` is NaN for as much as is convenient. */
  read(size) {
    if (size > this.highWaterMark) this.#raiseMark(size);
    if (size !== 0) this.emittedReadable = false;
    const isFull = this.length > 0 && this.length >= this.highWaterMark;
    if (size === 0 && this.needReadable && (isFull || this.ended)) {
      if (this.length === 0) this.#endSoon();
      else this.#announce();
      return null;
    }
    let count = this.#available(size);
    if (count === 0 && this.ended) {
      if (this.length === 0) this.#endSoon();
      return null;
    }
    if (this.needReadable || this.length === 0 || this.length - count < this.highWaterMark) {
      if (this.#ask() && !this.reading) count = this.#available(size);
    }
    const chunk = count > 0 ? this.#take(count) : null;
    if (chunk === null) this.needReadable = this.length <= this.highWaterMark;
    else this.#forgetDrains();
    if (this.length === 0) {
      if (!this.ended) this.needReadable = true;
      else if (size !== count) this.#endSoon();
    }
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  #raiseMark(size) {
    if (size > MAX_HIGH_WATER_MARK) throw lazy.general.outOfRange("size", "<= 1GiB", size);
    this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
  }

  #available(size) {
    if (size <= 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) return this.flowing ? this.buffer[0].length : this.length;
    if (size <= this.length) return size;
    return this.ended ? this.length : 0;
  }

  /** Calls `_read`, if now is a time for that. */
  #ask() {
    if (this.reading || this.ended || this.destroyed || this.errored || !this.constructed) {
      return false;
    }
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.#stream._read(this.highWaterMark);
    } catch (error) {
      fail(this.#stream, error);
    }
    this.sync = false;
    return true;
  }

  #take(count) {
    const { buffer } = this;
    this.length -= count;
    if (this.objectMode || buffer[0].length === count) return buffer.shift();
    const parts = [];
    for (let missing = count; missing > 0; missing -= parts.at(-1).length) {
      const [first] = buffer;
      if (first.length <= missing) {
        parts.push(buffer.shift());
      } else {
        parts.push(first.slice(0, missing));
        buffer[0] = first.slice(missing);
      }
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join("") : lazy.Buffer.concat(parts, count);
  }

  #emitData(chunk) {
    this.dataEmitted = true;
    this.#stream.emit("data", chunk);
  }

  #forgetDrains() {
    if (this.multiAwaitDrain) this.awaitDrainWriters.clear();
    else this.awaitDrainWriters = null;
  }

  #endSoon() {
    if (this.endEmitted) return;
    this.ended = true;
    nextTick(() => {
      // Something may have been put back meanwhile.
      if (this.length > 0 || this.endEmitted || this.errored || this.closeEmitted) return;
      this.endEmitted = true;
      this.#stream.emit("end");
      this.#afterEnd(this.#stream);
    });
  }

  #afterEnd(stream) {
    if (stream.writable && stream.allowHalfOpen === false) {
      nextTick(() => {
        if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
      });
      return;
    }
    const other = stream._writableState;
    const isOtherOver =
      !other || (other.autoDestroy && (other.finished || other.writable === false));
    if (this.autoDestroy && isOtherOver) stream.destroy();
  }

  // ---- Flowing, and waiting for "readable"

  #announce() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    nextTick(() => this.#emitReadable());
  }

  #emitReadable() {
    if (!this.destroyed && !this.errored && (this.length > 0 || this.ended)) {
      this.#stream.emit("readable");
      this.emittedReadable = false;
    }
    if (!this.flowing && !this.ended && this.length <= this.highWaterMark) this.needReadable = true;
    this.#flow();
  }

  #flow() {
    while (this.flowing && this.#stream.read() !== null);
  }

  resume() {
    if (this.destroyed) return;
    if (!this.flowing) {
      this.flowing = !this.readableListening;
      if (!this.resumeScheduled) nextTick(() => this.#resumeNow());
      this.resumeScheduled = true;
    }
    this.paused = false;
  }

  #resumeNow() {
    const stream = this.#stream;
    if (!this.reading) stream.read(0);
    this.resumeScheduled = false;
    stream.emit("resume");
    this.#flow();
    if (this.flowing && !this.reading) stream.read(0);
  }

  pause() {
    if (this.destroyed) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.#stream.emit("pause");
    }
    this.paused = true;
  }

  listenForReadable() {
    if (this.endEmitted || this.readableListening) return;
    this.readableListening = this.needReadable = true;
    this.flowing = this.emittedReadable = false;
    if (this.length > 0) this.#announce();
    else if (!this.reading) nextTick(() => this.#stream.read(0));
  }

  /** Settles on a mode again, after a listener for "readable" has gone. */
  reviewListeners() {
    const stream = this.#stream;
    this.readableListening = stream.listenerCount("readable") > 0;
    if (this.resumeScheduled && this.paused === false) this.flowing = true;
    else if (stream.listenerCount("data") > 0) stream.resume();
    else if (!this.readableListening) this.flowing = null;
  }
}

module.exports = ReadableState;
