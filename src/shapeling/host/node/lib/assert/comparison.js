// Deep equality: loose, strict and partial. https://nodejs.org/api/assert.html#comparison-details
"use strict";

const { enumerableNames, kindOf, unbox } = require("node/bindings/types");

const { hasOwn, getPrototypeOf } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;
const isObject = (value) => typeof value === "object" && value !== null;
const isEnumerable = (holder, key) => propertyIsEnumerable.call(holder, key);
const entriesOf = (map) => [...Map.prototype.entries.call(map)];
const valuesOf = (set) => [...Set.prototype.values.call(set)];
const timeOf = (date) => Date.prototype.getTime.call(date);
const textOf = (kind, value) => Temporal[kind.split(".")[1]].prototype.toJSON.call(value);

/** A proxy is compared as what it shows of itself, and an old-style error as an error. */
function comparedKind(value) {
  const kind = kindOf(value);
  if (kind !== "Object" && kind !== "Proxy") return kind;
  if (Array.isArray(value)) return "Array";
  return value instanceof Error ? "Error" : "Object";
}

function bytesOf(source) {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

class StrictComparison {
  // The objects on the way down on each side.
  #actualPath = new Set();
  #expectedPath = new Set();

  constructor(skipsPrototype = false) {
    this.skipsPrototype = skipsPrototype;
  }

  values(actual, expected) {
    if (!isObject(actual) || !isObject(expected)) return this.primitives(actual, expected);
    if (actual === expected) return true;
    const isCycle = this.#actualPath.has(actual);
    if (isCycle !== this.#expectedPath.has(expected)) return false;
    if (isCycle) return true;
    this.#actualPath.add(actual);
    this.#expectedPath.add(expected);
    const areEqual = this.#objects(actual, expected);
    this.#actualPath.delete(actual);
    this.#expectedPath.delete(expected);
    return areEqual;
  }

  #objects(actual, expected) {
    const kind = comparedKind(actual);
    return (
      kind === comparedKind(expected) &&
      (this.skipsPrototype || this.#origins(actual, expected)) &&
      toString.call(actual) === toString.call(expected) &&
      this.#contents(kind, actual, expected) &&
      this.#properties(kind, actual, expected)
    );
  }

  #origins(actual, expected) {
    if (getPrototypeOf(actual) === getPrototypeOf(expected)) return true;
    const { constructor } = actual;
    return (
      constructor !== undefined &&
      constructor === expected.constructor &&
      !hasOwn(actual, "constructor")
    );
  }

  #contents(kind, actual, expected) {
    if (kind.startsWith("Temporal.")) return textOf(kind, actual) === textOf(kind, expected);
    switch (kind) {
      case "Object":
        return getPrototypeOf(expected) === Object.prototype || this.#secrets(actual, expected);
      case "Array":
        return this.arrays(actual, expected);
      case "Date":
        return Object.is(timeOf(actual), timeOf(expected));
      case "RegExp":
        return ["source", "flags", "lastIndex"].every((key) => actual[key] === expected[key]);
      case "Error":
        return this.errors(actual, expected);
      case "Set":
        return this.#sets(actual, expected);
      case "Map":
        return this.#maps(actual, expected);
      case "URL":
        return actual.href === expected.href;
      case "ArrayBuffer":
      case "SharedArrayBuffer":
        return this.memories(actual, expected);
      case "bigint":
      case "boolean":
      case "number":
      case "string":
      case "symbol":
        return Object.is(unbox(actual), unbox(expected));
      case "Promise":
      case "WeakMap":
      case "WeakSet":
        return false;
      default:
        return !ArrayBuffer.isView(actual) || this.memories(actual, expected);
    }
  }

  /** A cryptographic key has no properties to tell it by. Any other object passes. */
  #secrets(actual, expected) {
    const tag = expected[Symbol.toStringTag];
    if (tag !== "KeyObject" && tag !== "CryptoKey") return true;
    const { KeyObject } = require("node/crypto");
    if (expected instanceof KeyObject)
      return actual instanceof KeyObject && actual.equals(expected);
    const describe = (key) => [KeyObject.from(key), key.algorithm, key.extractable, key.usages];
    return tag !== "CryptoKey" || this.values(describe(actual), describe(expected));
  }

  #properties(kind, actual, expected) {
    const keys = this.keysOf(expected, kind);
    if (!this.sizes(this.keysOf(actual, kind).length, keys.length)) return false;
    for (const key of keys) {
      if (!isEnumerable(actual, key) || !this.values(actual[key], expected[key])) return false;
    }
    return true;
  }

  #sets(actual, expected) {
    const [offered, wanted] = [valuesOf(actual), valuesOf(expected)];
    return (
      this.sizes(offered.length, wanted.length) &&
      this.pairsOff(
        offered.filter((value) => !Set.prototype.has.call(expected, value)),
        wanted.filter((value) => !Set.prototype.has.call(actual, value)),
        (one, other) => this.values(one, other),
      )
    );
  }

  #maps(actual, expected) {
    const [offered, wanted] = [entriesOf(actual), entriesOf(expected)];
    if (!this.sizes(offered.length, wanted.length)) return false;
    const unmatched = new Map(offered);
    const isLeftOver = ([key, value]) =>
      !(unmatched.has(key) && this.values(unmatched.get(key), value) && unmatched.delete(key));
    const rest = wanted.filter(isLeftOver);
    return this.pairsOff(
      [...unmatched],
      rest,
      (one, other) => this.values(one[0], other[0]) && this.values(one[1], other[1]),
    );
  }

  /** Whether each of `wanted` has a match of its own in `offered`. */
  pairsOff(offered, wanted, matches) {
    return wanted.every((item) => {
      const index = offered.findIndex((candidate) => matches(candidate, item));
      return index >= 0 && offered.splice(index, 1);
    });
  }

  primitives(actual, expected) {
    return Object.is(actual, expected);
  }

  sizes(actual, expected) {
    return actual === expected;
  }

  /** Those that are not compared as contents. */
  keysOf(holder, kind) {
    const isList = kind.endsWith("Array");
    if (isList && kindOf(holder) !== "Proxy") return enumerableNames(holder);
    const keys = Object.keys(holder);
    for (const key of Object.getOwnPropertySymbols(holder)) {
      if (isEnumerable(holder, key)) keys.push(key);
    }
    return isList ? keys.filter((key) => !isIndex(key)) : keys;
  }

  arrays(actual, expected) {
    if (actual.length !== expected.length) return false;
    for (let index = 0; index < expected.length; index++) {
      const item = expected[index];
      const hasHole = item === undefined && !hasOwn(expected, index);
      if (hasHole || !hasOwn(actual, index)) return this.#sparseArrays(actual, expected);
      if (!this.values(actual[index], item)) return false;
    }
    return true;
  }

  #sparseArrays(actual, expected) {
    const indices = Object.keys(expected).filter(isIndex);
    return (
      indices.length === Object.keys(actual).filter(isIndex).length &&
      indices.every((index) => hasOwn(actual, index) && this.values(actual[index], expected[index]))
    );
  }

  memories(actual, expected) {
    return require("node/bindings/buffer").compare(actual, expected) === 0;
  }

  errors(actual, expected) {
    return (
      ERROR_KEYS.every((key) => this.values(actual[key], expected[key])) &&
      hasOwn(actual, "cause") === hasOwn(expected, "cause")
    );
  }
}

