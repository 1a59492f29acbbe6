// https://nodejs.org/api/http.html, without sockets. `fetch` makes requests.
"use strict";

const { withAbsent } = require("node/absent");
const EventEmitter = require("node/events");
const { codedError } = require("support/errors");
const { defineLazy } = require("support/tools");

const METHODS = `ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY
  MKCALENDAR MKCOL MOVE NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT
  SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE`.split(/\s+/);

// Where Node's words are not those of every version of Python.
const NODES_PHRASES = {
  413: "Payload Too Large",
  414: "URI Too Long",
  416: "Range Not Satisfiable",
  418: "I'm a Teapot",
  422: "Unprocessable Entity",
  509: "Bandwidth Limit Exceeded",
};

/** It only keeps its options. Packages make one as they load. */
function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  this.options = { ...options };
  this.keepAlive = this.options.keepAlive ?? false;
  this.maxSockets = this.options.maxSockets ?? Infinity;
}
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
Object.assign(Agent.prototype, { defaultPort: 80, protocol: "http:", destroy() {} });

function validateHeaderName(name, label = "Header name") {
  if (typeof name === "string" && /^[\w!#$%&'*+.^`|~-]+$/.test(name)) return;
  const message = `${label} must be a valid HTTP token ["${name}"]`;
  throw codedError(TypeError, "ERR_INVALID_HTTP_TOKEN", message);
}

function validateHeaderValue(name, value) {
  if (value === undefined) {
    const message = `Invalid value "undefined" for header "${name}"`;
    throw codedError(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", message);
  }
  if (/[^\t -~\x80-\xff]/.test(value)) {
    throw codedError(
      TypeError,
      "ERR_INVALID_CHAR",
      `Invalid character in header content ["${name}"]`,
    );
  }
}

const members = defineLazy(
  {
    Agent,
    METHODS,
    globalAgent: new Agent(),
    maxHeaderSize: 16384,
    validateHeaderName,
    validateHeaderValue,
  },
  { STATUS_CODES: () => ({ ...require("node/bindings/net").statusPhrases(), ...NODES_PHRASES }) },
);

module.exports = withAbsent(
  "http",
  members,
  `ClientRequest IncomingMessage OutgoingMessage Server ServerResponse createServer get request`,
);
