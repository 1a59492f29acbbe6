// BroadcastChannel, within one context.
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
"use strict";

const { missingArgs } = require("support/errors");
const { defineInterface, domException, internalSlot } = require("support/webidl");
const { structuredClone } = require("web");
const { EventTarget, defineEventHandler, targets } = require("web/events");
const { Port } = require("web/messaging/port");

const channels = internalSlot("BroadcastChannel");
const open = new Set();

class Channel extends Port {
  constructor(object, name) {
    super(object, targets.of(object));
    this.name = name;
  }
}

class BroadcastChannel extends EventTarget {
  constructor(name) {
    if (arguments.length === 0) throw missingArgs("name");
    super();
    const channel = new Channel(this, `${name}`);
    channels.attach(this, channel);
    open.add(channel);
    channel.setRef(true);
    channel.start();
  }

  get name() {
    return channels.of(this).name;
  }

  close() {
    const channel = channels.of(this);
    open.delete(channel);
    channel.close();
  }

  postMessage(message) {
    const sender = channels.of(this);
    if (arguments.length === 0) throw missingArgs("message");
    if (sender.isClosed) throw domException("InvalidStateError", "BroadcastChannel is closed.");
    const snapshot = structuredClone(message);
    for (const channel of open) {
      if (channel === sender || channel.name !== sender.name) continue;
      channel.deliver({ data: structuredClone(snapshot) });
    }
  }

  ref() {
    channels.of(this).setRef(true);
    return this;
  }

  unref() {
    channels.of(this).setRef(false);
    return this;
  }
}

defineInterface(BroadcastChannel, (object) => {
  const { name, isClosed } = channels.of(object);
  return { name, active: !isClosed };
});
defineEventHandler(BroadcastChannel, "message");
defineEventHandler(BroadcastChannel, "messageerror");

module.exports = { BroadcastChannel, channels };
