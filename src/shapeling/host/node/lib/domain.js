// https://nodejs.org/api/domain.html. The entered domains follow async work as a store does, so
// an error belongs to the domain in which it is thrown, wherever its emitter was made.
"use strict";

const { AsyncLocalStorage } = require("node/async_hooks");
const EventEmitter = require("node/events");
const process = require("node/process");
const { routeExceptions } = require("node/process/ending");
const { defineHidden } = require("support/tools");

const entered = new AsyncLocalStorage({ defaultValue: [] }); // The innermost is last.

function describe(error, domain, facts) {
  if (Object(error) === error) Object.assign(defineHidden(error, "domain", domain), facts);
  return error;
}

class Domain extends EventEmitter {
  #listeners = new Map(); // For the errors of each member.

  get members() {
    return [...this.#listeners.keys()];
  }

  enter() {
    entered.enterWith([...entered.getStore(), this]);
  }

  exit() {
    const index = entered.getStore().lastIndexOf(this);
    if (index >= 0) entered.enterWith(entered.getStore().slice(0, index));
  }

  /** If the callback throws, the domain stays entered, and so gets the error. */
  #call(callback, receiver, args) {
    this.enter();
    const result = Reflect.apply(callback, receiver, args);
    this.exit();
    return result;
  }

  run(callback, ...args) {
    return this.#call(callback, this, args);
  }

  bind(callback) {
    const domain = this;
    function bound(...args) {
      return domain.#call(callback, this, args);
    }
    return defineHidden(bound, "domain", this);
  }

  intercept(callback) {
    const domain = this;
    return function intercepted(error, ...args) {
      if (!(error instanceof Error)) return domain.#call(callback, this, args);
      domain.emit("error", describe(error, domain, { domainBound: callback, domainThrown: false }));
      return undefined;
    };
  }

  add(emitter) {
    emitter.domain?.remove(emitter);
    const listener = (error) => {
      if (emitter.listenerCount("error") > 1) return;
      this.emit("error", describe(error, this, { domainEmitter: emitter, domainThrown: false }));
    };
    this.#listeners.set(defineHidden(emitter, "domain", this), listener);
    emitter.on?.("error", listener);
  }

  remove(emitter) {
    if (!this.#listeners.has(emitter)) return;
    emitter.off?.("error", this.#listeners.get(emitter));
    emitter.domain = null;
    this.#listeners.delete(emitter);
  }
}

/** Whether a domain has taken it. What its listener throws goes to the next one out. */
function takeException(error) {
  const domain = entered.getStore().findLast((each) => each.listenerCount("error") > 0);
  if (!domain) return false;
  while (entered.getStore().includes(domain)) domain.exit();
  try {
    return domain.emit("error", describe(error, domain, { domainThrown: true }));
  } catch (failure) {
    if (takeException(failure)) return true;
    throw failure;
  }
}
routeExceptions(takeException);

const active = {
  get: () => entered.getStore().at(-1) ?? null,
  set: (domain) => entered.enterWith(domain ? [domain] : []),
  enumerable: true,
  configurable: true,
};
Object.defineProperty(process, "domain", active);

const create = () => new Domain();

module.exports = Object.defineProperty({ Domain, create, createDomain: create }, "active", active);
