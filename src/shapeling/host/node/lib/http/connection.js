// What a request has for its `socket`. It carries one exchange, and shows none of its bytes.
"use strict";

const EventEmitter = require("node/events");
const { setTimeout } = require("node/timers/handles");
const loop = require("support/bindings/loop");
const { invalidArgValue, unsupported } = require("support/errors");
const { nextTick } = require("support/tools");
const web = require("web");
const binding = require("web/bindings/http");

// To ignore one of these would be to reach, or to trust, another server than the script means.
const REFUSED_OPTIONS = ["socketPath", "ca", "cert", "key", "pfx"];

/** As a URL spells it, which is how hosts are granted. */
function toHostname(host) {
  const url = web.URL.parse(`http://${/^[^[].*:|^:/.test(host) ? `[${host}]` : host}`);
  if (url?.href !== `http://${url?.hostname}/`) throw invalidArgValue("options.host", host);
  return url.hostname;
}

function refuseOptions(options) {
  const refused = REFUSED_OPTIONS.find((name) => options[name]);
  if (refused) throw unsupported(`The "${refused}" option of a request`);
  const check = options.checkServerIdentity;
  if (check && check !== require("node/tls").checkServerIdentity) {
    throw unsupported(`The "checkServerIdentity" option of a request`);
  }
}

class Connection extends EventEmitter {
  #hostname;
  #exchange = null;
  #task = null;
  #idleTimer = null;
  #hasRef = true;
  #isOver = false;
  connecting = false;
  destroyed = false;
  readable = true;
  writable = true;

  constructor(options, isSecure) {
    super();
    refuseOptions(options);
    this.#hostname = toHostname(options.host);
    this.remotePort = Number(options.port);
    if (isSecure) this.encrypted = this.authorized = true;
    if (options.timeout) this.setTimeout(options.timeout);
  }

  /** `callback(error, head)` comes with the response's headers. */
  send(method, path, headers, body, callback) {
    if (this.#isOver) return;
    if (binding.isBusy()) {
      setTimeout(() => this.send(method, path, headers, body, callback), binding.RETRY_DELAY);
      return;
    }
    try {
      this.#exchange = binding.createExchange(this.encrypted, this.#hostname, this.remotePort);
    } catch (error) {
      nextTick(callback, error);
      return;
    }
    this.#perform(binding.sendLater, callback, method, path, headers, body);
  }

  /** `callback(error, bytes)` gets no bytes at the end of the body. */
  receive(callback) {
    if (!this.#isOver) this.#perform(binding.receiveLater, callback, false);
  }

  #perform(later, callback, ...args) {
    const finish = (error, result) => {
      this.#task = null;
      this.#idleTimer?.refresh();
      callback(error, result);
    };
    this.#task = later(finish, this.#exchange, ...args);
    loop.setRef(this.#task, this.#hasRef);
  }

  /** After a whole response there is no "close", as there is none if Node keeps a socket alive. */
  release() {
    this.#isOver = true;
    this.setTimeout(0);
    if (this.#task) loop.cancel(this.#task);
    if (this.#exchange) binding.close(this.#exchange);
  }

  destroy(error) {
    if (this.#isOver) return this;
    this.release();
    Object.assign(this, { destroyed: true, readable: false, writable: false });
    nextTick(() => {
      if (error) this.emit("error", error);
      this.emit("close", Boolean(error));
    });
    return this;
  }

  end() {
    return this.destroy();
  }

  setTimeout(delay, callback) {
    this.timeout = delay;
    this.#idleTimer?.close();
    const isWanted = delay > 0 && !this.#isOver;
    this.#idleTimer = isWanted ? setTimeout(() => this.emit("timeout"), delay).unref() : null;
    if (callback) this[delay > 0 ? "once" : "off"]("timeout", callback);
    return this;
  }

  setKeepAlive() {
    return this;
  }

  setNoDelay() {
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  #setRef(hasRef) {
    this.#hasRef = hasRef;
    if (this.#task) loop.setRef(this.#task, hasRef);
    return this;
  }
}

module.exports = { Connection };
