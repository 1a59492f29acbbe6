// What the three kinds of stream share. https://streams.spec.whatwg.org/
//
// Each interface is a thin class over a record, whose methods are the spec's abstract operations.
// A record's `object` is the instance that scripts see.
"use strict";

const { invalidArgType, invalidArgValue, invalidState } = require("support/errors");
const { internalSlot, isObject, toDictionary } = require("support/webidl");

const ignore = () => {};
const resolved = () => Promise.resolve();

/** Always a new promise, which takes longer to follow another than `Promise.resolve` does. */
const resolvedWith = (value) => new Promise((resolve) => resolve(value));

/** Web IDL's rule for what returns a promise: it rejects instead of throwing. */
function promising(steps) {
  try {
    return Promise.resolve(steps());
  } catch (error) {
    return Promise.reject(error);
  }
}

/** A promise such as `closed`, whose rejection is never unhandled. It is made when it is wanted. */
class Status {
  isPending = true;
  #outcome = undefined;
  #deferred = undefined;

  get promise() {
    if (this.#deferred === undefined) {
      this.#deferred = Promise.withResolvers();
      this.#deferred.promise.then(undefined, ignore);
      this.#outcome?.(this.#deferred);
    }
    return this.#deferred.promise;
  }

  resolve() {
    this.#settle(({ resolve }) => resolve());
  }

  /** If it has settled already, there is a new promise. */
  reject(reason) {
    if (!this.isPending) this.reset();
    this.#settle(({ reject }) => reject(reason));
  }

  reset() {
    this.isPending = true;
    this.#outcome = this.#deferred = undefined;
  }

  #settle(outcome) {
    if (!this.isPending) return;
    this.isPending = false;
    this.#outcome = outcome;
    if (this.#deferred !== undefined) outcome(this.#deferred);
  }
}

/** https://streams.spec.whatwg.org/#queue-with-sizes */
class SizedQueue {
  #entries = [];
  totalSize = 0;

  get isEmpty() {
    return this.#entries.length === 0;
  }

  enqueue(value, size) {
    if (!(size >= 0 && size < Infinity)) throw invalidArgValue("size", size, undefined, RangeError);
    this.#entries.push({ value, size });
    this.totalSize += size;
  }

  peek() {
    return this.#entries[0].value;
  }

  dequeue() {
    const { value, size } = this.#entries.shift();
    this.totalSize = Math.max(this.totalSize - size, 0); // Rounding may take it below.
    return value;
  }

  reset() {
    this.#entries = [];
    this.totalSize = 0;
  }
}

const sizeOfOne = () => 1;

function optionalFunction(value, name) {
  if (value === undefined || typeof value === "function") return value;
  throw invalidArgType(name, "Function", value);
}

/** A QueuingStrategy, as it was given. */
function toStrategy(value, name = "strategy") {
  const strategy = toDictionary(value, name);
  let { highWaterMark } = strategy;
  if (highWaterMark !== undefined) highWaterMark = +highWaterMark;
  return { highWaterMark, size: optionalFunction(strategy.size, "strategy.size") };
}

/** The same, checked and with its defaults. */
function extractStrategy({ highWaterMark, size }, defaultMark) {
  highWaterMark ??= defaultMark;
  if (!(highWaterMark >= 0)) {
    throw invalidArgValue("strategy.highWaterMark", highWaterMark, undefined, RangeError);
  }
  return { highWaterMark, size: size ? (chunk) => +size(chunk) : sizeOfOne };
}

/** An underlying source, sink or transformer. */
class Underlying {
  constructor(object, name) {
    if (!isObject(object)) throw invalidArgType(name, "Object", object);
    this.object = object;
    this.name = name;
  }

  /** One of its methods, bound to it. */
  method(key) {
    const method = optionalFunction(this.object[key], `${this.name}.${key}`);
    return method && ((...args) => Reflect.apply(method, this.object, args));
  }

  /** The same, made to return a promise. */
  algorithm(key) {
    const method = this.method(key);
    return method && ((...args) => promising(() => method(...args)));
  }
}

/** https://webidl.spec.whatwg.org/#EnforceRange, for an unsigned long long. */
function toCount(value, name) {
  const count = Math.trunc(+value);
  if (!(count >= 0 && count <= Number.MAX_SAFE_INTEGER)) throw invalidArgValue(name, value);
  return count;
}

module.exports = {
  SizedQueue,
  Status,
  Underlying,
  extractStrategy,
  ignore,
  promising,
  readables: internalSlot("ReadableStream"),
  resolved,
  resolvedWith,
  sizeOfOne,
  toCount,
  toStrategy,
  writables: internalSlot("WritableStream"),
  wrongState: (problem) => invalidState(problem, TypeError),
};
