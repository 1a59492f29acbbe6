// https://nodejs.org/api/http.html#class-httpserverresponse. There is no server, but packages
// make one of these to call a handler in the same process, with a stream for its socket.
"use strict";

const { validateHeaderValue } = require("node/http/headers");
const { OutgoingMessage, addHeaders, checkUnsent, settleHead } = require("node/http/outgoing");
const { inherit } = require("node/stream/side");
const { codedError } = require("support/errors");

const isHeadWritten = Symbol("isHeadWritten");

function ServerResponse(request) {
  OutgoingMessage.call(this);
  this.req = request;
  this.sendDate = true;
  this._hasBody = request.method !== "HEAD";
  this[isHeadWritten] = false;
}
inherit(ServerResponse, OutgoingMessage);

function writeHeadOnce(response) {
  if (!response[isHeadWritten]) response.socket?.write(response._header, "latin1");
  response[isHeadWritten] = true;
}

Object.assign(ServerResponse.prototype, {
  statusCode: 200,
  statusMessage: undefined,

  assignSocket(socket) {
    this.socket = socket;
    this.emit("socket", socket);
  },

  detachSocket() {
    this.socket = null;
  },

  /** A body is never chunked: without a length, it ends with the connection. */
  writeHead(code, message, headers) {
    checkUnsent(this, "write");
    const status = code | 0;
    if (status < 100 || status > 999) {
      throw codedError(RangeError, "ERR_HTTP_INVALID_STATUS_CODE", `Invalid status code: ${code}`);
    }
    if (typeof message === "string") this.statusMessage = message;
    else headers ??= message;
    this.statusCode = status;
    this.statusMessage ||= require("node/http").STATUS_CODES[status] ?? "unknown";
    validateHeaderValue("statusMessage", this.statusMessage);
    addHeaders(this, headers);
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    const usual = [["Connection", "close"]];
    if (this.sendDate) usual.unshift(["Date", new Date().toUTCString()]);
    const added = usual.filter(([name]) => !this.hasHeader(name));
    settleHead(this, `HTTP/1.1 ${status} ${this.statusMessage}`, added);
    return this;
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  _write(chunk, encoding, callback) {
    writeHeadOnce(this);
    if (this._hasBody) this.socket?.write(chunk);
    callback();
  },

  _final(callback) {
    writeHeadOnce(this);
    callback();
  },

  setTimeout(delay, callback) {
    if (callback) this.on("timeout", callback);
    this.socket?.setTimeout?.(delay);
    return this;
  },
});

module.exports = { ServerResponse };
