// https://nodejs.org/api/http.html: the client, over the same connections as `fetch`.
"use strict";

const { Agent } = require("node/http/agent");
const { validateHeaderName, validateHeaderValue } = require("node/http/headers");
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

function request(...args) {
  return require("node/http/client").request(http.globalAgent, args);
}

const http = {
  Agent,
  METHODS,
  createServer: (options, listener) => new http.Server(options, listener),
  get: (...args) => request(...args).end(),
  globalAgent: new Agent(),
  maxHeaderSize: 16384,
  request,
  validateHeaderName,
  validateHeaderValue,
};

module.exports = defineLazy(http, {
  ClientRequest: () => require("node/http/client").ClientRequest,
  IncomingMessage: () => require("node/http/incoming").IncomingMessage,
  OutgoingMessage: () => require("node/http/outgoing").OutgoingMessage,
  Server: () => require("node/http/server").Server,
  ServerResponse: () => require("node/http/server_response").ServerResponse,
  STATUS_CODES: () => ({ ...require("node/bindings/net").statusPhrases(), ...NODES_PHRASES }),
});
