// MessageEvent. https://html.spec.whatwg.org/multipage/comms.html#messageevent
"use strict";

const { missingArgs, show } = require("support/errors");
const { defineInterface, internalSlot, isObject, toUSVString } = require("support/webidl");
const { Event, events } = require("web/event");
const { ports } = require("web/messaging/port");

const messages = internalSlot("MessageEvent");

function toPort(value, name) {
  if (ports.has(value)) return value;
  const problem = `Expected eventInitDict.${name} ("${show(value)}") to be an instance of MessagePort.`;
  throw new TypeError(`MessageEvent constructor: ${problem}`);
}

function toPorts(list) {
  if (!isObject(list) || typeof list[Symbol.iterator] !== "function") {
    throw new TypeError(
      `MessageEvent constructor: eventInitDict.ports (${show(list)}) is not iterable.`,
    );
  }
  return Object.freeze(Array.from(list, (port, index) => toPort(port, `ports[${index}]`)));
}

function toMessage({ data = null, lastEventId = "", origin = "", ports = [], source = null }) {
  return {
    data,
    lastEventId: `${lastEventId}`,
    origin: toUSVString(origin),
    ports: toPorts(ports),
    source: source === null ? null : toPort(source, "source"),
  };
}

class MessageEvent extends Event {
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs("type");
    super(type, options);
    messages.attach(this, toMessage(options ?? {}));
  }

  get data() {
    return messages.of(this).data;
  }

  get origin() {
    return messages.of(this).origin;
  }

  get lastEventId() {
    return messages.of(this).lastEventId;
  }

  get source() {
    return messages.of(this).source;
  }

  get ports() {
    return messages.of(this).ports;
  }

  initMessageEvent(type, ...rest) {
    const message = messages.of(this);
    if (arguments.length === 0) throw missingArgs("type");
    if (events.of(this).currentTarget !== null) return;
    const [bubbles, cancelable, data, origin, lastEventId, source, ports] = rest;
    this.initEvent(type, bubbles, cancelable);
    Object.assign(message, toMessage({ data, origin, lastEventId, source, ports }));
  }
}

defineInterface(MessageEvent);

/** The event for a message that has come. Its data may be undefined, as no script's can be. */
function createMessageEvent(type, { data, ports }) {
  const event = new MessageEvent(type, { ports });
  messages.of(event).data = data;
  return event;
}

module.exports = { MessageEvent, createMessageEvent };
