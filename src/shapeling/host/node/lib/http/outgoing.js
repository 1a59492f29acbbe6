// https://nodejs.org/api/http.html#class-httpoutgoingmessage
"use strict";

const { validateHeaderName, validateHeaderValue } = require("node/http/headers");
const { defineAccessors, inherit } = require("node/stream/side");
const Writable = require("node/stream/writable");
const { codedError } = require("support/errors");
const { expectString } = require("support/expect");

// A Map of [name, value] by the name in lower case.
const fields = Symbol("fields");
const keyOf = (name) => expectString(name, "name").toLowerCase();

function OutgoingMessage() {
  Writable.call(this, { autoDestroy: false });
  this.socket = null;
  this._header = null; // The text of the head, once it is settled. Packages know it by name.
}
inherit(OutgoingMessage, Writable);

/** Mocks borrow the methods, and never call the constructor. */
const fieldsOf = (message) => (message[fields] ??= new Map());

function checkUnsent(message, action) {
  if (!message._header) return;
  const text = `Cannot ${action} headers after they are sent to the client`;
  throw codedError(Error, "ERR_HTTP_HEADERS_SENT", text);
}

/** `headers` is an object, a list of pairs, or a list in which names and values take turns. */
function addHeaders(message, headers) {
  if (!Array.isArray(headers)) {
    message.setHeaders(Object.entries(headers ?? {}));
    return;
  }
  const raw = Array.isArray(headers[0]) ? headers.flat() : headers;
  for (let i = 0; i < raw.length; i += 2) message.removeHeader(raw[i]);
  for (let i = 0; i < raw.length; i += 2) message.appendHeader(raw[i], raw[i + 1]);
}

/** A [name, value] for each line of the head. */
function headerLines(message) {
  return [...fieldsOf(message)].flatMap(([key, [name, value]]) => {
    const values = [value].flat();
    return key === "cookie" ? [[name, values.join("; ")]] : values.map((each) => [name, each]);
  });
}

function settleHead(message, firstLine, addedLines = []) {
  const lines = [...headerLines(message), ...addedLines].map((line) => line.join(": "));
  message._header = [firstLine, ...lines, "\r\n"].join("\r\n");
}

Object.assign(OutgoingMessage.prototype, {
  setHeader(name, value) {
    checkUnsent(this, "set");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    fieldsOf(this).set(keyOf(name), [name, value]);
    return this;
  },

  setHeaders(headers) {
    for (const [name, value] of headers) this.setHeader(name, value);
    return this;
  },

  appendHeader(name, value) {
    const [spelling, earlier] = fieldsOf(this).get(keyOf(name)) ?? [name];
    return this.setHeader(spelling, earlier === undefined ? value : [earlier, value].flat());
  },

  removeHeader(name) {
    checkUnsent(this, "remove");
    fieldsOf(this).delete(keyOf(name));
  },

  hasHeader(name) {
    return fieldsOf(this).has(keyOf(name));
  },

  getHeader(name) {
    return fieldsOf(this).get(keyOf(name))?.[1];
  },

  getHeaders() {
    const headers = { __proto__: null };
    for (const [key, [, value]] of fieldsOf(this)) headers[key] = value;
    return headers;
  },

  getHeaderNames() {
    return [...fieldsOf(this).keys()];
  },

  getRawHeaderNames() {
    return Array.from(fieldsOf(this).values(), ([name]) => name);
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
  },

  write(...args) {
    if (!this._header) this._implicitHeader();
    return Writable.prototype.write.apply(this, args);
  },

  /** Packages wrap both `write` and `end`, and must not see the last chunk twice. */
  end(...args) {
    const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
    if (!this._header) this._implicitHeader();
    if (args[0]) Writable.prototype.write.apply(this, args);
    return Writable.prototype.end.call(this, callback);
  },
});

defineAccessors(OutgoingMessage.prototype, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get finished() {
    return this.writableEnded;
  },
  get headersSent() {
    return Boolean(this._header);
  },
});

module.exports = { OutgoingMessage, addHeaders, checkUnsent, headerLines, settleHead };
