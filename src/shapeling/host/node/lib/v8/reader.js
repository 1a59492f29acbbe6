// https://nodejs.org/api/v8.html#v8deserializebuffer
"use strict";

const { Buffer } = require("node/buffer");
const { CONSTANTS, ERRORS, HEADER, REGEXP_FLAGS, VIEWS } = require("node/v8/format");
const { expectView } = require("support/expect");
const { defineHidden, defineOwn } = require("support/tools");

const ENCODINGS = { __proto__: null, '"': "latin1", c: "utf16le", S: "utf8" };
const ERROR_PARTS = { __proto__: null, m: "message", s: "stack", c: "cause" };

const damaged = () => new Error("Unable to deserialize cloned data.");

class Reader {
  #buffer;
  #position = HEADER.length;
  #objects = [];

  constructor(buffer) {
    this.#buffer = buffer;
  }

  #bytes(count) {
    if (this.#position + count > this.#buffer.length) throw damaged();
    return this.#buffer.subarray(this.#position, (this.#position += count));
  }

  #memory(count) {
    return new Uint8Array(this.#bytes(count)).buffer;
  }

  #byte() {
    if (this.#position >= this.#buffer.length) throw damaged();
    return this.#buffer[this.#position++];
  }

  #tag() {
    let byte = 0;
    while (byte === 0) byte = this.#byte(); // Padding.
    return String.fromCharCode(byte);
  }

  #number() {
    let [number, byte] = [0, 128];
    for (let shift = 0; byte > 127; shift += 7) number |= ((byte = this.#byte()) & 127) << shift;
    return number >>> 0;
  }

  #double() {
    return this.#bytes(8).readDoubleLE();
  }

  #bigint() {
    const head = this.#number();
    const digits = Buffer.from(this.#memory(head >>> 1)).reverse();
    return BigInt(`0x0${digits.toString("hex")}`) * (head & 1 ? -1n : 1n);
  }

  /** A later value may refer to it by its number. */
  #note(object) {
    this.#objects.push(object);
    return object;
  }

  value(tag = this.#tag()) {
    if (CONSTANTS.has(tag)) return CONSTANTS.get(tag);
    if (tag in ENCODINGS) return this.#bytes(this.#number()).toString(ENCODINGS[tag]);
    switch (tag) {
      case "I": {
        const zigzag = this.#number();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case "U":
        return this.#number();
      case "N":
        return this.#double();
      case "Z":
        return this.#bigint();
      case "^":
        return this.#earlier();
      case "o":
        return this.#properties(this.#note({}), "{");
      case "A":
      case "a":
        return this.#array(tag === "A");
      case ";":
        return this.#collection(new Map(), ":", (map, key) => map.set(key, this.value()));
      case "'":
        return this.#collection(new Set(), ",", (set, item) => set.add(item));
      case "r":
        return this.#error();
      default:
        return this.#note(this.#leaf(tag));
    }
  }

  /** An object that holds no other. */
  #leaf(tag) {
    switch (tag) {
      case "D":
        return new Date(this.#double());
      case "x":
      case "y":
        return Object(tag === "y");
      case "n":
        return Object(this.#double());
      case "z":
        return Object(this.#bigint());
      case "s":
        return Object(`${this.value()}`);
      case "R": {
        const [source, bits] = [this.value(), this.#number()];
        return new RegExp(source, [...REGEXP_FLAGS].filter((_, i) => bits & (1 << i)).join(""));
      }
      case "B":
        return this.#memory(this.#number());
      case "\\": {
        const [Kind, memory] = [VIEWS[this.#number()], this.#memory(this.#number())];
        if (!Kind) throw damaged();
        return Kind === Buffer ? Buffer.from(memory) : new Kind(memory);
      }
      default:
        throw damaged();
    }
  }

  #earlier() {
    const object = this.#objects[this.#number()];
    if (!object) throw damaged();
    return object;
  }

  /** Values until the closing tag, which has their count after it. */
  #each(closing, take) {
    for (let tag = this.#tag(); tag !== closing; tag = this.#tag()) take(this.value(tag));
    this.#number();
  }

  #properties(object, closing) {
    this.#each(closing, (key) => defineOwn(object, key, this.value()));
    return object;
  }

  #collection(collection, closing, add) {
    this.#note(collection);
    this.#each(closing, (item) => add(collection, item));
    return collection;
  }

  #array(isDense) {
    const [array, length] = [this.#note([]), this.#number()];
    for (let index = 0; isDense && index < length; index++) {
      const tag = this.#tag();
      if (tag !== "-") array[index] = this.value(tag);
    }
    array.length = length;
    this.#properties(array, isDense ? "$" : "@");
    this.#number();
    return array;
  }

  #error() {
    let tag = this.#tag();
    const error = this.#note(new (ERRORS.get(tag) ?? Error)());
    error.stack = undefined;
    if (ERRORS.has(tag)) tag = this.#tag();
    for (; tag in ERROR_PARTS; tag = this.#tag())
      defineHidden(error, ERROR_PARTS[tag], this.value());
    if (tag !== ".") throw damaged();
    return error;
  }
}

function deserialize(view) {
  const buffer = Buffer.from(expectView(view).buffer, view.byteOffset, view.byteLength);
  if (buffer[0] !== HEADER[0] || !(buffer[1] >= 13 && buffer[1] <= HEADER[1])) {
    throw new Error("Unable to deserialize cloned data due to invalid or unsupported version.");
  }
  return new Reader(buffer).value();
}

module.exports = { deserialize };
