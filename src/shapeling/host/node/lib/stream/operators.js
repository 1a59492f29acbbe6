// A readable stream's `map`, `filter`, `toArray` and the like. Each takes the stream first.
"use strict";

const { abortError, finished, whenAborted } = require("node/stream/finished");
const Readable = require("node/stream/readable");
const { codedError, outOfRange } = require("support/errors");
const { expectFunction, expectInteger, expectObject, expectSignal } = require("support/expect");

const SKIPPED = Symbol("skipped");
const END = Symbol("end");

function signalOf(options) {
  if (options === undefined || options === null) return undefined;
  return expectSignal(expectObject(options, "options").signal ?? undefined, "options.signal");
}

function checkAborted(signal) {
  if (signal?.aborted) throw abortError(signal);
}

/** A signal for callbacks, which is aborted with `outer`, and when the operation is over. */
function innerSignal(outer) {
  const controller = new (require("web").AbortController)();
  if (outer?.aborted) controller.abort(outer.reason);
  const forget = outer && whenAborted(outer, () => controller.abort(outer.reason));
  function close() {
    forget?.();
    controller.abort();
  }
  return { signal: controller.signal, close };
}

/** Lets one party sleep until another has changed something. */
class Bell {
  #wake = null;

  wait() {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  ring() {
    this.#wake?.();
    this.#wake = null;
  }
}

/** The results of `fn`, in order, while up to `concurrency` calls run ahead of the consumer. */
function mapped(source, fn, options) {
  expectFunction(fn, "fn");
  const outer = signalOf(options);
  const concurrency = expectInteger(
    Math.floor(options?.concurrency ?? 1),
    "options.concurrency",
    1,
  );
  const spare = Math.floor(options?.highWaterMark ?? concurrency - 1);
  const capacity = concurrency + expectInteger(spare, "options.highWaterMark", 0);
  const results = [];
  const [hasResult, hasRoom] = [new Bell(), new Bell()];
  let running = 0;
  let isOver = false;

  const isFull = () => !isOver && (results.length >= capacity || running >= concurrency);
  function enqueue(result) {
    const promise = Promise.resolve(result);
    const settle = (hasFailed) => () => {
      running--;
      isOver ||= hasFailed;
      if (!isFull()) hasRoom.ring();
    };
    running++;
    promise.then(settle(false), settle(true));
    results.push(promise);
    hasResult.ring();
  }
  async function produce(signal) {
    try {
      for await (const item of source) {
        if (isOver) return;
        checkAborted(signal);
        enqueue(fn(item, { signal }));
        if (isFull()) await hasRoom.wait();
      }
      enqueue(END);
    } catch (error) {
      enqueue(Promise.reject(error));
    }
  }
  async function* consume() {
    const { signal, close } = innerSignal(outer);
    produce(signal);
    try {
      for (;;) {
        while (results.length === 0) await hasResult.wait();
        const result = await results[0];
        if (result === END) return;
        checkAborted(signal);
        if (result !== SKIPPED) yield result;
        results.shift();
        if (!isFull()) hasRoom.ring();
      }
    } finally {
      isOver = true;
      hasRoom.ring();
      close();
    }
  }
  return consume();
}

function filtered(source, fn, options) {
  expectFunction(fn, "fn");
  return mapped(source, async (item, rest) => ((await fn(item, rest)) ? item : SKIPPED), options);
}

async function* flattened(iterables) {
  for await (const iterable of iterables) yield* iterable;
}

function toCount(value) {
  const count = Number(value) || 0;
  if (count < 0) throw outOfRange("number", ">= 0", count);
  return count;
}

async function* sliced(source, skip, count, signal) {
  checkAborted(signal);
  for await (const item of source) {
    checkAborted(signal);
    if (skip-- > 0) continue;
    if (count-- > 0) yield item;
    if (count <= 0) return;
  }
}

async function search(source, fn, options) {
  for await (const item of filtered(source, fn, options)) return { item };
  return null;
}

async function reduce(source, reducer, ...rest) {
  expectFunction(reducer, "reducer");
  const outer = signalOf(rest[1]);
  if (outer?.aborted) {
    const error = abortError(outer);
    await new Promise((resolve) => finished(source.destroy(error), resolve));
    throw error;
  }
  const { signal, close } = innerSignal(outer);
  let hasValue = rest.length > 0;
  let [value] = rest;
  try {
    for await (const item of source) {
      checkAborted(outer);
      value = hasValue ? await reducer(value, item, { signal }) : item;
      hasValue = true;
    }
  } finally {
    close();
  }
  if (hasValue) return value;
  throw codedError(
    TypeError,
    "ERR_MISSING_ARGS",
    "Reduce of an empty stream requires an initial value",
  );
}

module.exports = {
  map: (source, fn, options) => Readable.from(mapped(source, fn, options)),
  filter: (source, fn, options) => Readable.from(filtered(source, fn, options)),
  flatMap: (source, fn, options) => Readable.from(flattened(mapped(source, fn, options))),
  drop: (source, count, options) =>
    Readable.from(sliced(source, toCount(count), Infinity, signalOf(options))),
  take: (source, count, options) =>
    Readable.from(sliced(source, 0, toCount(count), signalOf(options))),
  some: async (source, fn, options) => (await search(source, fn, options)) !== null,
  find: async (source, fn, options) => (await search(source, fn, options))?.item,
  async every(source, fn, options) {
    expectFunction(fn, "fn");
    return (await search(source, async (...args) => !(await fn(...args)), options)) === null;
  },
  async forEach(source, fn, options) {
    expectFunction(fn, "fn");
    await search(source, async (...args) => void (await fn(...args)), options);
  },
  reduce,
  async toArray(source, options) {
    const signal = signalOf(options);
    const items = [];
    for await (const item of source) {
      checkAborted(signal);
      items.push(item);
    }
    return items;
  },
};
