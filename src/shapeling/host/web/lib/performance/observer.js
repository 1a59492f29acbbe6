// The timeline's buffers, and PerformanceObserver. https://w3c.github.io/performance-timeline/
"use strict";

const { postImmediate, reportError } = require("support/bindings/loop");
const errors = require("support/errors");
const { expectArray, expectFunction, expectObject } = require("support/expect");
const { defineInterface, domException, internalSlot } = require("support/webidl");
const { createQueries, entries } = require("web/performance/entries");

const SUPPORTED_TYPES = Object.freeze(["function", "mark", "measure", "resource"]);

const observers = internalSlot("PerformanceObserver");
const lists = internalSlot("PerformanceObserverEntryList");

const buffers = { __proto__: null, mark: [], measure: [], resource: [] };
const connected = new Set();

/** Hands an entry to those who observe its type. */
function announce(entry) {
  const { entryType } = entries.of(entry);
  for (const observer of connected) {
    if (observer.types.has(entryType)) enqueue(observer, [entry]);
  }
}

function enqueue(observer, list) {
  for (const entry of list) observer.queue.push(entry);
  postImmediate(deliver);
}

function deliver() {
  for (const { queue, callback, object } of [...connected]) {
    if (queue.length === 0) continue;
    const list = lists.create(PerformanceObserverEntryList, queue.splice(0));
    try {
      Reflect.apply(callback, object, [list, object]);
    } catch (error) {
      reportError(error);
    }
  }
}

class PerformanceObserverEntryList {
  constructor() {
    throw errors.illegalConstructor();
  }
}

Object.assign(PerformanceObserverEntryList.prototype, createQueries(lists.of));
defineInterface(PerformanceObserverEntryList, lists.of);

/** An observer takes its types either one at a time or all at once, until it is disconnected. */
function settleMode(observer, mode) {
  if ((observer.mode ??= mode) === mode) return;
  const message = `PerformanceObserver can not change to ${mode} observations`;
  throw domException("InvalidModificationError", message);
}

class PerformanceObserver {
  constructor(callback) {
    expectFunction(callback, "callback");
    observers.attach(this, {
      object: this,
      callback,
      types: new Set(),
      queue: [],
      mode: undefined,
    });
  }

  static get supportedEntryTypes() {
    return SUPPORTED_TYPES;
  }

  observe(options = {}) {
    const observer = observers.of(this);
    const { buffered, entryTypes, type } = expectObject(options, "options");
    if (entryTypes === undefined && type === undefined) {
      throw errors.missingArgs("options.entryTypes", "options.type");
    }
    if (entryTypes !== undefined && type !== undefined) {
      const problem = "options.entryTypes can not set with options.type together";
      throw errors.invalidArgValue("options.entryTypes", entryTypes, problem);
    }
    settleMode(observer, type === undefined ? "multiple" : "single");
    const wanted = type === undefined ? expectArray(entryTypes, "options.entryTypes") : [type];
    if (type === undefined) observer.types.clear();
    for (const each of wanted) if (SUPPORTED_TYPES.includes(each)) observer.types.add(each);
    if (observer.types.size > 0) connected.add(observer);
    else connected.delete(observer);
    if (buffered && type in buffers) enqueue(observer, buffers[type]);
  }

  disconnect() {
    const observer = observers.of(this);
    connected.delete(observer);
    observer.types.clear();
    observer.queue.length = 0;
    observer.mode = undefined;
  }

  takeRecords() {
    return observers.of(this).queue.splice(0);
  }
}

defineInterface(PerformanceObserver, (object) => {
  const observer = observers.of(object);
  const { types, queue } = observer;
  const pending = queue.length > 0;
  return { connected: connected.has(observer), pending, entryTypes: [...types], buffer: queue };
});

module.exports = { PerformanceObserver, PerformanceObserverEntryList, announce, buffers };
