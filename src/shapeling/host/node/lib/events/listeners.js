// The functions of `events` that take an EventEmitter or an EventTarget alike.
"use strict";

const EventEmitter = require("node/events");
const { invalidArgType } = require("support/errors");
const { expectFunction, expectNumber, expectSignal } = require("support/expect");

/** The web's module for targets, once it is certain that this is one. */
function eventsOf(target, name = "emitter") {
  const events = require("web/events");
  if (events.isEventTarget(target)) return events;
  throw invalidArgType(name, ["EventEmitter", "EventTarget"], target);
}

function getEventListeners(emitter, type) {
  if (typeof emitter?.listeners === "function") return emitter.listeners(type);
  return eventsOf(emitter).listenersOf(emitter, type);
}

function listenerCount(emitter, type) {
  if (typeof emitter.listenerCount === "function") return emitter.listenerCount(type);
  return eventsOf(emitter).listenersOf(emitter, type).length;
}

function getMaxListeners(emitter) {
  if (typeof emitter?.getMaxListeners === "function") return emitter.getMaxListeners();
  return eventsOf(emitter).getMaxListeners(emitter);
}

function setMaxListeners(count = EventEmitter.defaultMaxListeners, ...targets) {
  expectNumber(count, "setMaxListeners", 0);
  if (targets.length === 0) EventEmitter.defaultMaxListeners = count;
  for (const target of targets) {
    if (typeof target?.setMaxListeners === "function") target.setMaxListeners(count);
    else eventsOf(target, "eventTargets").setMaxListeners(target, count);
  }
}

function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType("signal", "AbortSignal", signal);
  expectSignal(signal, "signal");
  expectFunction(listener, "listener");
  const { Event, queueMicrotask } = require("web");
  if (signal.aborted) {
    queueMicrotask(() => listener());
    return { __proto__: null, [Symbol.dispose]() {} };
  }
  let isDue = true;
  function notify(event) {
    if (!isDue) return;
    dispose();
    listener.call(signal, event);
  }
  function dispose() {
    isDue = false;
    signal.removeEventListener("abort", notify);
    forget();
  }
  signal.addEventListener("abort", notify);
  // It is owed the call even if an earlier listener stops the event.
  const forget = require("web/abort").whenAborted(signal, () => {
    const event = Object.defineProperty(new Event("abort"), "target", { value: signal });
    queueMicrotask(() => notify(event));
  });
  return { __proto__: null, [Symbol.dispose]: dispose };
}

module.exports = {
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  listenerCount,
  setMaxListeners,
};
