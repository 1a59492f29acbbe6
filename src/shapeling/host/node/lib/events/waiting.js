// Events as a promise, and as an async iterator.
"use strict";

const { AbortError, invalidArgType } = require("support/errors");
const { expectInteger, expectObject, expectSignal } = require("support/expect");

const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

/** Listeners that are all taken away together. */
class Subscriptions {
  #removers = [];

  add(source, type, listener, { once = false } = {}) {
    if (typeof source?.on === "function") {
      source[once ? "once" : "on"](type, listener);
      this.#removers.push(() => source.removeListener(type, listener));
    } else if (typeof source?.addEventListener === "function") {
      source.addEventListener(type, listener, { once });
      this.#removers.push(() => source.removeEventListener(type, listener));
    } else {
      throw invalidArgType("emitter", "EventEmitter", source);
    }
  }

  /** To an EventTarget, "error" is an event like any other. */
  addFailures(source, type, signal, fail) {
    if (type !== "error" && typeof source.on === "function") this.add(source, "error", fail);
    if (signal === undefined) return;
    const { addAbortListener } = require("node/events/listeners");
    this.#removers.push(addAbortListener(signal, () => fail(abortError(signal)))[Symbol.dispose]);
  }

  clear() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

function signalOf(options) {
  const signal = expectSignal(expectObject(options, "options").signal, "options.signal");
  if (signal?.aborted) throw abortError(signal);
  return signal;
}

async function once(emitter, name, options = {}) {
  const signal = signalOf(options);
  const { promise, resolve, reject } = Promise.withResolvers();
  const subscriptions = new Subscriptions();
  function succeed(...args) {
    subscriptions.clear();
    resolve(args);
  }
  subscriptions.add(emitter, name, succeed, { once: true });
  subscriptions.addFailures(emitter, name, signal, (error) => {
    subscriptions.clear();
    reject(error);
  });
  return promise;
}

const AsyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}).prototype,
);

/** `pick` makes an item of an event's arguments. */
function iterateEvents(emitter, event, options, pick) {
  const signal = signalOf(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  expectInteger(high, "options.highWaterMark", 1);
  expectInteger(low, "options.lowWaterMark", 1);
  const subscriptions = new Subscriptions();
  const items = [];
  const requests = [];
  let failure = null;
  let isPaused = false;
  let isOver = false;

  function receive(...args) {
    if (requests.length > 0) {
      requests.shift().resolve({ value: pick(args), done: false });
    } else if (items.push(pick(args)) > high && !isPaused) {
      isPaused = true;
      emitter.pause();
    }
  }
  function close() {
    subscriptions.clear();
    isOver = true;
    const result = { value: undefined, done: true };
    for (const request of requests.splice(0)) request.resolve(result);
    return Promise.resolve(result);
  }
  function fail(error) {
    if (requests.length > 0) requests.shift().reject(error);
    else failure = { error };
    close();
  }

  subscriptions.add(emitter, event, receive);
  subscriptions.addFailures(emitter, event, signal, fail);
  for (const name of options.close ?? []) subscriptions.add(emitter, name, close);

  return {
    __proto__: AsyncIteratorPrototype,
    next() {
      if (items.length > 0) {
        const value = items.shift();
        if (isPaused && items.length < low) {
          isPaused = false;
          if (!isOver) emitter.resume();
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure !== null) {
        const { error } = failure;
        failure = null;
        return Promise.reject(error);
      }
      if (isOver) return close();
      return new Promise((resolve, reject) => requests.push({ resolve, reject }));
    },
    return: close,
    [Symbol.for("nodejs.watermarkData")]: {
      high,
      low,
      get size() {
        return items.length;
      },
      get isPaused() {
        return isPaused;
      },
    },
    throw(error) {
      if (!(error instanceof Error)) {
        throw invalidArgType("EventEmitter.AsyncIterator", "Error", error);
      }
      fail(error);
    },
  };
}

function on(emitter, event, options = {}) {
  return iterateEvents(emitter, event, options, (args) => args);
}

module.exports = { Subscriptions, abortError, iterateEvents, on, once };
