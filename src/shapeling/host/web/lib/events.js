// EventTarget. https://dom.spec.whatwg.org/#interface-eventtarget
"use strict";

const { reportError } = require("support/bindings/loop");
const { codedError, invalidArgType, missingArgs, show } = require("support/errors");
const { defineLazy, emitWarning } = require("support/tools");
const { defineInterface, internalSlot, isObject, toDictionary } = require("support/webidl");

const NO_LISTENERS = Object.freeze([]);
const targets = internalSlot("EventTarget");
let defaultMaxListeners = 10;

/** The listeners of one target. A list is replaced and never changed, as a dispatch may be in it. */
class Listeners {
  byType = new Map();
  handlers = undefined; // For each type, the value of its `on...` attribute.
  max = defaultMaxListeners;
  hasWarned = false;
  onChange = undefined; // Gets a type, and how many listeners it has now.

  constructor(target) {
    this.target = target;
  }

  of(type) {
    return this.byType.get(type) ?? NO_LISTENERS;
  }

  find(type, callback, capture) {
    return this.of(type).find((each) => each.callback === callback && each.capture === capture);
  }

  /** With `unwrap`, the callback gets what that makes of the event. */
  add(type, callback, { capture = false, once = false, passive = false, signal, unwrap }) {
    if (this.find(type, callback, capture)) return;
    const listener = { callback, capture, once, passive, unwrap, isRemoved: false, release: null };
    if (signal) listener.release = whenAborted(signal, () => this.remove(type, listener));
    this.#replace(type, this.of(type).concat(listener));
    if (this.max > 0 && this.of(type).length > this.max && !this.hasWarned) this.#warn(type);
  }

  remove(type, listener) {
    if (listener === undefined || listener.isRemoved) return;
    listener.isRemoved = true;
    listener.release?.();
    const rest = this.of(type).filter((each) => each !== listener);
    this.#replace(type, rest);
  }