const ERROR_KEYS = ["message", "name", "cause", "errors"];

function isIndex(key) {
  return typeof key === "string" && String(key >>> 0) === key && key !== "4294967295";
}

class LooseComparison extends StrictComparison {
  constructor() {
    super(true);
  }

  primitives(actual, expected) {
    if (isObject(actual) || isObject(expected)) return false;
    // eslint-disable-next-line eqeqeq
    return actual == expected || Object.is(actual, expected);
  }

  keysOf(holder, kind) {
    return super.keysOf(holder, kind).filter((key) => typeof key === "string");
  }

  memories(actual, expected) {
    if (!kindOf(actual).startsWith("Float")) return super.memories(actual, expected);
    return actual.length === expected.length && actual.every((item, i) => item === expected[i]);
  }
}

class PartialComparison extends StrictComparison {
  constructor() {
    super(true);
  }

  sizes(actual, expected) {
    return actual >= expected;
  }

  /** The expected items must come in their order, with any others between them. */
  arrays(actual, expected) {
    const itemsOf = (array) =>
      Object.keys(array)
        .filter(isIndex)
        .map((index) => array[index]);
    return actual.length >= expected.length && this.#inOrder(itemsOf(actual), itemsOf(expected));
  }

  memories(actual, expected) {
    if (kindOf(actual).endsWith("Array")) return this.#inOrder(actual, expected);
    return this.#inOrder(bytesOf(actual), bytesOf(expected));
  }

  #inOrder(offered, wanted) {
    let found = 0;
    for (let index = 0; index < offered.length && found < wanted.length; index++) {
      if (this.values(offered[index], wanted[found])) found++;
    }
    return found === wanted.length;
  }

  /** One item may match several, so an earlier match gives way where it has another. */
  pairsOff(offered, wanted, matches) {
    const takers = new Map();
    const place = (item, tried) =>
      offered.some((candidate, index) => {
        if (tried.has(index) || !matches(candidate, item)) return false;
        tried.add(index);
        return (!takers.has(index) || place(takers.get(index), tried)) && takers.set(index, item);
      });
    return wanted.every((item) => place(item, new Set()));
  }

  errors(actual, expected) {
    const isLeftOut = (key) =>
      expected[key] === undefined || (key === "message" && expected[key] === "");
    return (
      ERROR_KEYS.every((key) => isLeftOut(key) || this.values(actual[key], expected[key])) &&
      (hasOwn(actual, "cause") || !hasOwn(expected, "cause"))
    );
  }
}

module.exports = {
  isDeepEqual: (actual, expected) => new LooseComparison().values(actual, expected),
  isDeepStrictEqual: (actual, expected, skipPrototype) =>
    new StrictComparison(skipPrototype).values(actual, expected),
  isPartialDeepStrictEqual: (actual, expected) => new PartialComparison().values(actual, expected),
};
