// EventEmitter. https://nodejs.org/api/events.html
"use strict";

const { defineHidden, defineLazy, emitWarning, nextTick } = require("support/tools");

const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const captures = Symbol("kCapture");
const keepsSlots = Symbol("shapeMode");
const expect = () => require("support/expect");

let defaultMaxListeners = 10;

// Packages reach into `_events`, so it is laid out as in Node: each event has one function, or an
// array of several. An array is replaced rather than changed, except to grow at its end, so `emit`
// needs no copy.
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

EventEmitter.init = function (options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) {
    forgetListeners(this);
  } else {
    // A stream comes with empty slots for its usual events.
    this._eventsCount ||= 0;
    this[keepsSlots] = true;
  }
  this._maxListeners ||= undefined;
  this[captures] = options?.captureRejections
    ? expect().expectBoolean(options.captureRejections, "options.captureRejections")
    : prototype[captures];
};

function forgetListeners(emitter) {
  emitter._events = { __proto__: null };
  emitter._eventsCount = 0;
  emitter[keepsSlots] = false;
}

function checkListener(listener) {
  if (typeof listener !== "function") expect().expectFunction(listener, "listener");
}

/** A new array of what is registered, in which a listener for one time is still wrapped. */
function registered(emitter, type) {
  const entry = emitter._events?.[type];
  if (entry === undefined) return [];
  return typeof entry === "function" ? [entry] : entry.slice();
}

const unwrap = (listener) => listener.listener ?? listener;
const limitOf = ({ _maxListeners }) => _maxListeners ?? EventEmitter.defaultMaxListeners;

function register(emitter, type, listener, isFirst) {
  checkListener(listener);
  if (emitter._events?.newListener !== undefined) {
    emitter.emit("newListener", type, unwrap(listener));
  }
  if (emitter._events === undefined) forgetListeners(emitter);
  const events = emitter._events;
  let entry = events[type];
  if (entry === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof entry === "function") entry = [entry];
  if (isFirst) entry = spliced(entry, 0, 0, listener);
  else entry.push(listener);
  events[type] = entry;
  const limit = limitOf(emitter);
  if (limit > 0 && entry.length > limit && !entry.warned) {
    entry.warned = true;
    emitWarning(require("node/events/errors").leakWarning(emitter, type, entry.length, limit));
  }
  return emitter;
}

function spliced(listeners, ...change) {
  const result = listeners.toSpliced(...change);
  if (listeners.warned) result.warned = true;
  return result;
}

function dropEvent(emitter, type) {
  emitter._eventsCount--;
  if (emitter[keepsSlots]) emitter._events[type] = undefined;
  else if (emitter._eventsCount === 0) forgetListeners(emitter);
  else delete emitter._events[type];
}

function forOneTime(emitter, type, listener) {
  checkListener(listener);
  let hasFired = false;
  function onceWrapper(...args) {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(type, onceWrapper);
    return Reflect.apply(listener, emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

function captureRejection(emitter, result, type, args) {
  function report(error) {
    if (typeof emitter[captureRejectionSymbol] === "function") {
      emitter[captureRejectionSymbol](error, type, ...args);
      return;
    }
    // A listener for "error" that rejects too would go round for ever.
    const before = emitter[captures];
    emitter[captures] = false;
    try {
      emitter.emit("error", error);
    } finally {
      emitter[captures] = before;
    }
  }
  try {
    const then = result?.then;
    if (typeof then === "function") then.call(result, undefined, (why) => nextTick(report, why));
  } catch (error) {
    emitter.emit("error", error);
  }
}

const { prototype } = EventEmitter;
defineHidden(prototype, captures, false);
Object.assign(prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  setMaxListeners(count) {
    this._maxListeners = expect().expectNumber(count, "setMaxListeners", 0);
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  emit(type, ...args) {
    const events = this._events;
    if (type === "error") {
      if (events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
      if (events?.error === undefined) {
        throw args[0] instanceof Error ? args[0] : require("node/events/errors").unhandled(args[0]);
      }
    }
    const entry = events?.[type];
    if (entry === undefined) return false;
    const isSingle = typeof entry === "function";
    for (let index = 0, count = isSingle ? 1 : entry.length; index < count; index++) {
      const result = Reflect.apply(isSingle ? entry : entry[index], this, args);
      if (result !== undefined && this[captures]) captureRejection(this, result, type, args);
    }
    return true;
  },

  addListener(type, listener) {
    return register(this, type, listener, false);
  },

  prependListener(type, listener) {
    return register(this, type, listener, true);
  },

  once(type, listener) {
    this.on(type, forOneTime(this, type, listener));
    return this;
  },

  prependOnceListener(type, listener) {
    this.prependListener(type, forOneTime(this, type, listener));
    return this;
  },

  removeListener(type, listener) {
    checkListener(listener);
    const events = this._events;
    const entry = events?.[type];
    if (entry === undefined) return this;
    const all = typeof entry === "function" ? [entry] : entry;
    let index = all.length - 1;
    while (index >= 0 && all[index] !== listener && all[index].listener !== listener) index--;
    if (index < 0) return this;
    if (all.length === 1) dropEvent(this, type);
    else events[type] = all.length === 2 ? all[1 - index] : spliced(all, index, 1);
    if (events.removeListener !== undefined) this.emit("removeListener", type, unwrap(all[index]));
    return this;
  },

  removeAllListeners(type) {
    const events = this._events;
    if (events === undefined) return this;
    const isObserved = events.removeListener !== undefined;
    if (arguments.length === 0) {
      if (isObserved) {
        const others = Reflect.ownKeys(events).filter((name) => name !== "removeListener");
        for (const name of [...others, "removeListener"]) this.removeAllListeners(name);
      }
      forgetListeners(this);
    } else if (isObserved) {
      for (const listener of registered(this, type).reverse()) this.removeListener(type, listener);
    } else if (events[type] !== undefined) {
      dropEvent(this, type);
    }
    return this;
  },

  listeners(type) {
    return registered(this, type).map(unwrap);
  },

  rawListeners(type) {
    return registered(this, type);
  },

  listenerCount(type, listener) {
    const entry = this._events?.[type];
    if (entry === undefined) return 0;
    if (listener === undefined || listener === null) {
      return typeof entry === "function" ? 1 : entry.length;
    }
    const isIt = (each) => each === listener || each.listener === listener;
    return registered(this, type).filter(isIt).length;
  },

  eventNames() {
    const events = this._events ?? {};
    return Reflect.ownKeys(events).filter((name) => events[name] !== undefined);
  },
});
prototype.on = prototype.addListener;
prototype.off = prototype.removeListener;

Object.assign(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol,
  errorMonitor,
});
Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => prototype[captures],
    set(value) {
      prototype[captures] = expect().expectBoolean(value, "EventEmitter.captureRejections");
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(count) {
      defaultMaxListeners = expect().expectNumber(count, "defaultMaxListeners", 0);
      require("web/events").setDefaultMaxListeners(count);
    },
  },
});

module.exports = defineLazy(EventEmitter, {
  addAbortListener: () => require("node/events/listeners").addAbortListener,
  getEventListeners: () => require("node/events/listeners").getEventListeners,
  getMaxListeners: () => require("node/events/listeners").getMaxListeners,
  listenerCount: () => require("node/events/listeners").listenerCount,
  setMaxListeners: () => require("node/events/listeners").setMaxListeners,
  on: () => require("node/events/waiting").on,
  once: () => require("node/events/waiting").once,
  EventEmitterAsyncResource: () => require("node/events/async_resource"),
});
