// https://nodejs.org/api/string_decoder.html
"use strict";

const binding = require("node/bindings/buffer");
const { Buffer } = require("node/buffer");
const { normalizeEncoding } = require("node/buffer/encodings");
const { invalidArgType, invalidThis, unknownEncoding } = require("support/errors");

// The bytes that are held back, and how many there are in the character that they start.
const kHeld = Symbol("held");
const NOTHING_HELD = { bytes: new Uint8Array(0), total: 0 };

function utf8Tail(bytes) {
  for (let count = 1; count <= 3 && count <= bytes.length; count++) {
    const byte = bytes[bytes.length - count];
    if (byte >> 6 === 0b10) continue;
    const total = byte >= 0xf8 ? 0 : Math.clz32(~byte << 24);
    return total > count ? [count, total] : undefined;
  }
  return undefined;
}

function utf16Tail(bytes, held) {
  if (bytes.length % 2 === 1) {
    return bytes.length === 3 && held.total === 4 ? [3, 4] : [1, 2];
  }
  const endsInLeadSurrogate = bytes[bytes.length - 1] >> 2 === 0b110110;
  return endsInLeadSurrogate ? [2, 4] : undefined;
}

const base64Tail = ({ length }) => (length % 3 ? [length % 3, 3] : undefined);

// Each gives the length of an unfinished character at the end of some bytes, and its full length.
const TAILS = { utf8: utf8Tail, utf16le: utf16Tail, base64: base64Tail, base64url: base64Tail };

function heldBy(decoder) {
  const held = decoder?.[kHeld];
  if (held === undefined) throw invalidThis("StringDecoder");
  return held;
}

// Not a class, since packages inherit from it by calling it.
function StringDecoder(encoding) {
  this.encoding = normalizeEncoding(encoding);
  if (this.encoding === undefined) throw unknownEncoding(encoding);
  this[kHeld] = NOTHING_HELD;
}

Object.assign(StringDecoder.prototype, {
  write(buffer) {
    if (typeof buffer === "string") return buffer;
    if (!ArrayBuffer.isView(buffer)) {
      throw invalidArgType("buf", ["Buffer", "TypedArray", "DataView"], buffer);
    }
    const held = heldBy(this);
    let bytes = buffer;
    if (!(bytes instanceof Uint8Array)) {
      bytes = new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength);
    }
    if (held !== NOTHING_HELD) bytes = binding.concat([held.bytes, bytes]);
    const tail = TAILS[this.encoding]?.(bytes, held);
    const end = bytes.length - (tail?.[0] ?? 0);
    const text = binding.decode(bytes, this.encoding, 0, end);
    this[kHeld] = tail
      ? { bytes: new Uint8Array(bytes.subarray(end)), total: tail[1] }
      : NOTHING_HELD;
    return text;
  },

  end(buffer) {
    const text = buffer === undefined ? "" : this.write(buffer);
    const { bytes } = heldBy(this);
    this[kHeld] = NOTHING_HELD;
    return text + binding.decode(bytes, this.encoding);
  },

  text(buffer, offset) {
    this[kHeld] = NOTHING_HELD;
    return this.write(buffer.slice(offset));
  },
});

function describeHeld(describe) {
  return {
    enumerable: true,
    configurable: true,
    get() {
      return describe(heldBy(this));
    },
  };
}

Object.defineProperties(StringDecoder.prototype, {
  lastChar: describeHeld(({ bytes }) => Buffer.concat([bytes], 4)),
  lastNeed: describeHeld(({ bytes, total }) => total - bytes.length),
  lastTotal: describeHeld(({ total }) => total),
});

module.exports = { StringDecoder };
