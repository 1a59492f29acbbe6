// https://nodejs.org/api/diagnostics_channel.html
"use strict";

const { reportError } = require("support/bindings/loop");
const { invalidArgType } = require("support/errors");
const { expectFunction } = require("support/expect");

const channels = new Map();

class Channel {
  #subscribers = []; // Replaced and never changed, so that a message goes to those it began with.
  #stores = new Map();

  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, expectFunction(subscriber, "subscription")];
  }

  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  bindStore(store, transform = (message) => message) {
    this.#stores.set(store, transform);
  }

  unbindStore(store) {
    return this.#stores.delete(store);
  }

  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        reportError(error);
      }
    }
  }

  runStores(message, callback, thisArg, ...args) {
    let run = () => {
      this.publish(message);
      return Reflect.apply(callback, thisArg, args);
    };
    for (const [store, transform] of this.#stores) run = inStore(store, transform, message, run);
    return run();
  }
}

function inStore(store, transform, message, run) {
  return () => {
    let value;
    try {
      value = transform(message);
    } catch (error) {
      reportError(error);
      return run();
    }
    return store.run(value, run);
  };
}

function channel(name) {
  if (typeof name !== "string" && typeof name !== "symbol") {
    throw invalidArgType("channel", ["string", "symbol"], name);
  }
  return channels.get(name) ?? new Channel(name);
}

const PHASES = ["start", "end", "asyncStart", "asyncEnd", "error"];

function channelFor(phase, source) {
  if (typeof source === "string") return channel(`tracing:${source}:${phase}`);
  if (typeof source !== "object" || source === null) {
    throw invalidArgType("nameOrChannels", ["string", "object", "TracingChannel"], source);
  }
  if (source[phase] instanceof Channel) return source[phase];
  throw invalidArgType(`nameOrChannels.${phase}`, "Channel", source[phase]);
}

class TracingChannel {
  constructor(nameOrChannels) {
    for (const phase of PHASES) {
      Object.defineProperty(this, phase, { value: channelFor(phase, nameOrChannels) });
    }
  }

  get hasSubscribers() {
    return PHASES.some((phase) => this[phase].hasSubscribers);
  }

  subscribe(handlers) {
    for (const phase of PHASES) if (handlers[phase]) this[phase].subscribe(handlers[phase]);
  }

  unsubscribe(handlers) {
    const given = PHASES.filter((phase) => handlers[phase]);
    return given.map((phase) => this[phase].unsubscribe(handlers[phase])).every(Boolean);
  }

  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  #trace(context, run) {
    return this.start.runStores(context, () => {
      try {
        return run();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  traceSync(callback, context = {}, thisArg, ...args) {
    const run = () => Reflect.apply(callback, thisArg, args);
    return this.hasSubscribers ? this.#trace(context, () => (context.result = run())) : run();
  }

  tracePromise(callback, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(callback, thisArg, args);
    const resume = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    const fulfil = (result) => {
      context.result = result;
      resume();
      return result;
    };
    const reject = (error) => {
      this.#fail(context, error);
      resume();
      throw error;
    };
    return this.#trace(context, () =>
      Promise.resolve(Reflect.apply(callback, thisArg, args)).then(fulfil, reject),
    );
  }

  traceCallback(operation, position = -1, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(operation, thisArg, args);
    const callback = expectFunction(args.at(position), "callback");
    const tracing = this;
    function traced(...results) {
      if (results[0]) tracing.#fail(context, results[0]);
      else context.result = results[1];
      return tracing.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, results);
        } finally {
          tracing.asyncEnd.publish(context);
        }
      });
    }
    return this.#trace(context, () =>
      Reflect.apply(operation, thisArg, args.with(position, traced)),
    );
  }
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  tracingChannel: (nameOrChannels) => new TracingChannel(nameOrChannels),
};
