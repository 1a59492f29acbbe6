// AbortController and AbortSignal. https://dom.spec.whatwg.org/#aborting-ongoing-activities
"use strict";

const { reportError, setRef, startTimer } = require("support/bindings/loop");
const { illegalConstructor } = require("support/errors");
const { defineInterface, domException, internalSlot, toSequence } = require("support/webidl");
const { EventTarget, becomeTarget, defineEventHandler, fireEvent } = require("web/events");

const signals = internalSlot("AbortSignal");
const controllers = internalSlot("AbortController");

class Signal {
  isAborted = false;
  reason = undefined;
  algorithms = new Set();
  sources = null; // Of a signal that `any` made: those that it follows.
  link = null; // And how they hold it, which is weakly unless something waits for it.
  dependents = []; // The links of those that follow this one.
  sweepAt = 16;

  constructor() {
    this.object = signals.create(AbortSignal, this);
    this.listeners = becomeTarget(this.object);
    this.listeners.max = 0;
  }

  /** https://dom.spec.whatwg.org/#abortsignal-signal-abort */
  abort(reason = domException("AbortError", "This operation was aborted")) {
    if (this.isAborted) return;
    const dependents = this.dependents.splice(0).map((link) => link.weak.deref());
    const aborted = [this, ...dependents.filter((each) => each && !each.isAborted)];
    for (const signal of aborted) {
      signal.isAborted = true;
      signal.reason = reason;
    }
    for (const signal of aborted) signal.#notify();
  }

  #notify() {
    for (const algorithm of this.algorithms) {
      try {
        algorithm();
      } catch (error) {
        reportError(error);
      }
    }
    this.algorithms.clear();
    this.updateLink();
    fireEvent(this.object, "abort");
  }

  follow(others) {
    this.sources = new Set(others.flatMap((other) => [...(other.sources ?? [other])]));
    this.link = { weak: new WeakRef(this), strong: null };
    this.listeners.onChange = () => this.updateLink();
    for (const source of this.sources) source.#addDependent(this.link);
  }

  #addDependent(link) {
    if (this.dependents.push(link) < this.sweepAt) return;
    this.dependents = this.dependents.filter((each) => each.weak.deref()?.isAborted === false);
    this.sweepAt = 2 * this.dependents.length + 16;
  }

  updateLink() {
    if (this.link === null) return;
    const isAwaited = this.algorithms.size > 0 || this.listeners.byType.has("abort");
    this.link.strong = isAwaited && !this.isAborted ? this : null;
  }
}

class AbortSignal extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }

  get aborted() {
    return signals.of(this).isAborted;
  }

  get reason() {
    return signals.of(this).reason;
  }

  throwIfAborted() {
    const { isAborted, reason } = signals.of(this);
    if (isAborted) throw reason;
  }

  static abort(reason = undefined) {
    const signal = new Signal();
    signal.abort(reason);
    return signal.object;
  }

  static timeout(delay) {
    require("support/expect").expectUint32(delay, "delay");
    const signal = new Signal();
    const expire = () =>
      signal.abort(domException("TimeoutError", "The operation was aborted due to timeout"));
    setRef(startTimer(expire, Math.max(delay, 1)), false);
    return signal.object;
  }

  static any(iterable) {
    const others = toSequence(iterable, "signals", (item, index) =>
      signals.ofArgument(item, `signals[${index}]`),
    );
    const signal = new Signal();
    const aborted = others.find((other) => other.isAborted);
    if (aborted) signal.abort(aborted.reason);
    else signal.follow(others);
    return signal.object;
  }
}

defineInterface(AbortSignal, (signal) => ({ aborted: signals.of(signal).isAborted }));
defineEventHandler(AbortSignal, "abort");

class AbortController {
  constructor() {
    controllers.attach(this, new Signal());
  }

  get signal() {
    return controllers.of(this).object;
  }

  abort(reason = undefined) {
    controllers.of(this).abort(reason);
  }
}

defineInterface(AbortController, (controller) => ({ signal: controllers.of(controller).object }));

/**
 * Calls back before the signal's listeners, so that none of them can prevent it. A look-alike of a
 * signal gets a listener instead. Returns a function that takes the callback away again.
 */
function whenAborted(object, callback) {
  const algorithm = () => callback();
  if (!signals.has(object)) {
    object.addEventListener("abort", algorithm, { once: true });
    return () => object.removeEventListener("abort", algorithm);
  }
  const signal = signals.of(object);
  signal.algorithms.add(algorithm);
  signal.updateLink();
  return () => {
    signal.algorithms.delete(algorithm);
    signal.updateLink();
  };
}

module.exports = { AbortController, AbortSignal, isAbortSignal: signals.has, whenAborted };
