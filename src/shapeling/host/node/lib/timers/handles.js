// Timeouts and immediates, apart from the `timers` module, which fake timers patch.
"use strict";

const loop = require("support/bindings/loop");
const { expectFunction } = require("support/expect");
const { customPromisify, emitWarning } = require("support/tools");

const MAX_DELAY = 2 ** 31 - 1;

// Only the timers that were turned into numbers are here, and only until they end.
const timeoutsById = new Map();
let lastId = 0;
const warningsGiven = new Set();

function warn(problem, type) {
  if (type !== "TimeoutOverflowWarning" && warningsGiven.has(type)) return;
  warningsGiven.add(type);
  emitWarning(`${problem}.\nTimeout duration was set to 1.`, type);
}

function toDelay(given) {
  const delay = given === undefined ? 1 : given * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (delay > MAX_DELAY) {
    warn(`${delay} does not fit into a 32-bit signed integer`, "TimeoutOverflowWarning");
  } else if (delay < 0) {
    warn(`${delay} is a negative number`, "TimeoutNegativeWarning");
  } else if (Number.isNaN(delay)) {
    warn("NaN is not a number", "TimeoutNaNWarning");
  }
  return 1;
}

/** The members with an underscore are those that packages are known to read. */
class Timeout {
  #task = null;
  #id = null;
  #hasRef = true;

  constructor(callback, delay, args, repeats) {
    this._idleTimeout = toDelay(delay);
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this.#start();
  }

  #start() {
    if (this.#task !== null) loop.cancel(this.#task);
    this.#task = loop.startTimer(() => this.#fire(), Math.trunc(this._idleTimeout));
    if (!this.#hasRef) loop.setRef(this.#task, false);
  }

  #fire() {
    this.#task = null;
    try {
      if (this._onTimeout) Reflect.apply(this._onTimeout, this, this._timerArgs);
    } finally {
      if (this._repeat && this._onTimeout && this._idleTimeout !== -1) {
        this._idleTimeout = this._repeat;
        this.#start();
      } else if (this.#task === null) {
        this.#end();
      }
    }
  }

  #end() {
    this._destroyed = true;
    timeoutsById.delete(`${this.#id}`);
  }

  #setRef(hasRef) {
    this.#hasRef = hasRef;
    if (this.#task !== null) loop.setRef(this.#task, hasRef);
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return this.#hasRef;
  }

  refresh() {
    if (this._idleTimeout >= 0) {
      this._destroyed = false;
      this.#start();
    }
    return this;
  }

  close() {
    if (this.#task !== null) loop.cancel(this.#task);
    this.#task = this._onTimeout = null;
    this._idleTimeout = -1;
    this.#end();
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    this.#id ??= ++lastId;
    if (!this._destroyed) timeoutsById.set(`${this.#id}`, this);
    return this.#id;
  }
}

class Immediate {
  #task;
  #hasRef = true;

  constructor(callback, args) {
    this._onImmediate = callback;
    this._destroyed = false;
    this.#task = loop.postImmediate(() => {
      this[Symbol.dispose]();
      this._onImmediate = callback; // Stack traces name the callback after it.
      try {
        Reflect.apply(callback, this, args);
      } finally {
        this._onImmediate = null;
      }
    });
  }

  #setRef(hasRef) {
    this.#hasRef = hasRef && !this._destroyed;
    loop.setRef(this.#task, this.#hasRef);
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return this.#hasRef;
  }

  [Symbol.dispose]() {
    loop.cancel(this.#task);
    this._onImmediate = null;
    this._destroyed = true;
    this.#hasRef = false;
  }
}

function setTimeout(callback, delay, ...args) {
  return new Timeout(expectFunction(callback, "callback"), delay, args, false);
}

function setInterval(callback, delay, ...args) {
  return new Timeout(expectFunction(callback, "callback"), delay, args, true);
}

function setImmediate(callback, ...args) {
  return new Immediate(expectFunction(callback, "callback"), args);
}

const { close } = Timeout.prototype;

function clearTimeout(timeout) {
  const isId = typeof timeout === "number" || typeof timeout === "string";
  const found = isId ? timeoutsById.get(`${timeout}`) : timeout;
  if (found instanceof Timeout) close.call(found);
}

function clearInterval(timeout) {
  clearTimeout(timeout);
}

function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate[Symbol.dispose]();
}

for (const start of [setTimeout, setImmediate]) {
  const get = () => require("node/timers/promises")[start.name];
  Object.defineProperty(start, customPromisify, { get, enumerable: true });
}

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
};
