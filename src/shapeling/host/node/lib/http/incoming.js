// https://nodejs.org/api/http.html#class-httpincomingmessage
"use strict";

const { groupHeaders, joinHeaders } = require("node/http/headers");
const Readable = require("node/stream/readable");
const { defineAccessors, inherit } = require("node/stream/side");

function IncomingMessage(socket) {
  Readable.call(this);
  Object.assign(this, {
    socket,
    httpVersionMajor: null,
    httpVersionMinor: null,
    httpVersion: null,
    complete: false,
    aborted: false,
    headers: {},
    rawHeaders: [],
    trailers: {},
    rawTrailers: [],
    url: "",
    method: null,
    statusCode: null,
    statusMessage: null,
  });
}
inherit(IncomingMessage, Readable);

Object.assign(IncomingMessage.prototype, {
  _read() {},

  _destroy(error, callback) {
    if (!this.complete || !this.readableEnded) {
      this.aborted = true;
      this.emit("aborted");
      this.socket?.destroy?.();
    }
    // As in Node, a response that is cut short is no uncaught exception.
    callback(this.listenerCount("error") > 0 ? error : null);
  },

  setTimeout(delay, callback) {
    if (callback) this.on("timeout", callback);
    this.socket.setTimeout(delay);
    return this;
  },
});

defineAccessors(IncomingMessage.prototype, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get headersDistinct() {
    return groupHeaders(this.rawHeaders);
  },
});

/** `head` is what `Connection.send` gives. */
function createResponse(socket, { status, statusText, version, headers }) {
  const [major, minor] = [Math.trunc(version / 10), version % 10];
  const rawHeaders = headers.flat();
  return Object.assign(new IncomingMessage(socket), {
    httpVersionMajor: major,
    httpVersionMinor: minor,
    httpVersion: `${major}.${minor}`,
    headers: joinHeaders(rawHeaders),
    rawHeaders,
    statusCode: status,
    statusMessage: statusText,
  });
}

module.exports = { IncomingMessage, createResponse };
