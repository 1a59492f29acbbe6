// https://nodejs.org/api/http.html#class-httpagent, with no pool: each request has its connection.
"use strict";

const EventEmitter = require("node/events");

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  this.options = { ...options };
  this.keepAlive = this.options.keepAlive ?? false;
  this.maxSockets = this.options.maxSockets ?? Infinity;
  Object.assign(this, { requests: {}, sockets: {}, freeSockets: {}, totalSocketCount: 0 });
}
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);

// A request takes each of these steps, so that an agent for a proxy fails and is not passed by.
Object.assign(Agent.prototype, {
  defaultPort: 80,
  protocol: "http:",

  addRequest(request, options) {
    const merged = { ...options, ...this.options };
    merged._agentKey = this.getName(merged);
    this.createSocket(request, merged, (error, socket) => request.onSocket(socket, error));
  },

  createSocket(request, options, callback) {
    const socket = this.createConnection(options, callback);
    if (socket) callback(null, socket);
  },

  createConnection(options) {
    const { Connection } = require("node/http/connection");
    return new Connection(options, options.protocol === "https:");
  },

  getName: ({ host = "localhost", port = "", localAddress = "" } = {}) =>
    `${host}:${port}:${localAddress}`,

  destroy() {},
});

module.exports = { Agent };
