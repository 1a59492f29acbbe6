// MessageChannel and MessagePort. https://html.spec.whatwg.org/multipage/web-messaging.html
"use strict";

const { codedError, missingArgs } = require("support/errors");
const { defineLazy } = require("support/tools");
const webidl = require("support/webidl");
const { cloneWithTransfer, defineTransfer } = require("web/bindings/cloning");
const { defineEventHandler } = require("web/events");
const { NodeEventTarget } = require("web/messaging/node_event_target");
const { Port, ports } = require("web/messaging/port");

const { defineInspection, defineInterface, domException, isObject } = webidl;

const wrongType = (message) => codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
const isIterable = (value) => isObject(value) && typeof value[Symbol.iterator] === "function";

/** It is given as it is, or as an option. */
function toTransferList(value) {
  if (value === undefined || value === null) return [];
  if (!isObject(value)) throw wrongType("Optional transferList argument must be an iterable");
  if (isIterable(value)) return [...value];
  const { transfer = [] } = value;
  if (isIterable(transfer)) return [...transfer];
  throw wrongType("Optional options.transfer argument must be an iterable");
}

class MessagePort extends NodeEventTarget {
  constructor() {
    throw codedError(TypeError, "ERR_CONSTRUCT_CALL_INVALID", "Constructor cannot be called");
  }

  postMessage(value, transfer = undefined) {
    const port = ports.of(this);
    if (arguments.length === 0) throw missingArgs("message");
    const list = toTransferList(transfer);
    if (list.includes(this)) {
      throw domException("DataCloneError", "Transfer list contains source port");
    }
    const isDoomed = list.includes(port.peer?.object); // Nobody could ever get the message.
    const [data, ...transferred] = cloneWithTransfer(value, list);
    if (isDoomed) port.close();
    else port.peer?.deliver({ data, ports: transferred.filter(ports.has) });
  }

  start() {
    ports.of(this).start();
  }

  close(callback = undefined) {
    const port = ports.of(this);
    if (typeof callback === "function") this.once("close", callback);
    port.close();
  }

  ref() {
    ports.of(this).setRef(true);
  }

  unref() {
    ports.of(this).setRef(false);
  }

  hasRef() {
    return ports.of(this).hasRef;
  }
}

defineInterface(MessagePort);
defineInspection(MessagePort, (object) => {
  const { isClosed, hasRef } = ports.of(object);
  return { active: !isClosed, refed: hasRef };
});
defineEventHandler(MessagePort, "message");
defineEventHandler(MessagePort, "messageerror");

const transferSteps = {
  refusal: (object) =>
    ports.of(object).isClosed && "MessagePort in transfer list is already detached",
  move: (object, copy) => ports.of(object).moveTo(createPort(copy)),
};
defineTransfer(MessagePort.prototype, () => transferSteps);

/** As in Node, a port runs, and has a ref, for as long as something listens for its messages. */
function createPort(object = Object.create(MessagePort.prototype)) {
  const port = new Port(object);
  let wasListening = false;
  port.listeners.onChange = (type, count) => {
    if (type !== "message" || wasListening === count > 0) return;
    wasListening = count > 0;
    port.setRef(wasListening);
    if (wasListening) port.start();
    else port.stop();
  };
  ports.attach(object, port);
  return port;
}

class MessageChannel {
  constructor() {
    const [first, second] = [createPort(), createPort()];
    first.entangle(second);
    this.port1 = first.object;
    this.port2 = second.object;
  }
}

/** `{ message }` with the next that is waiting for a port or a BroadcastChannel, if one is. */
function receiveMessageOnPort(object) {
  const slot = ports.has(object) ? ports : require("web/messaging/broadcast_channel").channels;
  if (!slot.has(object)) throw wrongType('The "port" argument must be a MessagePort instance');
  const next = slot.of(object).take();
  return next && { message: next.data };
}

module.exports = { MessageChannel, MessagePort, receiveMessageOnPort };
defineLazy(module.exports, {
  BroadcastChannel: () => require("web/messaging/broadcast_channel").BroadcastChannel,
  MessageEvent: () => require("web/messaging/message_event").MessageEvent,
});
