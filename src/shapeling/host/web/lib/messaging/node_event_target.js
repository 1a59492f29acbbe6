// An EventTarget with the methods of an EventEmitter, whose listeners get a value and not an event.
// https://nodejs.org/api/events.html#class-nodeeventtarget
"use strict";

const { expectFunction, expectNumber, expectString } = require("support/expect");
const { defineInterface } = require("support/webidl");
const events = require("web/events");

const { targets } = events;

const unwrap = (event) => ("data" in event ? event.data : (event.detail ?? undefined));

function add(target, type, listener, once) {
  targets.of(target).add(`${type}`, expectFunction(listener, "listener"), { once, unwrap });
  return target;
}

function remove(target, type, listener, options) {
  const listeners = targets.of(target);
  listeners.remove(`${type}`, listeners.find(`${type}`, listener, Boolean(options?.capture)));
  return target;
}

class NodeEventTarget extends events.EventTarget {
  setMaxListeners(count) {
    events.setMaxListeners(this, expectNumber(count, "setMaxListeners", 0));
  }

  getMaxListeners() {
    return events.getMaxListeners(this);
  }

  eventNames() {
    return [...targets.of(this).byType.keys()];
  }

  listenerCount(type) {
    return targets.of(this).of(`${type}`).length;
  }

  on(type, listener) {
    return add(this, type, listener, false);
  }

  addListener(type, listener) {
    return add(this, type, listener, false);
  }

  once(type, listener) {
    return add(this, type, listener, true);
  }

  off(type, listener, options) {
    return remove(this, type, listener, options);
  }

  removeListener(type, listener, options) {
    return remove(this, type, listener, options);
  }

  removeAllListeners(type) {
    const listeners = targets.of(this);
    for (const each of type === undefined ? [...listeners.byType.keys()] : [`${type}`]) {
      for (const listener of listeners.of(each)) listeners.remove(each, listener);
    }
    return this;
  }

  emit(type, value) {
    const hasListeners = targets.of(this).byType.has(expectString(type, "type"));
    events.fireEvent(this, type, () =>
      type === "message" || type === "messageerror"
        ? require("web/messaging/message_event").createMessageEvent(type, { data: value })
        : new events.CustomEvent(type, { detail: value }),
    );
    return hasListeners;
  }
}

defineInterface(NodeEventTarget);

module.exports = { NodeEventTarget };
