// The queue behind a MessagePort or a BroadcastChannel. Each message has a task of its own.
"use strict";

const loop = require("support/bindings/loop");
const { internalSlot } = require("support/webidl");
const { hasNode } = require("web/bindings/host");
const { becomeTarget, fireEvent } = require("web/events");

const FOREVER = 2 ** 31 - 1;

class Port {
  peer = undefined;
  hasRef = false;
  isClosed = false;
  #isStarted = false;
  #closesWhenEmpty = false; // Its peer has closed.
  #queue = []; // Of { data, ports }.
  #tasks = [];
  #keepAlive = undefined;

  constructor(object, listeners = becomeTarget(object)) {
    this.object = object;
    this.listeners = listeners;
  }

  entangle(other) {
    this.peer = other;
    other.peer = this;
  }

  deliver(message) {
    this.#queue.push(message);
    this.#schedule();
  }

  start() {
    this.#isStarted = true;
    this.#schedule();
  }

  stop() {
    this.#isStarted = false;
  }

  #schedule() {
    while (this.#isStarted && this.#tasks.length < this.#queue.length) {
      const task = loop.postTask(() => this.#dispatchNext(task));
      if (!this.hasRef) loop.setRef(task, false);
      this.#tasks.push(task);
    }
  }

  #dispatchNext(task) {
    // A limit may have dropped earlier tasks, whose messages then need new ones.
    this.#tasks.splice(0, this.#tasks.indexOf(task) + 1);
    const message = this.#isStarted ? this.take() : undefined;
    this.#schedule();
    if (message === undefined) return;
    const makeEvent = () =>
      require("web/messaging/message_event").createMessageEvent("message", message);
    fireEvent(this.object, "message", makeEvent);
  }

  take() {
    const message = this.#queue.shift();
    this.#closeIfDrained();
    return message;
  }

  /**
   * In Node, a port with a ref keeps the process alive. Without Node's API only its messages do,
   * since code for browsers, such as React's scheduler, never closes its ports.
   */
  setRef(hasRef) {
    if (hasRef === this.hasRef || (hasRef && this.isClosed)) return;
    this.hasRef = hasRef;
    for (const task of this.#tasks) loop.setRef(task, hasRef);
    if (hasRef && hasNode()) this.#hold();
    else if (this.#keepAlive !== undefined) loop.cancel(this.#keepAlive);
  }

  #hold() {
    this.#keepAlive = loop.startTimer(() => this.#hold(), FOREVER);
  }

  close() {
    if (this.isClosed) return;
    const { peer } = this;
    this.isClosed = true;
    this.peer = undefined;
    this.#queue = [];
    loop.postTask(() => {
      this.setRef(false);
      fireEvent(this.object, "close");
    });
    if (peer === undefined) return;
    peer.peer = undefined;
    peer.#closesWhenEmpty = true;
    loop.postTask(() => peer.#closeIfDrained());
  }

  #closeIfDrained() {
    if (this.#closesWhenEmpty && this.#queue.length === 0) this.close();
  }

  /** Another takes over its peer and its messages. */
  moveTo(heir) {
    this.peer?.entangle(heir);
    heir.#queue = this.#queue;
    heir.#closesWhenEmpty = this.#closesWhenEmpty;
    loop.postTask(() => heir.#closeIfDrained());
    this.peer = undefined;
    this.close();
  }
}

module.exports = { Port, ports: internalSlot("MessagePort") };
