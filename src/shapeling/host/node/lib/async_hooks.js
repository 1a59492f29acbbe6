// https://nodejs.org/api/async_context.html
"use strict";

const context = require("node/bindings/async_context");
const { codedError, unsupported } = require("support/errors");
const { expectFunction, expectObject, expectString } = require("support/expect");

/** The current stores with one more. It is a copy, since earlier work holds on to them. */
const storesWith = (storage, store) => new Map(context.current()).set(storage, store);

function storesWithout(storage) {
  const stores = new Map(context.current());
  stores.delete(storage);
  return stores;
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  constructor(options = {}) {
    const { defaultValue, name = "" } = expectObject(options, "options");
    this.#defaultValue = defaultValue;
    this.#name = `${name}`;
  }

  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((callback, ...args) => callback(...args));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const stores = context.current();
    return stores?.has(this) ? stores.get(this) : this.#defaultValue;
  }

  run(store, callback, ...args) {
    const outer = context.current();
    const inner = storesWith(this, store);
    context.enter(inner);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      // What the callback has entered in another storage stays.
      if (context.current() === inner) context.enter(outer);
      else
        context.enter(outer?.has(this) ? storesWith(this, outer.get(this)) : storesWithout(this));
    }
  }

  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  enterWith(store) {
    context.enter(storesWith(this, store));
  }

  disable() {
    context.current()?.delete(this);
    context.enter(storesWithout(this));
  }
}

// Only a resource that a script makes has an id. The program itself is the first.
const program = { id: 1, triggerId: 0, resource: {} };
let running = program;
let lastId = program.id;

class AsyncResource {
  #scope;

  constructor(type, options = {}) {
    expectString(type, "type");
    const triggerId =
      typeof options === "number" ? options : (options.triggerAsyncId ?? running.id);
    if (!Number.isSafeInteger(triggerId) || triggerId < -1) {
      const message = `Invalid triggerAsyncId value: ${triggerId}`;
      throw codedError(RangeError, "ERR_INVALID_ASYNC_ID", message);
    }
    this.#scope = { id: ++lastId, triggerId, resource: this, stores: context.current() };
  }

  static bind(callback, type, thisArg) {
    expectFunction(callback, "fn");
    return new AsyncResource(type || callback.name || "bound-anonymous-fn").bind(callback, thisArg);
  }

  runInAsyncScope(callback, thisArg, ...args) {
    const [outer, outerStores] = [running, context.current()];
    running = this.#scope;
    context.enter(running.stores);
    try {
      return Reflect.apply(callback, thisArg, args);
    } finally {
      running = outer;
      context.enter(outerStores);
    }
  }

  bind(callback, thisArg) {
    expectFunction(callback, "fn");
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(callback, thisArg === undefined ? this : thisArg, ...args);
    }
    return Object.defineProperty(bound, "length", { value: callback.length });
  }

  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#scope.id;
  }

  triggerAsyncId() {
    return this.#scope.triggerId;
  }
}

function createHook() {
  return {
    enable() {
      throw unsupported("async_hooks.createHook", "use AsyncLocalStorage");
    },
    disable() {
      return this;
    },
  };
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  createHook,
  executionAsyncId: () => running.id,
  executionAsyncResource: () => running.resource,
  triggerAsyncId: () => running.triggerId,
};