  #replace(type, list) {
    if (list.length === 0) this.byType.delete(type);
    else this.byType.set(type, list);
    this.onChange?.(type, list.length);
  }

  #warn(type) {
    this.hasWarned = true;
    const { target } = this;
    const count = this.of(type).length;
    const message =
      `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
      `${target.constructor?.name}. MaxListeners is ${this.max}. ` +
      "Use events.setMaxListeners() to increase limit";
    warn("MaxListenersExceededWarning", message, { target, type, count });
  }

  /** https://dom.spec.whatwg.org/#concept-event-dispatch, where no target has a parent. */
  dispatch(event, state) {
    const { type } = state;
    state.target = state.currentTarget = this.target;
    for (const listener of this.of(type)) {
      if (state.isStoppedImmediately) break;
      if (listener.isRemoved) continue;
      if (listener.once) this.remove(type, listener);
      state.isInPassiveListener = listener.passive;
      invoke(listener.callback, this.target, listener.unwrap ? listener.unwrap(event) : event);
    }
    state.currentTarget = null;
    state.isInPassiveListener = state.isStopped = state.isStoppedImmediately = false;
    return !state.isCanceled;
  }
}

/** As in Node, a listener's rejection is uncaught just as its exception is. */
function invoke(callback, target, argument) {
  try {
    const result =
      typeof callback === "function"
        ? Reflect.apply(callback, target, [argument])
        : callback.handleEvent?.(argument);
    if (typeof result?.then === "function") result.then(undefined, reportError);
  } catch (error) {
    reportError(error);
  }
}

/** Warnings are Node's, and go by way of `process`. */
function warn(name, message, properties) {
  if (!require("web/bindings/host").hasNode()) return;
  emitWarning(Object.assign(new Error(message), { name }, properties));
}

function whenAborted(signal, callback) {
  return require("web/abort").whenAborted(signal, callback);
}

/** Whether there is one: null and undefined are allowed, and have no effect. */
function isListener(value) {
  if (value === undefined || value === null) return false;
  if (!isObject(value)) throw invalidArgType("listener", "EventListener", value);
  return true;
}

function toListenerOptions(options) {
  if (typeof options === "boolean") return { capture: options };
  const { capture, once, passive, signal } = toDictionary(options, "options");
  if (signal !== undefined && !(isObject(signal) && "aborted" in signal)) {
    throw invalidArgType("options.signal", "AbortSignal", signal);
  }
  return { capture: Boolean(capture), once: Boolean(once), passive: Boolean(passive), signal };
}

class EventTarget {
  constructor() {
    becomeTarget(this);
  }

  addEventListener(type, listener, options = undefined) {
    const listeners = targets.of(this);
    if (arguments.length < 2) throw missingArgs("type", "listener");
    type = `${type}`;
    const settings = toListenerOptions(options);
    if (!isListener(listener)) {
      const message = `addEventListener called with ${show(listener)} which has no effect.`;
      warn("AddEventListenerArgumentTypeWarning", message, { target: this, type });
    } else if (!settings.signal?.aborted) {
      listeners.add(type, listener, settings);
    }
  }

  removeEventListener(type, listener, options = undefined) {
    const listeners = targets.of(this);
    if (arguments.length < 2) throw missingArgs("type", "listener");
    type = `${type}`;
    const capture = Boolean(isObject(options) ? options.capture : options);
    if (isListener(listener)) listeners.remove(type, listeners.find(type, listener, capture));
  }

  dispatchEvent(event) {
    const listeners = targets.of(this);
    if (arguments.length === 0) throw missingArgs("event");
    const state = require("web/event").events.ofArgument(event, "event");
    if (state.currentTarget !== null) {
      const message = `The event "${state.type}" is already being dispatched`;
      throw codedError(Error, "ERR_EVENT_RECURSION", message);
    }
    state.isTrusted = false;
    return listeners.dispatch(event, state);
  }
}

defineInterface(EventTarget, () => ({}));

/** For an instance that no constructor runs for. Returns its `Listeners`. */
function becomeTarget(object) {
  const listeners = new Listeners(object);
  targets.attach(object, listeners);
  return listeners;
}

/** Dispatches an event of the host's own. It is only made if something listens for it. */
function fireEvent(target, type, makeEvent = undefined) {
  const listeners = targets.of(target);
  if (!listeners.byType.has(type)) return;
  const { Event, events } = require("web/event");
  const event = makeEvent ? makeEvent() : new Event(type);
  const state = events.of(event);
  state.isTrusted = true;
  listeners.dispatch(event, state);
}

/** https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes */
function defineEventHandler(Class, type) {
  const name = `on${type}`;
  const attribute = {
    get [name]() {
      return targets.of(this).handlers?.get(type)?.value ?? null;
    },
    set [name](value) {
      setHandler(targets.of(this), type, value);
    },
  };
  Object.defineProperty(Class.prototype, name, Object.getOwnPropertyDescriptor(attribute, name));
}

function setHandler(listeners, type, value) {
  const handlers = (listeners.handlers ??= new Map());
  if (!handlers.has(type)) {
    handlers.set(type, {
      value: null,
      handleEvent(event) {
        if (typeof this.value !== "function") return undefined;
        return Reflect.apply(this.value, listeners.target, [event]);
      },
    });
  }
  const handler = handlers.get(type);
  handler.value = isObject(value) ? value : null;
  if (handler.value === null) listeners.remove(type, listeners.find(type, handler, false));
  else listeners.add(type, handler, {});
}

/** The callbacks, as they were given. */
function listenersOf(target, type) {
  const listeners = targets.of(target);
  const handler = listeners.handlers?.get(type);
  return listeners
    .of(type)
    .map(({ callback }) => (callback === handler ? handler.value : callback));
}

module.exports = {
  EventTarget,
  becomeTarget,
  defineEventHandler,
  fireEvent,
  getMaxListeners: (target) => targets.of(target).max,
  isEventTarget: targets.has,
  listenersOf,
  setDefaultMaxListeners(count) {
    defaultMaxListeners = count;
  },
  setMaxListeners(target, count) {
    Object.assign(targets.of(target), { max: count, hasWarned: false });
  },
  targets,
};
defineLazy(module.exports, {
  CustomEvent: () => require("web/event").CustomEvent,
  Event: () => require("web/event").Event,
});
