// A buffer that a read of a byte stream waits to have filled.
// https://streams.spec.whatwg.org/#pull-into-descriptor
"use strict";

const VIEWS = {
  __proto__: null,
  BigInt64Array,
  BigUint64Array,
  Float16Array,
  Float32Array,
  Float64Array,
  Int16Array,
  Int32Array,
  Int8Array,
  Uint16Array,
  Uint32Array,
  Uint8Array,
  Uint8ClampedArray,
};

/** Detaches a buffer, and returns a new one with its memory. */
function transfer(buffer) {
  return ArrayBuffer.prototype.transferToFixedLength.call(buffer);
}

/** The bytes of a view, whose buffer is detached. */
function takeBytes({ buffer, byteOffset, byteLength }) {
  return new Uint8Array(transfer(buffer), byteOffset, byteLength);
}

class PullInto {
  bytesFilled = 0;

  /** `readerType` is "default" or "byob", and "none" once the reader has been released. */
  constructor(view, min, readerType) {
    this.View = VIEWS[view[Symbol.toStringTag]] ?? DataView;
    this.elementSize = this.View.BYTES_PER_ELEMENT ?? 1;
    this.minimumFill = min * this.elementSize;
    this.readerType = readerType;
    this.byteOffset = view.byteOffset;
    this.byteLength = view.byteLength;
    this.buffer = transfer(view.buffer);
    this.bufferByteLength = this.buffer.byteLength;
  }

  /** How many bytes there are of an element that is not whole. */
  get remainder() {
    return this.bytesFilled % this.elementSize;
  }

  get unfilled() {
    const { buffer, byteOffset, byteLength, bytesFilled } = this;
    return new Uint8Array(buffer, byteOffset + bytesFilled, byteLength - bytesFilled);
  }

  /** Moves the last of the filled bytes to a new array. */
  takeLast(count) {
    const end = this.byteOffset + this.bytesFilled;
    this.bytesFilled -= count;
    return new Uint8Array(this.buffer.slice(end - count, end));
  }

  toView() {
    return new this.View(
      transfer(this.buffer),
      this.byteOffset,
      this.bytesFilled / this.elementSize,
    );
  }
}

module.exports = { PullInto, takeBytes, transfer };
