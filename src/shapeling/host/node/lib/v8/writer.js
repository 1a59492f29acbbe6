// https://nodejs.org/api/v8.html#v8serializevalue
"use strict";

const { kindOf } = require("node/bindings/types");
const { Buffer } = require("node/buffer");
const { CONSTANTS, ERRORS, HEADER, REGEXP_FLAGS, VIEWS } = require("node/v8/format");

const tagOf = (table, isWanted) => table.entries().find(([, each]) => isWanted(each))?.[0];
const isIndex = (key) => /^(0|[1-9]\d{0,8})$/.test(key);

function refusal(value) {
  const isPlain = typeof value === "function" || typeof value === "symbol";
  return new Error(`${isPlain ? String(value) : `#<${kindOf(value)}>`} could not be cloned.`);
}

class Writer {
  #buffer = Buffer.alloc(256);
  #length = 0;
  #ids = new Map();

  finish() {
    return Buffer.from(this.#buffer.subarray(0, this.#length));
  }

  /** Where that many more bytes go. */
  #extend(count) {
    const start = this.#length;
    if ((this.#length += count) > this.#buffer.length) {
      this.#buffer = Buffer.concat([this.#buffer], 2 * this.#length);
    }
    return start;
  }

  bytes(bytes) {
    const start = this.#extend(bytes.length);
    this.#buffer.set(bytes, start);
  }

  #byte(byte) {
    const start = this.#extend(1);
    this.#buffer[start] = byte;
  }

  /** A letter, and whole numbers with seven bits to the byte. */
  #tag(letter, ...numbers) {
    this.#byte(letter.charCodeAt(0));
    for (let rest of numbers) {
      for (; rest > 127; rest >>>= 7) this.#byte(rest | 128);
      this.#byte(rest);
    }
  }

  #double(letter, number) {
    this.#tag(letter);
    this.bytes(new Uint8Array(Float64Array.of(number).buffer));
  }

  #bigint(letter, value) {
    const digits = value === 0n ? "" : (value < 0n ? -value : value).toString(16);
    const bytes = Buffer.from(digits.padStart(Math.ceil(digits.length / 16) * 16, "0"), "hex");
    this.#tag(letter, 2 * bytes.length + Number(value < 0n));
    this.bytes(bytes.reverse());
  }

  #string(text) {
    const isWide = /[^\0-\xff]/.test(text);
    const bytes = Buffer.from(text, isWide ? "utf16le" : "latin1");
    // Wide characters start at an even place.
    const sizeLength = Math.ceil((32 - Math.clz32(bytes.length)) / 7);
    if (isWide && (this.#length + sizeLength) % 2 === 0) this.#byte(0);
    this.#tag(isWide ? "c" : '"', bytes.length);
    this.bytes(bytes);
  }

  value(value) {
    switch (typeof value) {
      case "string":
        return this.#string(value);
      case "bigint":
        return this.#bigint("Z", value);
      case "number":
        if (!Object.is(value, value | 0)) return this.#double("N", value);
        return this.#tag("I", ((value << 1) ^ (value >> 31)) >>> 0);
      case "function":
      case "symbol":
        throw refusal(value);
    }
    if (Object(value) !== value) return this.#tag(tagOf(CONSTANTS, (each) => each === value));
    if (this.#ids.has(value)) return this.#tag("^", this.#ids.get(value));
    this.#ids.set(value, this.#ids.size);
    return ArrayBuffer.isView(value) ? this.#view(value) : this.#object(value);
  }

  #object(value) {
    switch (kindOf(value)) {
      case "Object":
        this.#tag("o");
        return this.#tag("{", this.#properties(value, Object.keys(value)));
      case "Array":
        return this.#array(value);
      case "Date":
        return this.#double("D", value.getTime());
      case "boolean":
        return this.#tag(value.valueOf() ? "y" : "x");
      case "number":
        return this.#double("n", value.valueOf());
      case "bigint":
        return this.#bigint("z", value.valueOf());
      case "string":
        this.#tag("s");
        return this.#string(value.valueOf());
      case "RegExp":
        return this.#regExp(value);
      case "Map":
        return this.#collection(";", [...value].flat(), ":");
      case "Set":
        return this.#collection("'", [...value], ",");
      case "ArrayBuffer":
        this.#tag("B", value.byteLength);
        return this.bytes(new Uint8Array(value));
      case "Error":
        return this.#error(value);
      default:
        throw refusal(value);
    }
  }

  #properties(object, keys) {
    for (const key of keys) {
      this.value(isIndex(key) ? Number(key) : key);
      this.value(object[key]);
    }
    return keys.length;
  }

  #array(array) {
    const { length } = array;
    const keys = Object.keys(array);
    const isDense = length === 0 || keys[length - 1] === `${length - 1}`;
    this.#tag(isDense ? "A" : "a", length);
    if (isDense) for (const key of keys.splice(0, length)) this.value(array[key]);
    this.#tag(isDense ? "$" : "@", this.#properties(array, keys), length);
  }

  #collection(opening, items, closing) {
    this.#tag(opening);
    for (const item of items) this.value(item);
    this.#tag(closing, items.length);
  }

  #regExp({ source, flags }) {
    const bits = [...flags].reduce((all, flag) => all | (1 << REGEXP_FLAGS.indexOf(flag)), 0);
    this.#tag("R");
    this.#string(source);
    this.bytes(bits > 127 ? [bits | 128, bits >> 7] : [bits]);
  }

  #view(view) {
    const name = kindOf(view);
    const index = VIEWS.findIndex((Kind) =>
      view.constructor === Buffer ? Kind === Buffer : Kind.name === name,
    );
    this.#tag("\\", index, view.byteLength);
    this.bytes(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
  }

  #error(error) {
    const part = (letter, value) => {
      this.#tag(letter);
      this.value(value);
    };
    this.#tag("r");
    const kind = tagOf(ERRORS, (Kind) => Kind.name === error.name);
    if (kind) this.#tag(kind);
    if (Object.hasOwn(error, "message")) part("m", `${error.message}`);
    if (typeof error.stack === "string") part("s", error.stack);
    if (Object.hasOwn(error, "cause")) part("c", error.cause);
    this.#tag(".");
  }
}

function serialize(value) {
  const writer = new Writer();
  writer.bytes(HEADER);
  writer.value(value);
  return writer.finish();
}

module.exports = { serialize };
