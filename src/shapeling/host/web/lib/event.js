// Event and CustomEvent. https://dom.spec.whatwg.org/#interface-event
"use strict";

const { missingArgs } = require("support/errors");
const { defineConstants, defineInterface, internalSlot, toDictionary } = require("support/webidl");
const { now } = require("web/bindings/clock");

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

const events = internalSlot("Event");
const details = internalSlot("CustomEvent");

class Event {
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs("type");
    type = `${type}`;
    const { bubbles, cancelable, composed } = toDictionary(options, "options");
    events.attach(this, {
      type,
      bubbles: Boolean(bubbles),
      cancelable: Boolean(cancelable),
      composed: Boolean(composed),
      timeStamp: now(),
      target: null,
      currentTarget: null, // Only while it is being dispatched.
      isTrusted: false,
      isCanceled: false,
      isStopped: false,
      isStoppedImmediately: false,
      isInPassiveListener: false,
    });
  }

  initEvent(type, bubbles = false, cancelable = false) {
    const state = events.of(this);
    if (arguments.length === 0) throw missingArgs("type");
    if (state.currentTarget !== null) return;
    state.type = `${type}`;
    state.bubbles = Boolean(bubbles);
    state.cancelable = Boolean(cancelable);
    state.isTrusted = state.isCanceled = state.isStopped = state.isStoppedImmediately = false;
    state.target = null;
  }

  stopImmediatePropagation() {
    const state = events.of(this);
    state.isStopped = state.isStoppedImmediately = true;
  }

  preventDefault() {
    cancel(events.of(this));
  }

  get target() {
    return events.of(this).target;
  }

  get currentTarget() {
    return events.of(this).currentTarget;
  }

  get srcElement() {
    return events.of(this).target;
  }

  get type() {
    return events.of(this).type;
  }

  get cancelable() {
    return events.of(this).cancelable;
  }

  get defaultPrevented() {
    return events.of(this).isCanceled;
  }

  get timeStamp() {
    return events.of(this).timeStamp;
  }

  composedPath() {
    const { currentTarget } = events.of(this);
    return currentTarget === null ? [] : [currentTarget];
  }

  get returnValue() {
    return !events.of(this).isCanceled;
  }

  set returnValue(value) {
    const state = events.of(this);
    if (!value) cancel(state);
  }

  get bubbles() {
    return events.of(this).bubbles;
  }

  get composed() {
    return events.of(this).composed;
  }

  get eventPhase() {
    return events.of(this).currentTarget === null ? PHASES.NONE : PHASES.AT_TARGET;
  }

  get cancelBubble() {
    return events.of(this).isStopped;
  }

  set cancelBubble(value) {
    events.of(this).isStopped ||= Boolean(value);
  }

  stopPropagation() {
    events.of(this).isStopped = true;
  }

  get isTrusted() {
    return events.of(this).isTrusted;
  }
}

function cancel(state) {
  if (state.cancelable && !state.isInPassiveListener) state.isCanceled = true;
}

defineInterface(Event, (event) => {
  const { type, isCanceled, cancelable, timeStamp } = events.of(event);
  return { type, defaultPrevented: isCanceled, cancelable, timeStamp };
});
defineConstants(Event, PHASES);

class CustomEvent extends Event {
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs("type");
    super(type, options);
    details.attach(this, options?.detail ?? null);
  }

  get detail() {
    return details.of(this);
  }
}

defineInterface(CustomEvent);

module.exports = { CustomEvent, Event, events };
