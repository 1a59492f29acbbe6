// https://nodejs.org/api/http.html#class-httpserver. It cannot listen, but frameworks make one
// even to take requests from the same process.
"use strict";

const EventEmitter = require("node/events");
const { codedError, unsupported } = require("support/errors");
const { nextTick } = require("support/tools");

class Server extends EventEmitter {
  listening = false;
  timeout = 0;

  constructor(options, listener) {
    super();
    if (typeof options === "function") listener = options;
    if (listener) this.on("request", listener);
  }

  listen() {
    throw unsupported("server.listen");
  }

  address() {
    return null;
  }

  close(callback) {
    const error = codedError(Error, "ERR_SERVER_NOT_RUNNING", "Server is not running.");
    if (callback) this.once("close", () => callback(error));
    nextTick(() => this.emit("close"));
    return this;
  }

  closeAllConnections() {}

  closeIdleConnections() {}

  setTimeout(delay, callback) {
    this.timeout = delay;
    return callback ? this.on("timeout", callback) : this;
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }
}

module.exports = { Server };
