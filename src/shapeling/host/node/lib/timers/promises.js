// https://nodejs.org/api/timers.html#timers-promises-api
"use strict";

const timers = require("node/timers/handles");
const { AbortError, illegalConstructor, invalidThis } = require("support/errors");
const { expectBoolean, expectNumber, expectObject, expectSignal } = require("support/expect");

const abortedBy = (signal) => new AbortError(undefined, { cause: signal.reason });

function readOptions(delay, options) {
  if (delay !== undefined) expectNumber(delay, "delay");
  const { signal, ref = true } = expectObject(options, "options");
  expectSignal(signal, "options.signal");
  expectBoolean(ref, "options.ref");
  if (signal?.aborted) throw abortedBy(signal);
  return { signal, ref };
}

/** `start` gets a callback, and returns a timer. */
function wait(start, delay, value, options) {
  return new Promise((resolve, reject) => {
    const { signal, ref } = readOptions(delay, options);
    const timer = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    function abort() {
      timer[Symbol.dispose]();
      reject(abortedBy(signal));
    }
    if (!ref) timer.unref();
    signal?.addEventListener("abort", abort, { once: true });
  });
}

function setTimeout(delay, value, options = {}) {
  return wait((callback) => timers.setTimeout(callback, delay), delay, value, options);
}

function setImmediate(value, options = {}) {
  return wait(timers.setImmediate, undefined, value, options);
}

async function* setInterval(delay, value, options = {}) {
  const { signal, ref } = readOptions(delay, options);
  let unseen = 0;
  let wake = () => {};
  const timer = timers.setInterval(() => {
    unseen++;
    wake();
  }, delay);
  const abort = () => {
    timer.close();
    wake();
  };
  if (!ref) timer.unref();
  signal?.addEventListener("abort", abort, { once: true });
  try {
    while (!signal?.aborted) {
      if (unseen === 0) await new Promise((resolve) => (wake = resolve));
      for (; unseen > 0; unseen--) yield value;
    }
    throw abortedBy(signal);
  } finally {
    timer.close();
    signal?.removeEventListener("abort", abort);
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield() {
    if (this !== scheduler) throw invalidThis("Scheduler");
    return setImmediate();
  }

  wait(delay, options) {
    if (this !== scheduler) throw invalidThis("Scheduler");
    return setTimeout(delay, undefined, options);
  }
}

const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
